#!/usr/bin/env bash
# figures.sh [PART...]: remakes the manual's pictures and experiments, but those of validate and bench.
source "$(dirname "$0")/browser.sh"

build_command
meson compile -C .build/release >/dev/null
install_python_package analysis,plots,import,video,gym networkx panda3d pytest
PYTHONPATH=.:tests/python python -B tests/python/figures "$@"
