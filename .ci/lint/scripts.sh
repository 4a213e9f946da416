#!/usr/bin/env bash
set -euo pipefail
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
git ls-files -z '*.py' | xargs -0 /usr/bin/python3 -m flake8
git ls-files -z '*.py' ':!tests' | xargs -0 -r /usr/bin/python3 -m mypy --strict
