#!/bin/bash
# Lints, type-checks and checks the formatting of the viewer. It works on a copy in the build
# folder, so that node_modules stays out of the sources.
set -euo pipefail
work=$1/web-lint
mkdir -p "$work"
rm -rf "$work/page" "$work/tests"
cp -r src/clients/web/{page,package.json,tsconfig.json,eslint.config.js} "$work"
mkdir "$work/tests"
cp tests/wire/*.mjs tests/bench/*.mjs "$work/tests"
cd "$work"
npm install --ignore-scripts --prefer-offline --no-audit --no-fund --no-package-lock --silent
PATH=$PWD/node_modules/.bin:$PATH
eslint --max-warnings 0 .
tsc
prettier --check --log-level warn eslint.config.js 'page/**/*.{js,css}' tests
