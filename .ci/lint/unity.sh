#!/bin/bash
# Compiles the Unity package as Unity 2021 does (Roslyn, C# 9, .NET Standard 2.1) with Microsoft's
# analysers and every warning an error, and checks its formatting.
set -euo pipefail
work=$1/unity-lint
if [ ! -d "$work/env" ]; then
    micromamba create -q -y -p "$work/env" -c conda-forge dotnet-sdk=9.0.203 >/dev/null
fi
export DOTNET_ROOT=$work/env/lib/dotnet DOTNET_CLI_HOME=$work DOTNET_NOLOGO=1
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
sdk=$DOTNET_ROOT/sdk/9.0.203
analysers=$sdk/Sdks/Microsoft.NET.Sdk/analyzers
package=src/clients/unity

compile() {
    "$DOTNET_ROOT/dotnet" "$sdk/Roslyn/bincore/csc.dll" -nologo -target:library -langversion:9 \
        -warn:9 -warnaserror -lib:"$work" \
        -r:"$DOTNET_ROOT/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll" "$@"
}

# CA1051 forbids public fields, which are how a Unity component has settings. CA1001 wants it to be
# IDisposable, whereas Unity calls OnDisable. CA1016 wants an assembly version, which Unity gives.
analyse() {
    compile -analyzer:"$analysers/Microsoft.CodeAnalysis.NetAnalyzers.dll" \
        -analyzer:"$analysers/Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll" \
        -analyzerconfig:"$analysers/build/config/analysislevel_9_recommended.globalconfig" \
        -nowarn:CA1051,CA1001,CA1016 "$@"
}

compile -out:"$work/UnityEngine.dll" tests/engines/unity/Stubs/*.cs
analyse -out:"$work/Animblend.Core.dll" "$package"/Core/*.cs "$package"/Core/*/*.cs
analyse -out:"$work/Animblend.Unity.dll" -r:Animblend.Core.dll,UnityEngine.dll "$package"/Runtime/*.cs
analyse -out:"$work/Samples.dll" -r:Animblend.Core.dll,Animblend.Unity.dll,UnityEngine.dll \
    "$package"/Samples~/*/*.cs
"$DOTNET_ROOT/dotnet" format whitespace "$package" --folder --verify-no-changes
if grep -rnE --include='*.cs' '.{121}' "$package"; then
    echo "These lines are longer than 120 characters." >&2
    exit 1
fi
