#!/usr/bin/env bash
# Installs what is missing, builds into build/, and runs "animblend demo" or the arguments given.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=config/packages.sh
source "$root/config/packages.sh"

# espeak-ng is the voice in which the demo speaks typed words.
install_missing "${BUILD_PACKAGES[@]}" espeak-ng:espeak-ng
# Standard output is left to the program.
cmake -S "$root" -B "$root/build" >&2
cmake --build "$root/build" --target animblend --parallel "$(nproc)" >&2
exec "$root/build/animblend" "${@:-demo}"
