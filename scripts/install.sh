#!/bin/sh
# Installs a release of Foible on Linux or macOS, for this user alone.
#   FOIBLE_DOWNLOAD_URL  another address for the folder that holds the archives
#   FOIBLE_INSTALL_DIR   where the program goes, in place of ~/.local/bin
#   FOIBLE_KEEP_PATH     if set, no shell's profile is changed
set -eu

# The release workflow fills these in.
version='@VERSION@'
release='@RELEASE_URL@'

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*" && exit 1; }
has() { command -v "$1" >/dev/null; }

platform() {
  system="$(uname -s) $(uname -m)"
  # Under Rosetta, uname gives the processor that is emulated.
  if [ "$system" = "Darwin x86_64" ] && [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then
    system="Darwin arm64"
  fi
  case $system in
    "Linux x86_64") echo x86_64-unknown-linux-gnu ;;
    "Darwin arm64") echo aarch64-apple-darwin ;;
    *) fail "there is no archive for $system; build Foible with cargo install" ;;
  esac
}

download() {
  if has curl; then
    curl --fail --silent --show-error --location --output "$2" "$1"
  elif has wget; then
    wget -q -O "$2" "$1"
  else
    fail "curl or wget is needed"
  fi || fail "cannot download $1"
}

sha256() {
  if has sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

add_to_path() {
  case :$PATH: in *:"$1":*) return ;; esac
  quoted=\'$(printf '%s' "$1" | sed "s/'/'\\\\''/g")\'
  line="export PATH=$quoted:\"\$PATH\""
  case ${SHELL:-} in
    */zsh) profile=${ZDOTDIR:-$HOME}/.zshrc ;;
    */fish) profile=${XDG_CONFIG_HOME:-$HOME/.config}/fish/conf.d/foible.fish line="fish_add_path $quoted" ;;
    */bash) profile=$HOME/.bashrc ;;
    *) profile=$HOME/.profile ;;
  esac
  # A terminal on macOS starts a login shell, which reads only the first of these that exists.
  if [ "$profile" = "$HOME/.bashrc" ] && [ "$(uname -s)" = Darwin ]; then
    for profile in "$HOME/.bash_profile" "$HOME/.bash_login" "$HOME/.profile"; do
      [ ! -f "$profile" ] || break
    done
  fi
  if [ -n "${FOIBLE_KEEP_PATH:-}" ]; then
    say "To have it on the PATH, run: $line"
  elif grep -qsxF "$line" "$profile" || { mkdir -p "${profile%/*}" && printf '\n%s\n' "$line" >>"$profile"; }; then
    say "$profile puts it on the PATH. Open a new terminal, or run: $line"
  else
    say "To have it on the PATH, run: $line"
  fi
}

main() {
  case $version in @*) fail "this is a template; use the install.sh of a release" ;; esac
  release=${FOIBLE_DOWNLOAD_URL:-$release}
  name=foible-$version-$(platform)
  url=${release%/}/$name.tar.gz
  folder=${FOIBLE_INSTALL_DIR:-$HOME/.local/bin}
  case $folder in /*) ;; *) folder=$PWD/$folder ;; esac
  scratch=$(mktemp -d)
  draft=$folder/.foible-$$
  trap 'rm -rf "$scratch" "$draft"' EXIT
  trap 'exit 1' HUP INT TERM

  say "Downloading $url"
  download "$url.sha256" "$scratch/hash"
  download "$url" "$scratch/archive"
  actual=$(sha256 "$scratch/archive")
  if [ -z "$actual" ] || [ "$actual" != "$(cut -d ' ' -f 1 "$scratch/hash")" ]; then
    fail "$name.tar.gz does not have its published SHA-256, so nothing was installed"
  fi
  tar -xzf "$scratch/archive" -C "$scratch" "$name/foible"

  # Renaming replaces even a program that is running, and never leaves half of one.
  mkdir -p "$folder"
  cp "$scratch/$name/foible" "$draft"
  "$draft" --version >/dev/null || fail "this release does not run here; build Foible with cargo install"
  mv -f "$draft" "$folder/foible"
  say "Installed $folder/foible"
  add_to_path "$folder"
  say "Next, run: foible setup"
}

# Last, so that a download that is cut short runs nothing.
main
