#!/usr/bin/env bash
# bench.sh [--short | --docs] [--long] [PART...], or bench.sh inputs; readies the contenders for tests/bench.
source "$(dirname "$0")/setup.sh"

# By default a folder of its own, for meson remembers having looked for Detour in vain.
export BENCH_BUILD=${BENCH_BUILD:-.build/bench}
BUILT=$BENCH_BUILD/tests/bench

install_peers() {
    use_venv .venv-bench
    local install=(pip install --quiet --disable-pip-version-check --no-compile)
    install+=(--constraint tests/bench/requirements.txt)
    "${install[@]}" --no-warn-conflicts deprecated matplotlib numpy scipy shapely
    # What else these two ask for is for their viewers, and takes over a gigabyte.
    for peer in jupedsim pyrvo; do
        "${install[@]}" --no-deps "$peer" || say "$peer could not be installed; the report will say so"
    done
}

build_peer() {
    "${CXX:-c++}" -O3 -DNDEBUG -flto -fno-math-errno -fno-semantic-interposition -fPIC -shared "$@"
}

# The wheel carries RVO2's sources, which run twice as fast when built as one program.
rebuild_rvo2() {
    local sources=(.venv-bench/lib/python*/site-packages/pyrvo/src/*.cc)
    [ "${sources[0]}" -nt "$BUILT/rvo2.so" ] || return 0
    echo '#define RVO_EXPORT __attribute__((visibility("default")))' >"$BUILT/Export.h"
    build_peer -fvisibility=hidden -Wl,-soname,libRVO.so.0 "-I$BUILT" "${sources[@]}" \
        -o "$BUILT/rvo2.so"
}

# Likewise from the sources that Debian keeps beside its package.
rebuild_detour() {
    [ tests/bench/detour.cpp -nt "$BUILT/$BENCH_DETOUR" ] || return 0
    local folder=$BUILT/recast package release
    package=$(apt-get download --print-uris librecast-dev | cut -d "'" -f 2)
    release=$(dpkg-query -W -f '${source:Package}_${source:Upstream-Version}' librecast-dev)
    rm -rf "$folder"
    mkdir -p "$folder"
    /usr/lib/apt/apt-helper -qq download-file "${package%/*}/$release.orig.tar.gz" "$folder/all.tgz" >&2 &&
        tar -xf "$folder/all.tgz" -C "$folder" --strip-components=1 &&
        build_peer -w -I/usr/include/recastnavigation tests/bench/detour.cpp \
            "$folder"/Detour{,Crowd}/Source/*.cpp -Wl,-Bsymbolic -o "$BUILT/$BENCH_DETOUR"
}

# The part "inputs" times the command, and needs no contender.
time_inputs() {
    build_command >&2
    python3 -B -m tests.limits.bench "$@"
}

if [ "$*" = inputs ]; then
    time_inputs
    exit
fi

need_detour
configure "$BENCH_BUILD" -Ddetour=enabled
ninja -C "$BENCH_BUILD" tests/bench/{bench,detour.so} libraries >&2
strip -o "$BUILT/stripped.so" "$BENCH_BUILD/lib/libcrowdsim.so"
install_peers
rebuild_rvo2 || say "RVO2 could not be rebuilt"
# The short form judges no times, so Debian's own build will do.
export BENCH_DETOUR=detour.so
if [[ " $* " != *" --short "* ]]; then
    BENCH_DETOUR=detour-rebuilt.so
    rebuild_detour || say "DetourCrowd could not be rebuilt"
fi
python -B -m unittest --quiet tests.bench.test_judging
# Idle threads, of NumPy or of a peer, would count as that peer's CPU time.
OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 python -B -m tests.bench "$@"
case "$*" in "" | --short) time_inputs "$@" ;; esac
