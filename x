#!/usr/bin/env bash
# Builds, runs and tests Foible, installing whatever is missing.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"

case "${1:-}" in
  run)
    prepare
    exec "$foible" "${@:2}"
    ;;
  test)
    prepare
    prepare_tests
    cd "$root" && exec cargo test --locked --workspace "${@:2}"
    ;;
  plugins)
    # shellcheck source=scripts/plugins.sh
    source "$root/scripts/plugins.sh"
    build_plugins "${2:-}"
    ;;
  browser)
    # shellcheck source=scripts/plugins.sh
    source "$root/scripts/plugins.sh"
    # shellcheck source=scripts/browser.sh
    source "$root/scripts/browser.sh"
    build_browser "${2:-}"
    ;;
  web)
    # shellcheck source=scripts/web.sh
    source "$root/scripts/web.sh"
    build_web "${2:-}"
    ;;
  measure-site)
    prepare
    prepare_tests
    cargo build --locked --quiet --release --manifest-path "$root/Cargo.toml" --bin foible
    FOIBLE_TEST_PROGRAM=$target/release/foible exec node "$root/web/tests/measure-site.js" "${@:2}"
    ;;
  docs)
    prepare
    "$foible" plugins --markdown >"$root/docs/plugins.md"
    "$foible" manual commands >"$root/docs/commands.md"
    "$foible" manual bot-keys >"$root/docs/bot-keys.md"
    "$foible" manual script-words >"$root/docs/script-words.md"
    ;;
  fuzz)
    # shellcheck source=scripts/fuzz.sh
    source "$root/scripts/fuzz.sh"
    fuzz "${@:2}"
    ;;
  cross)
    # shellcheck source=scripts/cross.sh
    source "$root/scripts/cross.sh"
    cross "${@:2}"
    ;;
  dist | wheel)
    # shellcheck source=scripts/dist.sh
    source "$root/scripts/dist.sh"
    "$1"
    ;;
  *)
    cat >&2 <<USAGE
usage: ./x run ARGS…          build, then run foible; try ./x run play
       ./x test [ARGS…]       run every test; ARGS go to cargo test
       ./x plugins [--check]  rebuild the committed plugin components, or check that they are current
       ./x browser [--check]  rebuild the static site's committed core, or check that it is current
       ./x web [--check]      rebuild the web app's types and its committed bundle, or check that they are current
       ./x measure-site [parity]  measure a static site's size and speed, and how exactly it plays
       ./x docs               write the manual's generated pages
       ./x fuzz [PARSER…]     fuzz each parser for five minutes, or for FUZZ_SECONDS
       ./x cross [TARGET…]    type-check and lint everything for Windows and macOS, or for other targets
       ./x dist               build an archive of the program for this platform, and its SHA-256
       ./x wheel              build the Python package for this platform
USAGE
    exit 2
    ;;
esac
