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
  *)
    cat >&2 <<USAGE
usage: ./x run ARGS…          build, then run foible; try ./x run play
       ./x test [ARGS…]       run every test; ARGS go to cargo test
       ./x plugins [--check]  rebuild the committed plugin components, or check that they are current
USAGE
    exit 2
    ;;
esac
