# Publishes this pack's bots on GitHub Pages. In the repository's settings, set the source of Pages to
# "GitHub Actions", and the Actions variable FOIBLE_REPOSITORY to the git URL that you got Foible from.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable install --locked --git "${FOIBLE_REPOSITORY:?set this variable in the settings}" foible-chess
        env:
          FOIBLE_REPOSITORY: ${{ vars.FOIBLE_REPOSITORY }}
      - run: foible site . --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
