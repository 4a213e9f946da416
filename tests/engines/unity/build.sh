#!/usr/bin/env bash
# Compiles the Unity package, the stand-in for Unity and the test program into the folder $1.
# The core is built with no reference to the stand-in, as its assembly definition demands.
set -euo pipefail
out=$1
here=$(dirname "$0")
package=$here/../../../src/clients/unity

compile() {
    mcs -langversion:7.2 -warn:4 -warnaserror -debug -optimize -lib:"$out" -r:System.Numerics "$@"
}

compile -target:library -out:"$out/Animblend.Core.dll" "$package"/Core/*.cs "$package"/Core/*/*.cs
compile -target:library -out:"$out/UnityEngine.dll" "$here"/Stubs/*.cs
compile -target:library -out:"$out/Animblend.Unity.dll" -r:Animblend.Core,UnityEngine \
    "$package"/Runtime/*.cs
compile -out:"$out/Animblend.Tests.exe" \
    -r:Animblend.Core,Animblend.Unity,UnityEngine,System.Web.Extensions \
    "$here"/*.cs "$package"/Samples~/*/*.cs
