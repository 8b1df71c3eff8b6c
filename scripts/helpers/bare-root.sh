# shellcheck shell=bash
# Follows a Dockerfile without Docker, in a folder that holds a minimal Debian.
# Needs root.

# shellcheck source=scripts/helpers/private-apt.sh
source "$(dirname "${BASH_SOURCE[0]}")/private-apt.sh"

# usage: make_root ROOT VARIANT [PACKAGE,...]      VARIANT is mmdebstrap's
make_root() {
  [[ ! -d $1 ]] || return 0
  rm -rf "$1.part"
  private_apt "$1.apt" deb
  mmdebstrap --quiet "--variant=$2" ${3:+"--include=$3"} '' "$1.part" "$1.apt/sources.list"
  mv "$1.part" "$1"
}

# usage: in_root ROOT FOLDER [NAME=VALUE...] COMMAND...
# Nothing of this machine's environment gets in. The first process of a namespace
# is deaf to signals, so that one is a shell.
in_root() {
  unshare --mount --pid --kill-child --mount-proc "--root=$1" "--wd=$2" sh -c '"$@"; exit $?' sh \
    env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin DEBIAN_FRONTEND=noninteractive "${@:3}"
}

# usage: follow_dockerfile DOCKERFILE ROOT [NAME=VALUE...]
# ROOT stands for the image of its FROM, and the current folder is the context.
# Sets `workdir`. Like Docker, it does not repeat what it has run before a COPY.
follow_dockerfile() {
  local root=$2 verb rest stamp='' is_cached=1
  local enter=(in_root "$root" / "${@:3}")
  workdir=/
  # shellcheck disable=SC2162 # A backslash continues the line.
  while read verb rest <&3; do
    case $verb in
    '' | '#'* | FROM) ;;
    RUN)
      stamp=$(sha256sum <<<"$stamp $rest" | cut -c 1-16)
      if ((!is_cached)) || [[ ! -f $root/.ran-$stamp ]]; then
        in_root "$root" "$workdir" "${@:3}" sh -c "$rest" || return
        touch "$root/.ran-$stamp"
      fi
      ;;
    COPY)
      # What has not changed keeps its time, so the next build is short.
      rsync -rlp --checksum --delete --exclude=/build --exclude=/.git "${rest%% *}/" \
        "$root$("${enter[@]}" sh -c "echo ${rest#* }")" || return
      is_cached=0
      ;;
    WORKDIR) workdir=$("${enter[@]}" sh -c "echo $rest") ;;
    *) echo "$1: no way to follow $verb" >&2 && return 2 ;;
    esac
  done 3<"$1"
}
