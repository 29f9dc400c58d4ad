#!/usr/bin/env bash
# Usage: package.sh [--bench]
# Installs build/thorp-web.tgz outside the checkout, with the examples, and tests it beside build/thorp.
set -euo pipefail
THORP_ROOT=$(cd "$(dirname "$0")/../.." && pwd)
export THORP_ROOT THORP_NATIVE=$THORP_ROOT/build/thorp THORP_PACKAGE=$THORP_ROOT/build/thorp-web.tgz
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cp -r "$THORP_ROOT/examples/web/." "$THORP_ROOT"/tests/web/{package.test,browser.test,bench}.mjs .
quietly=(--no-audit --no-fund --prefer-offline --loglevel=error)
npm ci "${quietly[@]}"
npm install --no-save "${quietly[@]}" "$THORP_PACKAGE"
if [[ ${1:-} == --bench ]]; then
    node bench.mjs
    exit
fi

PATH=$PWD/node_modules/.bin:$PATH
node --test --test-reporter=spec package.test.mjs
tsc
eslint --max-warnings 0 ink phaser
vite build --logLevel warn
node --test --test-reporter=spec browser.test.mjs
