# shellcheck shell=bash
# Packs the zip. Sourced by build.sh.

# copy_with_libraries FOLDER FILE... also copies every DLL that they need and Windows lacks.
copy_with_libraries() {
    local folder=$1 file library
    shift
    for file in "$@"; do
        [[ ! -e $folder/${file##*/} ]] || continue
        cp "$file" "$folder"
        for library in $("$HOST-objdump" -p "$file" | sed -n 's/^\tDLL Name: //p'); do
            library=$PREFIX/bin/${library,,}
            if [[ -e $library && $library != */api-ms-* && $library != */ucrtbase.dll ]]; then
                copy_with_libraries "$folder" "$library"
            fi
        done
    done
}

# copy_licences FOLDER BUILD
copy_licences() {
    local package
    cp -r "$PREFIX/licences" "$1"
    cp /usr/share/common-licenses/{Apache-2.0,GPL-3,LGPL-2,LGPL-2.1} "$1" # which those refer to
    # What is linked in statically; and PCRE2, whose licence conda-forge only points to.
    for package in mingw-w64-common gcc-mingw-w64-base libstb-dev libutfcpp-dev libpcre2-8-0; do
        cp "/usr/share/doc/$package/copyright" "$1/$package.txt"
    done
    cp "$2/generated/web/three/LICENSE" "$1/three.js.txt"
    cp "$ROOT/src/speech/model/NOTICE" "$1/lips-model.txt"
}

# The manual's links expect these where they lie among the sources.
copy_manual_and_data() {
    local folder=$1
    (cd "$ROOT" && cp -r --parents README.md LICENSE docs config/{demo,examples,schema,tables} \
        thrift/greta.thrift include/animblend/client.h tests/wire/{vectors.json,make_vectors.py} \
        "$folder")
    mkdir "$folder/clients"
    cp -r "$ROOT"/src/clients/{godot,python,unity} "$folder/clients"
    cp -r "$ROOT/src/clients/web/page/stream" "$folder/clients/javascript"
    cp "$ROOT/config/install/package.json" "$folder/clients/javascript"
    cp "$2/generated/mannequin.glb" "$folder"
    sed 's/$/\r/' "$HERE/start-here.txt" >"$folder/Start here.txt"
}

# pack BUILD prints the zip's path.
pack() {
    local build=$1 name folder
    name=animblend-$(sed -n 's/^CMAKE_PROJECT_VERSION:.*=//p' "$build/CMakeCache.txt")-windows-x64
    folder=$WORK/$name
    rm -rf "$folder" "$WORK"/animblend-*.zip
    mkdir "$folder"
    # assimp is loaded by name, and GLib starts other programs through its helpers.
    copy_with_libraries "$folder" "$build"/{animblend.exe,libanimblend-client.dll} \
        "$PREFIX"/bin/{libassimp-*.dll,gspawn-win64-helper*.exe}
    "$HOST-strip" "$folder"/{animblend.exe,libanimblend-client.dll,libassimp-*.dll}
    copy_licences "$folder/licences" "$build"
    copy_manual_and_data "$folder" "$build"
    (cd "$WORK" && zip -qr -X "$name.zip" "$name" -x '*/__pycache__/*')
    rm -r "$folder"
    echo "$WORK/$name.zip"
}
