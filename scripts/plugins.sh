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
  # Lets copies of boards and candidates use vector instructions.
  printf -- '-Ctarget-feature=+simd128'
}

# Has a committed file match a fresh one. With --check, it fails if they differ.
update() {
  local fresh=$1 committed=$2 command=$3
  cmp -s "$fresh" "$committed" && return
  if [ "$4" = --check ]; then
    say "$committed does not match its source; run ./x $command"
    return 1
  fi
  mkdir -p "$(dirname "$committed")"
  install -m 644 "$fresh" "$committed"
  say "updated $committed"
}

# The toolchain's own linker wrapper turns the module into a component.
as_component=$'\x1f-Clinker=wasm-component-ld\x1f-Clinker-flavor=wasm-ld'

# Each crate, its committed file, and its stack in bytes. A small stack keeps the whole memory small
# enough for the host to wipe in place, but a script's calls nest deeply.
components=(
  "foible-plugins-builtin plugins/prebuilt/builtin.wasm 65536"
  "foible-plugins-script plugins/prebuilt/script.wasm 524288"
  "foible-misbehaving tests/fixtures/misbehaving.wasm 65536"
)

build_plugins() {
  local toolchain component crate committed stack stale=0
  toolchain=$(wasm_toolchain)
  cd "$root" || exit
  cargo fetch --locked --quiet
  for component in "${components[@]}"; do
    read -r crate committed stack <<<"$component"
    # Rhai's hasher would otherwise take new keys at every build.
    CONST_RANDOM_SEED=foible PATH=$toolchain/bin:$PATH CARGO_ENCODED_RUSTFLAGS=$(reproducible_flags "$toolchain")$as_component \
      cargo rustc --quiet --locked --package "$crate" --profile plugin --target "$wasm" --target-dir "$target/wasm" \
      -- "-Clink-arg=-zstack-size=$stack"
    update "$target/wasm/$wasm/plugin/${crate//-/_}.wasm" "$committed" plugins "$1" || stale=1
  done
  return $stale
}
