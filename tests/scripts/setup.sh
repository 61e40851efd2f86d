# Finding or fetching tools, and configuring a build. The other scripts source this.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# With no cache, each process that imports pandas or SciPy spends seconds compiling them.
unset PYTHONDONTWRITEBYTECODE
export PYTHONPYCACHEPREFIX=$PWD/.build/pycache

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

# What installers print goes to stderr, since callers keep stdout as a script's result.
as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@" >&2
    elif have sudo; then
        sudo "$@" >&2
    else
        die "this needs root, and there is no sudo. Run it as root, then try again: $*"
    fi
}

# The lists of a new machine may be empty or stale, so a failure is worth one more try.
apt_install() {
    have apt-get || die "install your system's counterpart of Debian's $*, then try again"
    say "Installing $* with apt-get"
    local install=(env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends)
    install+=(-o DPkg::Lock::Timeout=300) # A new machine may be busy upgrading itself.
    as_root "${install[@]}" "$@" && return
    as_root apt-get update -q || say "Some package lists could not be updated"
    as_root "${install[@]}" "$@"
}

# need_command COMMAND DEBIAN_PACKAGE...
need_command() { have "$1" || apt_install "${@:2}"; }

use_venv() {
    if [ ! -x "$1/bin/pip" ]; then
        need_command python3 python3
        python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
        python3 -m venv "$1"
    fi
    export PATH="$PWD/$1/bin:$PATH"
}

need_python_packages() {
    use_venv .venv
    .venv/bin/pip install --quiet --disable-pip-version-check \
        --constraint tests/scripts/requirements.txt "$@"
}

has_meson() {
    have meson && have ninja &&
        meson --version | awk -F . '{exit !($1 > 0 || $2 >= 63)}'
}

need_meson() {
    has_meson && return
    export PATH="$PWD/.venv/bin:$PATH"
    has_meson && return
    say "Installing meson and ninja into .venv"
    need_python_packages meson ninja
}

wrap_value() { sed -n "s/^$1 = //p" subprojects/cmocka.wrap; }

# Meson would retry a dead address for half a minute, so the archive is fetched here, once.
download_cmocka() {
    local archive
    archive="subprojects/packagecache/$(wrap_value source_filename)"
    say "Fetching CMocka from $(wrap_value source_url)"
    mkdir -p subprojects/packagecache
    [ -f "$archive" ] || python3 -c '
import socket, sys, urllib.request
socket.setdefaulttimeout(10)
try:
    urllib.request.urlretrieve(sys.argv[1], sys.argv[2])
except OSError as error:
    sys.exit(f"The download failed: {error}")' "$(wrap_value source_url)" "$archive" &&
        meson subprojects download cmocka && return
    rm -f "$archive"
    return 1
}

install_cmocka() {
    if have apt-get; then
        apt_install libcmocka-dev pkg-config
    elif have dnf; then
        say "Installing libcmocka-devel with dnf"
        as_root dnf install -y libcmocka-devel pkgconf-pkg-config
    elif have pacman; then
        say "Installing cmocka with pacman"
        as_root pacman -S --needed --noconfirm cmocka pkgconf
    elif have brew; then
        say "Installing cmocka with Homebrew"
        brew install cmocka pkgconf
    else
        die "install CMocka and pkg-config, then try again"
    fi
}

need_cmocka() {
    pkg-config --exists cmocka 2>/dev/null ||
        [ -f "subprojects/$(wrap_value directory)/meson.build" ] ||
        download_cmocka || install_cmocka
}

need_detour() {
    echo '#include <recastnavigation/DetourCrowd.h>' |
        "${CXX:-c++}" -x c++ -fsyntax-only - 2>/dev/null || apt_install g++ librecast-dev
}

# configure FOLDER MESON_OPTION...; quiet unless it fails.
configure() {
    local folder=$1 log
    shift
    need_meson
    if [ -f "$folder/build.ninja" ]; then
        [ $# = 0 ] || log=$(meson configure "$folder" "$@" 2>&1) || die "$log"
    else
        say "Configuring $folder"
        log=$(meson setup "$folder" "$@" 2>&1) || die "$log"
    fi
}

# Sets CROWDSIM to its path.
build_command() {
    configure .build/release
    ninja -C .build/release examples/runner/crowdsim
    export CROWDSIM="$PWD/.build/release/examples/runner/crowdsim"
}

# The schema is written from what this prints, and Blueprints take their defaults from the library.
build_describer() {
    configure .build/release
    ninja -C .build/release --quiet tests/scripts/describe libraries
}

# install_python_package EXTRAS [PACKAGE...]: builds the wheel, sets WHEEL to its path, and
# installs it into .venv-python.
install_python_package() {
    use_venv .venv-python
    local pip=(pip --quiet --disable-pip-version-check)
    local pinned=(--no-compile --constraint tests/python/requirements.txt)
    say "Building the wheel, and installing it into .venv-python"
    "${pip[@]}" install "${pinned[@]}" meson-python ninja
    mkdir -p .build
    rm -rf .build/wheel
    "${pip[@]}" wheel --no-deps --no-build-isolation --config-settings build-dir=.build/python \
        --wheel-dir .build/wheel .
    WHEEL=$(echo "$PWD"/.build/wheel/*.whl)
    export WHEEL
    "${pip[@]}" install --no-deps --force-reinstall "$WHEEL"
    "${pip[@]}" install "${pinned[@]}" "$WHEEL${1:+[$1]}" "${@:2}" >/dev/null
}
