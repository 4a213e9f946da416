# shellcheck shell=bash disable=SC2034
# Where the Windows build keeps things, and how its compiler and Wine are run. Sourced.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
HERE=$ROOT/config/windows
WORK=$ROOT/build-windows
HOST=x86_64-w64-mingw32
export AB_WINDOWS_PREFIX=$WORK/libraries/Library # where conda puts C libraries
PREFIX=$AB_WINDOWS_PREFIX

export CMAKE_GENERATOR=Ninja CMAKE_TOOLCHAIN_FILE=$HERE/toolchain.cmake
export PKG_CONFIG_LIBDIR=$PREFIX/lib/pkgconfig PKG_CONFIG_PATH=
# Everything shares one C runtime, the UCRT, as conda-forge's DLLs require. GCC cannot align a
# Windows stack for AVX, so the assembler makes every vector move an unaligned one.
export CFLAGS="-D_UCRT -Wa,-muse-unaligned-vector-move"
export CXXFLAGS=$CFLAGS LDFLAGS="-L$PREFIX/lib -static-libgcc"

# A Wine of its own, which offers no downloads and adds nothing to the desktop's menus.
export WINEPREFIX=$WORK/wine WINEPATH=$PREFIX/bin WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="

# Windows that nobody sees, so that no display is needed.
prepare_wine() {
    wine reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null /f
    wine winecfg -v win10
    wineserver --wait
}
