#!/usr/bin/env bash
# mutants.sh [WORD...]
source "$(dirname "$0")/setup.sh"

need_meson
need_cmocka
python3 -B -m tests.scripts.mutants "$@"
