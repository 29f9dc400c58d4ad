#!/usr/bin/env bash
# Usage: names.sh BUILD_FOLDER RELEASE_FOLDER
# Fails if a name that the release had is gone, or a constant has another number.
set -euo pipefail

today=$("$(dirname "$0")/../../tools/print-names" "$1")
if grep -vxFf <(echo "$today") "$2/names.txt"; then
    echo "The release had the names above, and this build does not." >&2
    exit 1
fi
