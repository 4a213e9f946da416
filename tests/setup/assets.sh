#!/usr/bin/env bash
# Puts the Khronos glTF validator in $1/gltf-validator, for tests only.
set -euo pipefail
folder=$1/gltf-validator
[ -f "$folder/index.js" ] && exit 0
mkdir -p "$folder"
cd "$folder"
archive=$(npm pack --silent --ignore-scripts gltf-validator@2.0.0-dev.3.10)
tar -xzf "$archive" --strip-components=1
rm "$archive"
