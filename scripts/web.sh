# shellcheck shell=bash
# Rebuilds the web app. Sourced by ./x, after tools.sh.
# The bundle is committed, so that building Foible needs no Node.
: "${root:?}" "${target:?}"

# With --check, nothing in the tree changes, and a stale file is an error.
build_web() {
  local types=$root/web/src/answers.ts bundle=$root/web/prebuilt fresh=$target/tmp/web
  cd "$root" || exit
  web_tools
  mkdir -p "$fresh"
  mkdir -p "$bundle"
  cargo build --locked --quiet --workspace --example answers_schema
  "$target/debug/examples/answers_schema" | npm run --prefix web --silent types >"$fresh/answers.ts"
  if [ "$1" != --check ]; then
    cp "$fresh/answers.ts" "$types"
    npm run --prefix web --silent build -- --outDir "$bundle" --emptyOutDir
    return
  fi
  npm run --prefix web --silent build -- --outDir "$fresh/bundle" --emptyOutDir --logLevel error
  if ! diff -q "$fresh/answers.ts" "$types" || ! diff -rq "$fresh/bundle" "$bundle"; then
    say "the web app's types or bundle are stale; run ./x web"
    return 1
  fi
}
