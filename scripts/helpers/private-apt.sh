# shellcheck shell=bash
# For scripts that download from Debian without root, and without touching the
# system's packages.

# usage: private_apt FOLDER TYPE [SUITE...]
# Sets the array `apt` to options that give apt-get and apt-cache a state of their
# own in FOLDER, and brings that up to date. TYPE is deb or deb-src. The mirror is
# the system's, and so are the suites if none is named.
private_apt() {
  local folder=$1 type=$2 uri suite
  mkdir -p "$folder"/{lists/partial,archives/partial}
  # shellcheck disable=SC2016 # apt expands these.
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' | sort -u |
    while read -r uri suite; do
      if (($# == 2)); then
        [[ $uri != */debian/ && $uri != */debian-security/ ]] || echo "$type $uri $suite main"
      elif [[ $uri == */debian/ ]]; then
        for suite in "${@:3}"; do echo "$type $uri $suite main"; done
      fi
    done | sort -u >"$folder/sources.list"
  if [[ ! -s $folder/sources.list ]]; then
    echo "${0##*/}: apt has no Debian mirror here" >&2
    return 1
  fi
  apt=(-qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$folder/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$folder"
    -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true)
  apt-get "${apt[@]}" update --error-on=any >&2
}
