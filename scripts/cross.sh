# shellcheck shell=bash
# Type-checks and lints everything for other systems. Sourced by ./x, after tools.sh.
: "${root:?}" "${target:?}"

cross() {
  local toolchain system flags=()
  [ $# -gt 0 ] || set -- x86_64-pc-windows-msvc aarch64-apple-darwin
  toolchain=$(toolchain_for "$@")
  cd "$root" || exit
  # There is no C compiler for these systems, and clippy links nothing, so it needs none.
  # An override of a crate's `links` name skips its build script.
  for system in "$@"; do
    flags+=(--target "$system")
    flags+=(--config "target.$system.ring_core_0_17_14_.rustc-link-lib=[]")
    flags+=(--config "target.$system.zstd.rustc-link-lib=[]")
  done
  # Wasmtime needs what its script prints, so that one runs, with tools that do nothing.
  # The folder is that of the same toolchain's other builds, whose macros serve here too.
  PATH=$toolchain/bin:$PATH TARGET_CC=true TARGET_AR=true \
    cargo clippy --locked --quiet --keep-going --workspace --all-targets --target-dir "$target/wasm" "${flags[@]}" \
    -- --deny warnings
}
