#!/usr/bin/env bash
# test_python.sh [ARGUMENTS OF pytest]
source "$(dirname "$0")/setup.sh"

need_detour
build_command
build_describer
ninja -C .build/release --quiet examples/dis/crowdsim-dis examples/bake/crowdsim-bake
install_python_package analysis,plots,cluster,import,video,gym build hypothesis ipykernel jsonschema nbclient \
    networkx panda3d pedpy pycparser pytest pytest-xdist
python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile "$@"
