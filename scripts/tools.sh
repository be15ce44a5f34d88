# shellcheck shell=bash
# Finds or installs what Foible and its tests need. Sourced by ./x, which sets $root.
# All output goes to standard error, and nothing reads standard input: either may be carrying UCI.
: "${root:?}"
tools=$root/.tools
target=${CARGO_TARGET_DIR:-$root/target}
foible=$target/debug/foible

say() { echo "x: $*" >&2; }
has() { command -v "$1" >/dev/null; }
locate() { "$foible" doctor --locate "$1" 2>/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo "$@"; fi
}

apt_install() {
  has apt-get || return 1
  as_root apt-get update -qq || true # one unreachable repository need not stop the install
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

install_stockfish() {
  say "installing Stockfish"
  apt_install stockfish ||
    { has brew && brew install stockfish; } ||
    { has dnf && as_root dnf install -y stockfish; } ||
    { has winget && winget install --exact --id Stockfish.Stockfish; } ||
    { has micromamba && micromamba create -q -y -p "$tools/stockfish" -c conda-forge stockfish &&
      "$foible" setup stockfish "$tools/stockfish/bin/stockfish"; } ||
    "$foible" setup stockfish
}

# Runs `foible setup PART` unless the part is there, or that failed within the last day.
# Foible plays without these parts, and says so itself.
set_up_optional() {
  local log=$tools/setup-$1.log
  locate "$1" >/dev/null && return
  [ -n "$(find "$log" -mtime -1 2>/dev/null)" ] && return
  say "getting $2"
  mkdir -p "$tools"
  if "$foible" setup "$1" >"$log" 2>&1; then rm "$log"; else say "that failed; see $log"; fi
}

prepare() {
  has cargo || { say "Rust 1.95 or later is needed: https://rustup.rs" && exit 1; }
  local quiet=--quiet
  if [ ! -x "$foible" ]; then
    say "the first build takes a few minutes"
    quiet=
  fi
  cargo build --locked --manifest-path "$root/Cargo.toml" --workspace --bin foible $quiet
  if [ -z "${FOIBLE_STOCKFISH:-}" ] && ! locate stockfish >/dev/null; then
    install_stockfish || say "Stockfish could not be installed"
  fi
  [ -n "${FOIBLE_MAIA_DIR:-}" ] || set_up_optional maia "the Maia networks"
} >&2 </dev/null

# Another compiler would give the committed components other bytes.
plugin_rust=1.96.0
wasm=wasm32-unknown-unknown

# Prints the folder of a toolchain that has these targets.
toolchain_for() {
  local conda=$tools/rust-$plugin_rust name missing=() flags=() action=create
  for name in "$@"; do
    flags+=(--target "$name")
    [ -d "$conda/lib/rustlib/$name" ] || missing+=("rust-std-$name=$plugin_rust")
  done
  if [ ${#missing[@]} = 0 ]; then
    echo "$conda"
  elif has rustup && rustup toolchain install $plugin_rust --profile minimal --component clippy "${flags[@]}" --no-self-update &>/dev/null; then
    # In bash on Windows, a drive's colon would split the PATH.
    rustup run $plugin_rust rustc --print sysroot | if has cygpath; then cygpath -f -; else cat; fi
  elif has micromamba; then
    say "getting Rust $plugin_rust for $*"
    [ ! -d "$conda/conda-meta" ] || action=install
    micromamba $action -q -y -p "$conda" -c conda-forge "rust=$plugin_rust" "${missing[@]}" >&2 && echo "$conda"
  else
    say "Rust $plugin_rust for $* is needed: install rustup or micromamba"
    return 1
  fi
}

wasm_toolchain() { toolchain_for $wasm; }

# Installs the web app's linter, type checker and browser driver, unless they are current.
web_tools() {
  local stamp=$root/web/node_modules/installed.json
  cmp -s "$root/web/package-lock.json" "$stamp" && return
  npm ci --prefix "$root/web" --silent --no-audit --no-fund && cp "$root/web/package-lock.json" "$stamp"
}

find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome; }

find_firefox() { command -v firefox-esr || command -v firefox; }

# Prints a folder that has the build of Stockfish that a static site runs, from its makers' npm package.
web_stockfish() {
  local folder=$tools/web-stockfish name=package/bin/stockfish-19-lite-single archive
  if [ ! -f "$folder/$name.wasm" ]; then
    say "getting Stockfish for browsers"
    mkdir -p "$folder"
    archive=$folder/$(npm pack --silent --pack-destination "$folder" stockfish@19.0.0) || return
    tar -C "$folder" -xzf "$archive" "$name.js" "$name.wasm" || return
    rm "$archive"
  fi
  echo "$folder/package/bin"
}

# Gets the tools that only the tests use. None of this needs the program.
fetch_test_tools() {
  FOIBLE_TEST_PYTHON=$tools/python
  if ! PYTHONPATH=$FOIBLE_TEST_PYTHON python3 -c 'import chess, componentize_py, jsonschema' 2>/dev/null; then
    say "getting the Python packages that the tests use"
    python3 -m pip install -q --upgrade --target "$FOIBLE_TEST_PYTHON" -r "$root/tests/python/requirements.txt" ||
      FOIBLE_TEST_PYTHON=
  fi
  # Debian keeps it with the games, which are often not on PATH.
  PATH=$PATH:/usr/games has pgn-extract || apt_install pgn-extract || true
  FOIBLE_TEST_PGN_EXTRACT=$(PATH=$PATH:/usr/games command -v pgn-extract) || true
  if has npm && web_tools && [ -z "${FOIBLE_TEST_CHROMIUM:-}" ]; then
    find_chromium >/dev/null || apt_install --no-install-recommends chromium fonts-dejavu-core || true
    FOIBLE_TEST_CHROMIUM=$(find_chromium) || true
  fi
  if has npm && [ -z "${FOIBLE_TEST_FIREFOX:-}" ]; then
    find_firefox >/dev/null || apt_install --no-install-recommends firefox-esr || true
    FOIBLE_TEST_FIREFOX=$(find_firefox) || true
  fi
  if has npm; then FOIBLE_TEST_WEB_STOCKFISH=$(web_stockfish) || true; fi
  export FOIBLE_TEST_FIREFOX FOIBLE_TEST_WEB_STOCKFISH
  FOIBLE_TEST_WASM_RUST=$(wasm_toolchain) || true
  export FOIBLE_TEST_PYTHON FOIBLE_TEST_PGN_EXTRACT FOIBLE_TEST_CHROMIUM FOIBLE_TEST_WASM_RUST
} >&2 </dev/null

# Tests run in empty homes, so they learn of each part through a variable. build.rs marks those
# whose variable is unset as ignored.
prepare_tests() {
  FOIBLE_STOCKFISH=$(locate stockfish) || { "$foible" doctor; exit 1; }
  FOIBLE_MAIA_DIR=$(locate maia) || true
  [ -n "${ORT_DYLIB_PATH:-}" ] || set_up_optional onnxruntime "ONNX Runtime"
  ORT_DYLIB_PATH=$(locate onnxruntime) || true
  export FOIBLE_STOCKFISH FOIBLE_MAIA_DIR ORT_DYLIB_PATH
  fetch_test_tools
  # The tests build plugins offline.
  cargo fetch --locked --quiet --manifest-path "$root/Cargo.toml"
} >&2 </dev/null
