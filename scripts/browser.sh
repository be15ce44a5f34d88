# shellcheck shell=bash
# Builds the static site's core reproducibly. Sourced by ./x, after tools.sh and plugins.sh.
# It is committed, so that any build of Foible can write a site.
: "${root:?}" "${target:?}" "${wasm:?}"

build_browser() {
  local toolchain file fresh=$target/tmp/browser stale=0
  toolchain=$(wasm_toolchain)
  cd "$root" || exit
  cargo fetch --locked --quiet
  PATH=$toolchain/bin:$PATH CARGO_ENCODED_RUSTFLAGS=$(reproducible_flags "$toolchain") \
    cargo build --quiet --locked --package foible-browser --profile browser --target "$wasm" --target-dir "$target/wasm"
  cargo run --quiet --locked --package bind --example bind -- "$target/wasm/$wasm/browser/foible_browser.wasm" "$fresh"
  python3 tools/licences.py >"$fresh/licences.txt"
  for file in core_bg.wasm:host/browser/prebuilt/core.wasm licences.txt:host/browser/prebuilt/licences.txt \
    core.js:web/src/worker/core/core.js core.d.ts:web/src/worker/core/core.d.ts; do
    update "$fresh/${file%:*}" "${file#*:}" browser "$1" || stale=1
  done
  return $stale
}
