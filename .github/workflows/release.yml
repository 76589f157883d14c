name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  release:
    name: Test, build and publish
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write # the release and its files
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - name: Test
        run: env -u CI python3 .ci/test.py
      - name: Build the wheel and the source archive
        run: |
          version=$(.venv/bin/python -c 'import gate; print(gate.__version__)')
          [ "v$version" = "$GITHUB_REF_NAME" ] || { echo "::error::The tag is not v$version."; exit 1; }
          .venv/bin/hatchling build
          awk -v heading="## $version" '/^## / { wanted = $0 == heading; next } wanted' CHANGELOG.md >notes.md
          [ -s notes.md ] || { echo "::error::CHANGELOG.md has no section for $version."; exit 1; }
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file notes.md
