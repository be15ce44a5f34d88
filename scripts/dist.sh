# shellcheck shell=bash
# Builds the release archive for this platform. Sourced by ./x, after tools.sh.
: "${root:?}" "${target:?}"

dist() {
  local program=$target/release/foible name folder shell archive
  cd "$root" || exit
  cargo build --locked --release --bin foible
  [ -f "$program.exe" ] && program=$program.exe
  name=$("$program" --version | tr ' ' -)-$(rustc -vV | sed -n 's/^host: //p')
  folder=$target/dist/$name

  rm -rf "$folder"
  mkdir -p "$folder/completions"
  cp -R "$program" ./*.md LICENSE docs wit "$folder"
  for shell in bash:foible.bash zsh:_foible fish:foible.fish powershell:foible.ps1; do
    "$program" completions "${shell%:*}" >"$folder/completions/${shell#*:}"
  done
  cd "$target/dist" || exit
  if [[ $program = *.exe ]]; then
    archive=$name.zip
    # Windows's own tar writes zip files, which that of Git's bash cannot.
    "$(cygpath --sysdir)/tar.exe" -a -cf "$archive" "$name"
  else
    archive=$name.tar.gz
    # macOS would add a hidden file beside each one that has attributes.
    COPYFILE_DISABLE=1 tar -czf "$archive" "$name"
  fi
  if has sha256sum; then sha256sum "$archive"; else shasum -a 256 "$archive"; fi >"$archive.sha256"
  rm -r "$folder"
  echo "$PWD/$archive"
}
