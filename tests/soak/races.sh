#!/bin/sh
# races.sh [PYTEST ARGUMENT]...: runs the tests of the real program under ThreadSanitizer. A race
# makes the daemon exit with status 66, which fails the test that started it.
set -eu
cd "$(dirname "$0")/../.."
build=$PWD/build-tsan

cmake -S . -B "$build" -DANIMBLEND_TESTS=ON -DANIMBLEND_SANITIZE=thread \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1
cmake --build "$build" --target animblend glib_for_tsan test_bench_h67 --parallel "$(nproc)"

cat >"$build/watched" <<END
#!/bin/sh
export G_SLICE=always-malloc TSAN_OPTIONS=ignore_noninstrumented_modules=1
LD_PRELOAD='$build/tests/libglib_for_tsan.so' exec '$build/animblend' "\$@"
END
chmod +x "$build/watched"

# Only a crowd starts the pose threads.
G_SLICE=always-malloc TSAN_OPTIONS=ignore_noninstrumented_modules=1 \
    LD_PRELOAD=$build/tests/libglib_for_tsan.so "$build/tests/test_bench_h67" -p /h67/threads

# ThreadSanitizer's own memory would fail the tests that measure the daemon's, and the wrapper the
# one that lists the program's libraries.
[ $# -gt 0 ] || set -- tests/e2e -m "not toolchain and not memory" -k "not lone_copy"
ANIMBLEND=$build/watched /usr/bin/python3 -m pytest "$@"
