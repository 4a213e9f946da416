#!/usr/bin/env bash
# Keeps the Windows build from rotting, without building it. Usage: windows.sh LINUX-BUILD
set -euo pipefail
source config/packages.sh
install_missing gcc-mingw-w64-x86-64-win32 clang-tidy
build=$1 host=x86_64-w64-mingw32
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export LC_ALL=C

# Compiles and lints the Windows files. GLib's headers are the same on every system, but for one.
sed -f config/windows/glibconfig.sed >"$scratch/glibconfig.h" \
    "$(pkg-config --variable=libdir glib-2.0)/glib-2.0/include/glibconfig.h"
flags=(-std=gnu11 -D_UCRT -DWIN32_LEAN_AND_MEAN -Iinclude -Isrc -Itests
    -isystem "$scratch" -isystem /usr/include/glib-2.0)
windows_files() {
    git ls-files -z 'src/platform/windows/*.c' 'tests/windows/*.c'
}
windows_files | xargs -0 -n 1 -P "$(nproc)" $host-gcc-win32 "${flags[@]}" -S -o /dev/null \
    -Wall -Wextra -Wmissing-prototypes -Wshadow -Werror
windows_files |
    xargs -0 -I{} -P "$(nproc)" clang-tidy --quiet {} -- --target=$host "${flags[@]}" 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'

# Every job has a file for each system.
diff <(cd src/platform/posix && printf '%s\n' *.c) \
    <(cd src/platform/windows && printf '%s\n' *.c | grep -vx win32.c)

# No other code asks which system it is on.
if git grep -nE '^#\s*(el)?if.*(_WIN32|__linux__|__unix__|G_OS_|__MINGW)' -- '*.[ch]'; then
    echo "Put that behind a header of include/animblend/platform/." >&2
    exit 1
fi

# Nor does it call what Windows lacks. It has stat(), but GLib's and MinGW's structs differ.
defined() {
    awk 'NF == 3 { sub(/@.*/, "", $3); sub(/^__imp_/, "", $3); print $3 }' | sort -u
}
{
    nm -D --defined-only "$(cc -print-file-name=libc.so.6)" "$(cc -print-file-name=libm.so.6)" |
        defined | comm -23 - <($host-nm --defined-only /usr/$host/lib/lib{ucrt,mingwex,moldname}.a \
        2>/dev/null | defined) | grep -vxE '_.*|std(in|out|err)'
    printf '%s\n' stat lstat fstat
} >"$scratch/lacking"
git ls-files 'src/*.c' ':!src/platform' | while read -r source; do
    printf '%s\n' "$build"/CMakeFiles/*.dir/"$source".o
done | xargs nm --print-file-name --undefined-only | sed 's/.*\.dir\///' >"$scratch/calls"
if awk 'NR == FNR { lacking[$1]; next } $NF in lacking || $NF ~ /^g_unix_(open|set|signal|fd)/' \
    "$scratch/lacking" "$scratch/calls" | grep .; then
    echo "Windows lacks those; see include/animblend/platform/." >&2
    exit 1
fi
