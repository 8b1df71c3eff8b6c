name: Nightly
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
permissions:
  contents: read
# Each night starts from the state of the one before.
concurrency: nightly

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates git zstd
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: rafuzz-nightly
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-
      - run: scripts/nightly --time 1h
      - if: always() && hashFiles('rafuzz-nightly/summary.md') != ''
        run: cat rafuzz-nightly/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: rafuzz-nightly
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: rafuzz-nightly
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
