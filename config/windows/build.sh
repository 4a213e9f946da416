#!/usr/bin/env bash
# Cross-builds animblend for Windows on Debian 12, and packs build-windows/animblend-*.zip.
# It needs micromamba on the PATH, and installs the Debian packages that it lacks.
# Arguments are options for CMake.
set -euo pipefail
# shellcheck source=config/windows/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
# shellcheck source=config/packages.sh
source "$ROOT/config/packages.sh"
# shellcheck source=config/windows/libraries.sh
source "$HERE/libraries.sh"
# shellcheck source=config/windows/pack.sh
source "$HERE/pack.sh"

if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, to fetch conda-forge's builds of GLib and libxml2." >&2
    exit 1
fi
install_missing gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 wine wine64 \
    make:make cmake:cmake meson:meson ninja-build:ninja pkgconf:pkg-config dpkg-dev zip:zip \
    libglib2.0-dev thrift-compiler libstb-dev libutfcpp-dev npm:npm ca-certificates

mkdir -p "$WORK"
build_libraries
once wine prepare_wine # the mannequin is made by a Windows program

cmake -S "$ROOT" -B "$WORK/program" "$@" >&2
cmake --build "$WORK/program" --target animblend animblend-client >&2
pack "$WORK/program"
