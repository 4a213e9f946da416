#!/usr/bin/env bash
# Makes $1/godot/godot, which runs the Godot 4 editor of Debian testing. Debian 12 has only Godot 3,
# and too old a C library for this one, so it is unpacked with its libraries. Nothing is installed.
# With $GODOT set, the tests use that editor instead.
set -euo pipefail
mkdir -p "$1/godot"
cd "$1/godot"
[[ -x godot || -n ${GODOT:-} ]] && exit 0

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
mkdir -p apt/lists/partial apt/archives/partial apt/none
touch apt/status
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
    "${mirror:?apt knows no Debian mirror: run apt-get update} testing main" >apt/sources.list
cat >apt/apt.conf <<END
Dir::Etc::SourceList "$PWD/apt/sources.list";
Dir::Etc::SourceParts "$PWD/apt/none";
Dir::State::Lists "$PWD/apt/lists";
Dir::State::status "$PWD/apt/status";
Dir::Cache "$PWD/apt";
Acquire::Languages "none";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
apt-get -c apt/apt.conf -qq update --error-on=any
apt-get -c apt/apt.conf -qq install --download-only --no-install-recommends godot
find apt/archives -name '*.deb' -print0 | xargs -0 -P "$(nproc)" -I{} dpkg-deb --extract {} root
rm -r apt

loader=$(find "$PWD"/root/usr/lib/*/ -maxdepth 1 -name 'ld-linux*' -print -quit)
libraries=$(dirname "$loader")
printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
    "$loader" "$libraries:$libraries/pulseaudio" "$PWD/root/usr/bin/godot" >godot
chmod +x godot
