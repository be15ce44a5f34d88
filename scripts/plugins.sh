# shellcheck shell=bash
# Builds the committed components reproducibly. Sourced by ./x, after tools.sh.
: "${root:?}" "${target:?}" "${wasm:?}"

# Source paths end up in panic messages, so this machine's must be mapped away.
reproducible_flags() {
  local folder commit
  commit=$("$1/bin/rustc" -vV | sed -n 's/^commit-hash: //p')
  for folder in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    printf -- '--remap-path-prefix=%s=crates\x1f' "$folder"
  done
  printf -- '--remap-path-prefix=%s=/rustc/%s\x1f' "$1/lib/rustlib/src/rust" "$commit"
  # A small stack keeps the whole memory small enough for the host to wipe in place.
  printf -- '-Clink-arg=-zstack-size=65536\x1f'
  # Lets copies of boards and candidates use vector instructions.
  printf -- '-Ctarget-feature=+simd128\x1f'
  # The toolchain's own linker wrapper turns the module into a component.
  printf -- '-Clinker=wasm-component-ld\x1f-Clinker-flavor=wasm-ld'
}

build_plugins() {
  local toolchain pair crate built committed stale=0
  toolchain=$(wasm_toolchain)
  cd "$root" || exit
  cargo fetch --locked --quiet
  for pair in foible-plugins-builtin:plugins/prebuilt/builtin.wasm foible-misbehaving:tests/fixtures/misbehaving.wasm; do
    crate=${pair%:*} committed=${pair#*:}
    PATH=$toolchain/bin:$PATH CARGO_ENCODED_RUSTFLAGS=$(reproducible_flags "$toolchain") \
      cargo build --quiet --locked --package "$crate" --profile plugin --target "$wasm" --target-dir "$target/wasm"
    built=$target/wasm/$wasm/plugin/${crate//-/_}.wasm
    if cmp -s "$built" "$committed"; then
      continue
    elif [ "$1" = --check ]; then
      say "$committed does not match its source; run ./x plugins"
      stale=1
    else
      install -m 644 "$built" "$committed"
      say "updated $committed"
    fi
  done
  return $stale
}
