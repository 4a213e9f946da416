#!/usr/bin/env bash
set -euo pipefail
source config/packages.sh
install_missing python3-numpy python3-torch # for the types in src/speech/model
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
git ls-files -z '*.py' | xargs -0 /usr/bin/python3 -m flake8
git ls-files -z '*.py' ':!tests' | xargs -0 -r /usr/bin/python3 -m mypy --strict
