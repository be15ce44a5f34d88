# shellcheck shell=bash
# Fuzzes the parsers with libFuzzer. Sourced by ./x, after tools.sh.
: "${root:?}" "${target:?}"

fuzz() {
  local parser folder parsers=("$@") fuzzer=$target/debug/examples/fuzz
  prepare
  FOIBLE_MAIA_DIR=$(locate maia) || true
  export FOIBLE_MAIA_DIR
  cd "$root" || exit
  # Only our own crates are instrumented, so wasmtime is not built again.
  RUSTC_WORKSPACE_WRAPPER=$root/scripts/instrument.sh \
    cargo build --locked --quiet --workspace --features foible-parsers/libfuzzer --example fuzz
  [ $# -gt 0 ] || read -ra parsers <<<"$("$fuzzer")"
  for parser in "${parsers[@]}"; do
    folder=$target/fuzz/$parser
    mkdir -p "$folder/corpus"
    say "fuzzing $parser; the log and any input that breaks it go to $folder"
    (cd "$folder" && FUZZ_PARSER=$parser "$fuzzer" corpus -max_total_time="${FUZZ_SECONDS:-300}" -timeout=20 2>log) ||
      { tail -n 40 "$folder/log" && exit 1; }
    echo "$parser: $(tail -n 1 "$folder/log")"
  done
}
