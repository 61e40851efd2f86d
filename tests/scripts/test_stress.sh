#!/usr/bin/env bash
# test_stress.sh [--short]: limits, locales, races, a long life, and each allocation refused.
source "$(dirname "$0")/setup.sh"

export IS_SHORT=
case "$*" in
--short) IS_SHORT=1 ;;
"") ;;
*) die "the only argument is --short" ;;
esac

make_locales() {
    need_command localedef libc-bin
    [ -f /usr/share/i18n/locales/ps_AF ] || apt_install locales
    mkdir -p .build/locales
    for name in tr_TR ps_AF; do
        [ -d .build/locales/$name.UTF-8 ] || localedef -i $name -f UTF-8 .build/locales/$name.UTF-8
    done
}

need_meson
need_cmocka
configure .build/release -Dtests=enabled
build_command
ninja -C .build/release tests/sim/{locales,soak}
python3 -B -m tests.scripts.mutants --check

say "Input past the limits"
python3 -B -m unittest tests.limits.test_refusals

say "Other locales, and flushing to zero"
make_locales
LOCPATH=.build/locales .build/release/tests/sim/locales

say "The thread sanitizer"
configure .build/races -Dtests=enabled -Ddetour=disabled -Db_sanitize=thread -Db_lundef=false \
    -Doptimization=g -Dc_args=-g1
ninja -C .build/races tests/sim/races
# The sanitizer of gcc 12 cannot cope with all the places where newer kernels put a program.
in_place=(setarch -R)
"${in_place[@]}" true 2>/dev/null || in_place=(env)
TSAN_OPTIONS=halt_on_error=1 "${in_place[@]}" .build/races/tests/sim/races

say "A long life"
if [ "$IS_SHORT" ]; then
    SOAK_HOURS=2 .build/release/tests/sim/soak
else
    .build/release/tests/sim/soak
    say "Each allocation, however often it comes from one place"
    REFUSE_ALL=1 tests/scripts/test.sh sanitize --timeout-multiplier 0 out_of_memory
fi
