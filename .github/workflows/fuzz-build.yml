name: Keep the fuzz targets of main
on:
  push:
    branches: [main]
permissions:
  actions: read
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address]
    steps:
      # The actions read project.yaml before they clone.
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: c++
          sanitizer: ${{ matrix.sanitizer }}
          # A change is not blamed for a crash that this build has too.
          upload-build: true
