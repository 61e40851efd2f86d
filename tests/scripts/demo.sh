#!/usr/bin/env bash
# Runs the market scenario and writes its replay.
source "$(dirname "$0")/setup.sh"

build_command
ninja -C .build/release --quiet libraries
page="$PWD/.build/market-tear-gas.html"
"$CROWDSIM" run market-tear-gas --html "$page"
printf '\nOpen this page to watch it: %s\nThe command is %s\n' "$page" "$CROWDSIM"
