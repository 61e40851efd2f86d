#!/usr/bin/env bash
# Which lines of lib/ the C tests run.
source "$(dirname "$0")/setup.sh"

least_percent=90
build=.build/coverage

need_meson
need_cmocka
need_command gcov gcc
[ -x .venv/bin/gcovr ] || need_python_packages gcovr
# Atomic counters would be several times slower, and a lost count does not uncover a line.
configure $build -Dtests=enabled -Ddetour=disabled -Db_coverage=true \
    -Doptimization=g -Dc_args=-fprofile-update=single
find $build -name '*.gcda' -delete
meson test -C $build --print-errorlogs --timeout-multiplier 10 \
    --no-suite scripts --no-suite runner --no-suite bench --no-suite dis

say "Writing $build/report/index.html"
mkdir -p $build/report
.venv/bin/gcovr --root . --filter lib/ $build/lib --merge-mode-functions merge-use-line-min \
    --gcov-ignore-parse-errors all --txt $build/report/lines.txt \
    --html-details $build/report/index.html --print-summary --fail-under-line $least_percent
