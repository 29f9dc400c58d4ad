#!/usr/bin/env bash
# Usage: check.sh RELEASE_FOLDER BUILD_FOLDER
# Fails if anything that a release promised has gone or changed. More may have been added.
set -euo pipefail
export LC_ALL=C
release=$1
build=$2
root=$(dirname "$0")/../..

insist_on_none() { # WHAT LINES
    [[ -z $2 ]] || { printf '%s:\n%s\n' "$1" "$2" >&2 && exit 1; }
}

today=$("$root/tools/print-interface" "$build")
insist_on_none "Release ${release##*/} promised these" "$(comm -23 "$release/interface.txt" - <<<"$today")"

called=$(nm -D --undefined-only "$build/thorp-client-${release##*/}" | awk '{ print $2 }' | sort)
insist_on_none "Its client never calls these" \
    "$(awk '$1 == "symbol" { print $3 }' "$release/interface.txt" | sort | comm -23 - <(echo "$called"))"

insist_on_none "These have no comment that gives their kind, or says which threads may call them" "$(
    awk '/^\/\*/ { comment = "" }
         /^\/\*|^ \*/ { comment = comment $0; next }
         /^THORP_API/ && comment !~ /^\/\* (A command|A question|An initialiser)\.|thread/
         { comment = "" }' "$root"/include/thorp/*.h
)"
