#!/usr/bin/env bash
# Usage: coverage.sh NM OBJECT...
# Each function of the C API must be called by the add-on's objects, or have a reason in unbound.txt.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

called=$("$1" -u "${@:2}" | grep -o 'thorp_[a-z0-9_]*$')
declared=$(cat "$here"/../../include/thorp/*.h | tr '\n' ' ' | grep -oE 'THORP_API [a-z0-9_* ]+\(' | grep -oE 'thorp_[a-z0-9_]+\($' | tr -d '(')
unbound=$(grep -vxFf <(echo "$called") <<<"$declared")
status=0
while read -r name reason; do
    pattern=${name/\*/.*}
    if [[ -z $reason ]] || ! grep -qx "$pattern" <<<"$unbound"; then
        echo "unbound.txt: $name has no reason, or is bound, or is no function."
        status=1
    fi
    unbound=$(grep -vx "$pattern" <<<"$unbound" || true)
done < <(grep -v '^#' "$here/unbound.txt")
for name in $unbound; do
    echo "Godot cannot reach $name. Bind it, or give the reason in tests/godot/unbound.txt."
    status=1
done
exit $status
