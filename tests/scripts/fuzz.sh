#!/usr/bin/env bash
# fuzz.sh [--short] [TARGET...] [-FLAG_OF_LIBFUZZER...]; with no target, all of them.
source "$(dirname "$0")/setup.sh"

SECONDS_EACH=600
# Each target, and the new inputs that --short gives it beyond its seeds.
ALL=(calls:10 scenario:100 snapshot:100 recording:500 geojson:1000 wkt:2000 dis:100 mapping:1000
    obj:50 csv:5000 json:50000)

is_short=false
targets=()
flags=()
for argument in "$@"; do
    case $argument in
    --short) is_short=true ;;
    -*) flags+=("$argument") ;;
    *)
        [[ " ${ALL[*]%:*} " = *" $argument "* ]] || die "no target $argument; there are: ${ALL[*]%:*}"
        targets+=("$argument")
        ;;
    esac
done
[ ${#targets[@]} != 0 ] || targets=("${ALL[@]%:*}")

# Optimising takes longer than it would save in a short run.
BUILD=.build/fuzz optimization=1
if $is_short; then BUILD=.build/fuzz-short optimization=0; fi

build() {
    need_command clang-14 clang-14
    need_command llvm-symbolizer-14 llvm-14
    need_command node nodejs
    compgen -G "$(clang-14 -print-runtime-dir)/libclang_rt.fuzzer*" >/dev/null ||
        apt_install libclang-rt-14-dev
    need_meson
    need_cmocka
    build_command >/dev/null # which writes some of the seeds
    # Tracing comparisons would slow the tick several times over, and the dictionaries have the words.
    local compile=(-fsanitize=float-cast-overflow,fuzzer-no-link
        -fno-sanitize-coverage=trace-cmp,stack-depth -fno-sanitize-recover=all -gline-tables-only
        -DCROWD_FENCE_ARENAS)
    CC="$(have ccache && echo "ccache ")clang-14" configure $BUILD -Dtests=enabled -Ddetour=disabled \
        -Db_sanitize=address,undefined -Db_lundef=false -Ddebug=false -Doptimization=$optimization \
        "-Dc_args=${compile[*]}" -Dc_link_args=-fsanitize=float-cast-overflow
    local programs=() target
    for target in "${targets[@]}"; do
        [ "$target" = recording ] || programs+=("tests/fuzz/$target")
    done
    say "Building $BUILD"
    [ ${#programs[@]} = 0 ] || ninja -C $BUILD --quiet "${programs[@]}"
}

short_runs() { printf '%s\n' "${ALL[@]}" | sed -n "s/^$1://p"; }

# A long run goes on from the corpus of the last. A short one starts from the seeds alone.
fuzz() {
    local folder=$BUILD/work/$1 program=("$BUILD/tests/fuzz/$1")
    local length=(-max_total_time=$SECONDS_EACH) edges accepted
    [ "$1" != recording ] || program=(node tests/fuzz/recording.mjs)
    rm -rf "$folder/seeds"
    python3 -B tests/fuzz/seeds.py "$1" "$folder"
    if $is_short; then
        rm -rf "$folder/corpus"
        length=(-seed=1 -reload=0 "-runs=$(($(short_runs "$1") + $(ls "$folder/seeds" | wc -l)))")
    fi
    mkdir -p "$folder/corpus"
    if ! "${program[@]}" "-dict=$folder/dictionary" "-artifact_prefix=$folder/" -timeout=60 \
        -malloc_limit_mb=256 "${length[@]}" "${flags[@]}" "$folder/corpus" "$folder/seeds" \
        2>"$folder/log" >&2; then
        tail -n 80 "$folder/log" >&2
        die "$1 found a fault; to see it again, give the file named above to ${program[*]}"
    fi
    edges=$(sed -n 's/.*DONE *cov: \([0-9]*\).*/, \1 edges/p' "$folder/log")
    accepted=$(sed -n 's/^Accepted //p' "$folder/log")
    ((accepted)) || die "$1 refused every input, so its seeds or its harness must be out of date"
    say "$1: $(sed -n 's/^Done //p' "$folder/log"), $accepted accepted$edges"
}

build
export CMOCKA_TEST_ABORT=1 UBSAN_OPTIONS=print_stacktrace=1
export ASAN_SYMBOLIZER_PATH=$(command -v llvm-symbolizer-14) ASAN_OPTIONS=handle_abort=1

# One at a time on each processor. All of them run, even after one has failed. Over so long a run
# the shell forgets how its jobs ended, so each leaves a mark.
processors=$(getconf _NPROCESSORS_ONLN)
rm -rf $BUILD/passed
mkdir $BUILD/passed
for target in "${targets[@]}"; do
    while (($(jobs -pr | wc -l) >= processors)); do sleep 0.1; done
    (
        fuzz "$target"
        touch "$BUILD/passed/$target"
    ) &
done
wait
failures=()
for target in "${targets[@]}"; do
    [ -f "$BUILD/passed/$target" ] || failures+=("$target")
done
[ ${#failures[@]} = 0 ] || die "these targets failed: ${failures[*]}"
say "No faults"
