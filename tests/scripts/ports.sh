# The platforms beside this machine's own, and their tools. Sourced after setup.sh.

# Debian's packages for building each port, and for running it.
declare -A PORT_COMPILERS=(
    [clang]="clang"
    [windows-x86_64]="gcc-mingw-w64-x86-64-win32"
    [linux-arm64]="gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
    [wasm32]="clang lld llvm wasi-libc libclang-rt-14-dev-wasm32"
)
declare -A PORT_RUNNERS=([windows-x86_64]="wine wine64" [linux-arm64]="qemu-user")

need_debian_packages() {
    local missing=() package
    for package; do
        [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} = 0 ] || apt_install "${missing[@]}"
}

# A second cross file, to run the tests under Node. It is written here since meson before 1.3 cannot
# work out the path. Meson refuses a runner that is missing, and the console is built without one.
write_node_cross_file() {
    local text="[binaries]"
    if have node; then
        text+=$'\n'"exe_wrapper = ['node', '--no-warnings', '$PWD/bindings/cross/run_wasi.mjs']"
    fi
    mkdir -p .build
    [ "$(cat .build/node.ini 2>/dev/null)" = "$text" ] || echo "$text" >.build/node.ini
}

# configure_port PORT MESON_OPTION...; the folder is .build/PORT.
configure_port() {
    local port=$1 cross=(--cross-file "bindings/cross/$1.ini")
    shift
    need_debian_packages ${PORT_COMPILERS[$port]}
    if [ "$port" = clang ]; then
        CC=clang configure .build/clang -Ddetour=disabled "$@"
        return
    fi
    if [ "$port" != wasm32 ] && [ -n "${CROSS_OPTIMIZATION:-}" ]; then
        cross+=("-Doptimization=$CROSS_OPTIMIZATION")
    fi
    if [ "$port" = wasm32 ]; then
        write_node_cross_file
        cross+=(--cross-file .build/node.ini)
    fi
    [ ! -f ".build/$port/build.ninja" ] || cross=()
    configure ".build/$port" "${cross[@]}" "$@"
}
