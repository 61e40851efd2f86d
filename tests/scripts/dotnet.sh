# The .NET SDK, and building the C#. Sourced after setup.sh.

need_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    export MSBUILDDISABLENODEREUSE=1
    if have dotnet && dotnet --list-sdks | grep -q '^8\.'; then return; fi
    local folder="$PWD/.venv-dotnet"
    if [ ! -x "$folder/lib/dotnet/dotnet" ]; then
        have micromamba || die "install the .NET 8 SDK, or micromamba to fetch it from conda-forge"
        say "Installing the .NET 8 SDK into .venv-dotnet"
        micromamba create --quiet --yes --prefix "$folder" --channel conda-forge dotnet-sdk=8
    fi
    export DOTNET_ROOT="$folder/lib/dotnet" PATH="$folder/lib/dotnet:$PATH"
}

# All of it, with the analysers on and warnings as errors.
build_csharp() {
    # The project copies the library through a link, which meson makes before there is a library.
    if [ -L .build/release/lib/libcrowdsim.so ]; then
        need_meson
        ninja -C .build/release --quiet libraries
    fi
    dotnet build tests/dotnet/suite --configuration Release --verbosity quiet \
        "-p:DirectoryBuildPropsPath=$PWD/tests/dotnet/strict.props"
}
