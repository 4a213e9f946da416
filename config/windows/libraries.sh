# shellcheck shell=bash
# Fetches and builds the libraries of the Windows program, into $PREFIX. Sourced by build.sh.

CONDA_PACKAGES=(
    libglib=2.88.3 libffi=3.7.0 pcre2=10.47 libintl=0.22.5 libiconv=1.18 bzip2=1.0.8
    libxml2=2.13.9 yaml=0.2.5 zlib=1.3.2 libsqlite=3.53.4 vc14_runtime=14.51.36247
)

# Source package, Debian release and upstream version, in the order of building. Debian's own
# revision may move, since it only adds fixes and the archive keeps no other.
DEBIAN_SOURCES=(
    "thrift bookworm 0.17.0"
    "liblo trixie 0.32"
    "xxhash bookworm 0.8.1"
    "json-glib trixie 1.10.6"
    "nghttp2 bookworm 1.52.0"
    "libpsl bookworm 0.21.2"
    "libsoup3 bookworm 3.2.3"
    "libsamplerate bookworm 0.2.2"
    "libogg bookworm 1.3.5"
    "libvorbis bookworm 1.3.7"
    "flac bookworm 1.4.2"
    "opus bookworm 1.3.1"
    "mpg123 trixie 1.32.10"
    "lame bookworm 3.100"
    "libsndfile bookworm 1.2.0"
    "assimp bookworm 5.2.5"
)

# describe NAME VERSION LIBS [REQUIRES [CFLAGS]] writes a file for pkg-config.
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: $2" "Libs: -L$PREFIX/lib $3" \
        "Requires: ${4:-}" "Cflags: -I$PREFIX/include ${5:-}" >"$PKG_CONFIG_LIBDIR/$1.pc"
}

# --- conda-forge's builds ---

write_glibconfig() {
    local minor micro
    IFS=. read -r _ minor micro <<<"$1"
    sed -f "$HERE/glibconfig.sed" -e "s/\(GLIB_MINOR_VERSION\) .*/\1 $minor/" \
        -e "s/\(GLIB_MICRO_VERSION\) .*/\1 $micro/" \
        "/usr/lib/$(dpkg-architecture -qDEB_BUILD_MULTIARCH)/glib-2.0/include/glibconfig.h" \
        >"$PREFIX/include/glib-2.0/glibconfig.h"
}

