#!/usr/bin/env bash
# Checks what the public headers owe their readers and the check of structs' sizes.
set -euo pipefail
cd "$(dirname "$0")/.."

# A field that was added where padding lay would leave the size as it was, and an old program unnoticed.
printf '#include "thorp/%s.h"\n' thorp import http udp realm | cc -Iinclude -fsyntax-only -Werror=padded -x c -

unexplained=$(awk '/^\/\*/ { comment = "" }
    /^\/\*|^ \*/ { comment = comment $0; next }
    /^THORP_API/ && comment !~ /^\/\* (A command|A question|An initialiser)\.|thread/
    { comment = "" }' include/thorp/*.h)
if [[ -n $unexplained ]]; then
    printf 'These have no comment that gives their kind, or says which threads may call them:\n%s\n' "$unexplained" >&2
    exit 1
fi
