#!/usr/bin/env bash
# Usage: names.sh BUILD_FOLDER RELEASE_FOLDER [SUBCOMMAND...]
# Fails if a name that the release had is gone, or a constant has another number.
# The subcommands are those that this build was configured without.
set -euo pipefail

today=$("$(dirname "$0")/../../tools/print-names" "$1")
wanted=$(<"$2/names.txt")
for left_out in "${@:3}"; do
    wanted=$(grep -vE "^(command|flag) $left_out( |$)" <<<"$wanted")
done
if grep -vxFf <(echo "$today") <<<"$wanted"; then
    echo "The release had the names above, and this build does not." >&2
    exit 1
fi
