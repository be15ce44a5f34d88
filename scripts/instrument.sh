#!/usr/bin/env bash
# Runs rustc with the coverage counters that libFuzzer steers by. Build scripts cannot link with them.
case " $* " in
  *" build_script_build "* | *" -vV "* | *" --print="*) exec "$@" ;;
esac
exec "$@" -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares}
