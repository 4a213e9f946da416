#!/usr/bin/env bash
# Builds the Windows zip and tests it under Wine: the C tests, then end-to-end tests.
# With arguments it skips the C tests, and gives the arguments to pytest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source config/packages.sh

if [[ -z ${AB_WINDOWS_ZIP:-} ]]; then
    install_missing unzip:unzip iproute2 python3-pytest python3-numpy
    config/quickstart.sh --version # Linux's program, to compare with
    AB_WINDOWS_ZIP=$(config/windows/build.sh -DANIMBLEND_TESTS=ON -DANIMBLEND_WERROR=ON)
    export AB_WINDOWS_ZIP
    (source config/windows/environment.sh && cmake --build "$WORK/program" && wineserver --wait)
    # A double click takes the default ports, so the tests get a network of their own.
    exec unshare --net --map-root-user tests/windows/run.sh "$@"
fi

source config/windows/environment.sh
ip link set lo up
# Wine's own processes start now, or they would inherit a test's pipes and hold them open.
# The idle shell keeps Wine's desktop from closing, and so from being started again.
wineserver --persistent
trap 'wineserver --kill' EXIT
tail --pid $$ -f /dev/null | wine cmd &>/dev/null &
wineboot &>/dev/null
wineboot --end-session &>/dev/null # looks for windows, and so starts the desktop
if (($# == 0)); then
    ctest --test-dir "$WORK/program" --parallel "$(nproc)" --output-on-failure
    mapfile -t shared < <(sed '/^#/d; /^$/d' tests/windows/shared-tests.txt)
    set -- tests/e2e/windows "${shared[@]}"
fi

unpacked="$WORK/dossier d'été"
rm -rf "$unpacked"
unzip -q "$AB_WINDOWS_ZIP" -d "$unpacked"
AB_WINDOWS_PROGRAM=$(echo "$unpacked"/*/animblend.exe)
# Without WINEPATH, the program has only the zip's DLLs.
env -u WINEPATH AB_WINDOWS_PROGRAM="$AB_WINDOWS_PROGRAM" \
    ANIMBLEND="$ROOT/tests/windows/animblend.sh" ANIMBLEND_STOP_SIGNAL=SIGINT \
    /usr/bin/python3 -m pytest -m "not toolchain and not memory" -ra "$@"
