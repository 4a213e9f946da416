#!/usr/bin/env bash
set -euo pipefail
/usr/bin/python3 .ci/lint/layers.py
git ls-files -z '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.c' ':!src/platform/windows' ':!tests/windows' | # windows.sh has those
    xargs -0 -n 8 -P "$(nproc)" clang-tidy -p "$1" --quiet 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
