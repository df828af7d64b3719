# Publishes the players' edition on GitHub Pages at every push.
# In the repository's settings, set Pages > Source to "GitHub Actions", and add an Actions
# variable HEXFOLIO_SOURCE: where pip gets hexfolio, as git+https://...
name: Publish the players' wiki

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install hexfolio
        env:
          SOURCE: ${{ vars.HEXFOLIO_SOURCE }}
        run: |
          sudo apt-get update
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
          pip install "${SOURCE:?Set the variable HEXFOLIO_SOURCE, as the top of this file says}"
      - name: Stop if players could read the secrets here
        env:
          PRIVATE: ${{ github.event.repository.private }}
        run: |
          if [ "$PRIVATE" != true ]; then
            hexfolio check --json | python -c '
          import json, sys
          if count := len(json.load(sys.stdin)["withheld"]):
              sys.exit(
                  f"::error::This repository is public, so players can read the {count} things"
                  " that the wiki withholds. Make it private, or upload output/players by hand."
              )'
          fi
      - run: hexfolio build --edition players
      - uses: actions/upload-pages-artifact@v3
        with:
          path: output/players
      - id: deploy
        uses: actions/deploy-pages@v4
