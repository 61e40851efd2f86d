#!/usr/bin/env bash
# Compares the headers and the binary interface with those of each release.
source "$(dirname "$0")/setup.sh"

need_command abidiff abigail-tools
need_python_packages pycparser
python -B -m unittest tests.releases.test_abi
