# shellcheck shell=bash
# Installs what is missing on Debian 12, as root or through sudo. Sourced by the other scripts.

# A PACKAGE:COMMAND is not missing if that command is on the PATH, wherever it came from.
# shellcheck disable=SC2034
BUILD_PACKAGES=(
    gcc:cc libc6-dev make:make cmake:cmake pkgconf:pkg-config
    libglib2.0-dev libjson-glib-dev libsoup-3.0-dev libxml2-dev liblo-dev
    thrift-compiler libthrift-c-glib-dev libassimp-dev
    libsndfile1-dev libsamplerate0-dev libsystemd-dev libyaml-dev zlib1g-dev libxxhash-dev
    npm:npm ca-certificates
)

is_installed() {
    if [[ $1 == *:* ]]; then
        command -v "${1#*:}" >/dev/null
    else
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
    fi
}

install_missing() {
    local missing=() as_root=() package
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here, so these are taken to be installed: ${*%%:*}" >&2
        return
    fi
    for package in "$@"; do
        is_installed "$package" || missing+=("${package%%:*}")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Without root or sudo, these cannot be installed: ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}