describe_glib() {
    local version=${CONDA_PACKAGES[0]#*=} name tool
    write_glibconfig "$version"
    describe glib-2.0 "$version" -lglib-2.0 "" "-I$PREFIX/include/glib-2.0"
    for name in gobject gmodule gmodule-no-export; do
        describe $name-2.0 "$version" -l${name%%-*}-2.0 glib-2.0
    done
    describe gio-2.0 "$version" -lgio-2.0 gobject-2.0 "-I$PREFIX/include/gio-win32-2.0"
    for tool in glib-mkenums glib-genmarshal glib-compile-resources; do
        sed -i "1i ${tool//-/_}=$(command -v $tool)" "$PKG_CONFIG_LIBDIR"/{glib,gio}-2.0.pc
    done
}

keep_conda_licences() {
    local package record unpacked
    mkdir "$PREFIX/licences"
    for package in "${CONDA_PACKAGES[@]}"; do
        record=$(echo "$WORK/libraries/conda-meta/${package/=/-}"-*.json)
        unpacked=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")
        {
            echo "${package/=/ }, as built by conda-forge, whose recipe names its source."
            grep '"license":' "$record"
            find "$unpacked/info" -type f -path '*/licenses/*' ! -name '*.RTF' ! -name '*.DOCX' \
                -exec cat {} +
        } >"$PREFIX/licences/${package%=*}.txt"
    done
}

fetch_conda_packages() {
    rm -rf "$WORK/libraries"
    micromamba create --yes --quiet --prefix "$WORK/libraries" --platform win-64 \
        --override-channels --channel conda-forge "${CONDA_PACKAGES[@]}"
    keep_conda_licences
    describe_glib
    cp "$HERE/libintl.h" "$PREFIX/include"
    describe yaml-0.1 0.2.5 -lyaml
    # GCC always asks for -lmsvcrt, and finds this first.
    ln -s "/usr/$HOST/lib/libucrt.a" "$PREFIX/lib/libmsvcrt.a"
}

# --- Debian's sources ---

# apt-get with a source list of its own, so that the machine's stays as it is.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$WORK/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$WORK/apt/lists" -o Dir::Cache="$WORK/apt" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

list_debian_sources() {
    local mirror release keys=/usr/share/keyrings/debian-archive-keyring.gpg
    # shellcheck disable=SC2016 # apt's variable
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
        "Release: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sed -n 1p)
    mkdir -p "$WORK/apt/lists/partial"
    for release in bookworm trixie; do
        echo "deb-src [signed-by=$keys] ${mirror:?apt knows no Debian mirror} $release main"
    done >"$WORK/apt/sources.list"
    private_apt update
}

# Unpacks a package into source/, with Debian's patches. apt checks its signature.
fetch_source() {
    local name=$1 release=$2 version=$3 found
    private_apt source --download-only --only-source "$name/$release"
    dpkg-source --no-check --extract ./*.dsc source
    found=$(dpkg-parsechangelog --file source/debian/changelog --show-field Version)
    if [[ $found != "$version"[-+~]* ]]; then
        echo "Debian $release has $name $found, where $version is pinned" >&2
        return 1
    fi
    { echo "$name $found, built from the source package of Debian $release." && echo &&
        cat source/debian/copyright; } >"$PREFIX/licences/$name.txt"
}

# with_cmake FOLDER [OPTION]...
with_cmake() {
    cmake -S "$@" -B build -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -DBUILD_TESTING=OFF
    cmake --build build --target install
}

with_meson() {
    printf '%s\n' "[binaries]" "c = '$HOST-gcc-win32'" "ar = '$HOST-ar'" \
        "windres = '$HOST-windres'" "pkgconfig = 'pkg-config'" "[host_machine]" \
        "system = 'windows'" "cpu_family = 'x86_64'" "cpu = 'x86_64'" "endian = 'little'" >cross.ini
    meson setup build source --cross-file cross.ini --prefix "$PREFIX" --libdir lib \
        --wrap-mode nofallback --auto-features disabled -Ddebug=false -Doptimization=2 "$@"
    ninja -C build install
}

# Those under the LGPL are DLLs, so that a user can replace them.

build_thrift() {
    with_cmake "$HERE/plain" -DLIBRARY=thrift -DSOURCE="$PWD/source"
    describe thrift_c_glib "$1" -lthrift gobject-2.0
}

build_liblo() {
    with_cmake source/cmake -DWITH_{TOOLS,TESTS,EXAMPLES,CPP_TESTS}=OFF -DTHREADING=OFF
    describe liblo "$1" -llo
}

build_xxhash() {
    with_cmake source/cmake_unofficial -DBUILD_SHARED_LIBS=OFF -DXXHASH_BUILD_XXHSUM=OFF
}

build_json-glib() {
    sed -i '/meson_version:/d' source/meson.build # Debian 12's is enough for the library itself
    with_meson -Dtests=false -Dconformance=false
}

build_nghttp2() {
    with_cmake source -DENABLE_LIB_ONLY=ON -DENABLE_DOC=OFF
}

# libsoup needs it only for a client's cookies.
build_libpsl() {
    echo com >source/list/public_suffix_list.dat # Debian has taken the list out
    sed -i "/subdir('\(tools\|tests\|fuzz\)')/d" source/meson.build
    with_meson -Druntime=no -Dbuiltin=false
}

build_libsoup3() {
    with_meson -Dtests=false -Dtls_check=false
}

build_libsamplerate() {
    with_cmake source -DLIBSAMPLERATE_EXAMPLES=OFF
}

build_libogg() {
    with_cmake source -DINSTALL_DOCS=OFF
}

build_libvorbis() {
    with_cmake source
}

build_flac() {
    with_cmake source -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF -DINSTALL_MANPAGES=OFF \
        -DWITH_{ASM,STACK_PROTECTOR,FORTIFY_SOURCE}=OFF
}

build_opus() {
    touch source/opus_buildtype.cmake # which this release forgot
    with_cmake source -DOPUS_STACK_PROTECTOR=OFF
}

build_mpg123() {
    with_cmake source/ports/cmake -DBUILD_SHARED_LIBS=ON -DBUILD_LIBOUT123=OFF
}

# libsndfile reads MP3 only if it can also write it.
build_lame() {
    cd source || return
    sed -i '/^hip_\|^lame_decode\|^lame_init_old/d' include/libmp3lame.sym # which are left out
    CC=$HOST-gcc-win32 CFLAGS="$CFLAGS -O2" ./configure --host "$HOST" --prefix "$PREFIX" \
        --disable-{frontend,decoder,gtktest,static}
    make -j "$(nproc)" install
}

build_libsndfile() {
    with_cmake source -DBUILD_SHARED_LIBS=ON -DBUILD_{PROGRAMS,EXAMPLES}=OFF -DENABLE_CPACK=OFF \
        -DINSTALL_MANPAGES=OFF -DCMAKE_C_FLAGS="$CFLAGS -DFLAC__NO_DLL"
    # It would rather lose a format than fail.
    grep -q 'HAVE_EXTERNAL_XIPH_LIBS 1' build/src/config.h
    grep -q 'HAVE_MPEG 1' build/src/config.h
}

build_assimp() {
    with_cmake "$HERE/plain" -DLIBRARY=assimp -DSOURCE="$PWD/source" -DVERSION="$1"
    describe assimp "$1" ""
}

# build_library NAME RELEASE VERSION
build_library() {
    [[ -d $WORK/apt ]] || list_debian_sources
    rm -rf "$WORK/scratch"
    mkdir "$WORK/scratch"
    cd "$WORK/scratch" || return
    fetch_source "$@"
    "build_$1" "$3"
    rm -rf "$WORK/scratch"
}

# once NAME COMMAND... runs the command unless it has succeeded before, and shows its output only
# if it fails. Its marks are among the libraries, so that new conda packages redo everything.
once() {
    local mark=$WORK/libraries/$1.done log=$WORK/$1.log
    shift
    local recipe="$* ${CONDA_PACKAGES[*]}"
    [[ -f $mark && $(<"$mark") == "$recipe" ]] && return
    echo "${*//_/ }" >&2
    (
        trap 'tail -n 40 "$log" >&3; echo "See $log" >&3' ERR
        set -E
        "$@"
    ) 3>&2 &>"$log"
    echo "$recipe" >"$mark"
    rm "$log"
}

build_libraries() {
    local row name release version
    once conda fetch_conda_packages
    for row in "${DEBIAN_SOURCES[@]}"; do
        read -r name release version <<<"$row"
        once "$name" build_library "$name" "$release" "$version"
    done
}
