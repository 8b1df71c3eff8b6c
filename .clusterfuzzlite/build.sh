#!/usr/bin/env bash
# Copyright 2026 The rafuzz authors
#
# Licensed under the Apache License, Version 2.0 (the "License");
# you may not use this file except in compliance with the License.
# You may obtain a copy of the License at
#
#      http://www.apache.org/licenses/LICENSE-2.0
#
# Unless required by applicable law or agreed to in writing, software
# distributed under the License is distributed on an "AS IS" BASIS,
# WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.
# See the License for the specific language governing permissions and
# limitations under the License.

# Builds the fuzz targets into $OUT, for OSS-Fuzz and ClusterFuzzLite.
set -euo pipefail
shopt -s nullglob

source_dir=$SRC/rafuzz
build_dir=$WORK/rafuzz-$SANITIZER
mkdir -p "$build_dir" "$OUT/lib"

# The packaged LLVM and Z3 use libstdc++. The builder's compiler changes without
# notice, so its warnings must not stop the build.
compiler_flags="${CXXFLAGS//-stdlib=libc++/} -stdlib=libstdc++ -w"
read -ra flags <<<"$compiler_flags"
"$CXX" "${flags[@]}" -c "$source_dir/.clusterfuzzlite/Defaults.cpp" -o "$build_dir/Defaults.o"

# An RPATH, unlike a RUNPATH, also serves the libraries' own dependencies.
cmake -S "$source_dir" -B "$build_dir" -G Ninja -DBUILD_TESTING=OFF \
  -DCMAKE_C_COMPILER="$CC" -DCMAKE_C_FLAGS="$CFLAGS" \
  -DCMAKE_CXX_COMPILER="$CXX" -DCMAKE_CXX_FLAGS="$compiler_flags" \
  -DCMAKE_EXE_LINKER_FLAGS="-fuse-ld=lld -Wl,--disable-new-dtags" \
  -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DCMAKE_INSTALL_RPATH="\$ORIGIN/lib" \
  -DLLVM_DIR="$(llvm-config-19 --cmakedir)" \
  -DRAFUZZ_INSTRUMENT_LLVM=ON -DRAFUZZ_LLVM_SOURCE="$SRC/llvm-project/llvm" \
  -DRAFUZZ_FUZZING_ENGINE="$build_dir/Defaults.o;$LIB_FUZZING_ENGINE"
cmake --build "$build_dir" --target fuzz-targets

cp "$source_dir/corpus/suppressions.txt" "$OUT/"
for target in "$build_dir"/rafuzz-fuzz-*; do
  name=${target##*/}
  cp "$target" "$OUT/"
  cp "$source_dir/.clusterfuzzlite/target.options" "$OUT/$name.options"
  # Only $OUT reaches the runner, which has the C library and nothing else of ours.
  ldd "$target" | awk '$3 ~ /^\// && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
    xargs cp -L -t "$OUT/lib"

  # What a seed means drifts with the generators. One that has come to show a bug
  # of this LLVM would stop every run at its start, and so would one near the
  # time limit.
  for seed in "$source_dir/corpus/seeds/${name#rafuzz-fuzz-}"/*; do
    if [[ $("$OUT/$name" -timeout=5 -exact_artifact_path=/dev/null "$seed" 2>&1) =~ \
      FuzzerHash=|libFuzzer:\ timeout ]]; then
      echo "left out, as a finding or too slow: $seed"
    else
      zip -qj "$OUT/${name}_seed_corpus.zip" "$seed"
    fi
  done
done
