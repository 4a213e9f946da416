#!/bin/bash
# Lints the GDScript. gdtoolkit is only on PyPI, so the checks run on tree-sitter's grammar.
# Godot's own analyser makes its warnings errors when the tests load the addon.
set -euo pipefail
work=$1/godot-lint
mkdir -p "$work"
npm install --prefix "$work" --ignore-scripts --prefer-offline --no-audit --no-fund \
    --no-package-lock --silent --save-exact tree-sitter@0.21.1 tree-sitter-gdscript@6.1.0
find src/clients/godot tests/engines/godot -name '*.gd' -print0 |
    NODE_PATH=$work/node_modules xargs -0 node tests/engines/godot/lint.cjs
