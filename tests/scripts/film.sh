#!/usr/bin/env bash
# Films the market for the top of the README.
source "$(dirname "$0")/setup.sh"

[ -n "${CHROMIUM:-}" ] || need_command chromium chromium
install_python_package video
crowdsim-video market-tear-gas --out docs/market.webp --from 26 --until 35.5 --speed 1.25 --fps 12 \
    --size 720x360 --at 9 0 --across 30 --bearing 335 --tilt 19 --turn 2
