# shellcheck shell=bash
# Builds the release archive and the wheel for this platform. Sourced by ./x, after tools.sh.
: "${root:?}" "${target:?}" "${tools:?}"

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
  git archive HEAD examples | tar -x -C "$folder"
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

# Builds the Python package, which holds the same program.
wheel() {
  local folder=$tools/maturin python=python3
  cd "$root" || exit
  has python3 || python=python
  [ -d "$folder" ] || "$python" -m pip install -q --target "$folder" 'maturin>=1.8,<2'
  "$folder/bin/maturin" build --release --out "$target/dist"
}
