# shellcheck shell=bash
# Builds the release archive for this platform. Sourced by ./x, after tools.sh.
: "${root:?}" "${target:?}"

dist() {
  local program=$target/release/foible name folder shell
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
  tar -C "$target/dist" -czf "$folder.tar.gz" "$name"
  rm -r "$folder"
  echo "$folder.tar.gz"
}
