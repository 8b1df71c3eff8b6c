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

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04

RUN apt-get update && apt-get install --yes --no-install-recommends \
    g++ libz3-dev libzstd-dev llvm-19-dev ninja-build zlib1g-dev

# The allocation passes are recompiled from the source of the packaged version.
RUN git clone --depth 1 --filter=blob:none --sparse \
      --branch "llvmorg-$(llvm-config-19 --version)" \
      https://github.com/llvm/llvm-project "$SRC/llvm-project" && \
    git -C "$SRC/llvm-project" sparse-checkout set llvm/lib/CodeGen

COPY . $SRC/rafuzz
RUN cp "$SRC/rafuzz/.clusterfuzzlite/build.sh" "$SRC/"
WORKDIR $SRC/rafuzz
