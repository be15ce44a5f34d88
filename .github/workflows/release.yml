# Builds and tests a tag such as v1.2.3 on each system, and publishes it if all of them pass.
# Started by hand, it does all of that but publish.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  installers:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v4
      - name: Fill in the version and the address
        run: |
          version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
          if [ "$GITHUB_EVENT_NAME" = push ] && [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml says $version"
            exit 1
          fi
          mkdir installers
          for file in install.sh install.ps1; do
            sed "s|@VERSION@|$version|; s|@RELEASE_URL@|$RELEASES/download/v$version|" "scripts/$file" >"installers/$file"
          done
        env:
          RELEASES: ${{ github.server_url }}/${{ github.repository }}/releases
      - uses: actions/upload-artifact@v4
        with:
          name: installers
          path: installers

  build:
    needs: installers
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since the program needs the glibc that it was built with.
        os: [ubuntu-22.04, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      CARGO_INCREMENTAL: 0
      # Otherwise the program would need Visual C++'s runtime, which Windows does not come with.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
      PYTHONUTF8: 1
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95.0 --profile minimal --no-self-update && rustup default 1.95.0
      - name: Get Stockfish and the networks, as a user does
        run: |
          cargo build --locked --workspace --bin foible
          target/debug/foible setup
          target/debug/foible doctor --locate stockfish
          target/debug/foible doctor --locate maia
      - run: ./x test --no-fail-fast
      - run: ./x dist
      - run: ./x wheel
      - uses: actions/download-artifact@v4
        with:
          name: installers
          path: target/installers
      - name: Install from the archive, and play a move
        run: |
          python3 -m http.server --bind 127.0.0.1 --directory target/dist 8000 &
          trap 'kill $!' EXIT
          curl --silent --retry 10 --retry-connrefused "$FOIBLE_DOWNLOAD_URL"
          if [ "$RUNNER_OS" = Windows ]; then
            # Windows's own PowerShell cannot load the modules of the later one.
            env -u PSModulePath -u PSMODULEPATH powershell -Command 'Get-Content -Raw target/installers/install.ps1 | iex'
          else
            sh <target/installers/install.sh
          fi
          cd "$FOIBLE_INSTALL_DIR"
          ./foible move firebrand
        env:
          FOIBLE_DOWNLOAD_URL: http://127.0.0.1:8000
          FOIBLE_INSTALL_DIR: ${{ runner.temp }}/installed
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
            target/dist/*.sha256
            target/dist/*.whl

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - name: Publish
        run: |
          flags=(--verify-tag --title "Foible ${GITHUB_REF_NAME#v}")
          flags+=(--notes "[What has changed]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md)")
          [[ $GITHUB_REF_NAME != *-* ]] || flags+=(--prerelease)
          gh release create "$GITHUB_REF_NAME" "${flags[@]}" files/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
