#!/usr/bin/env bash
# The Unreal plugin, against declarations of the engine's API.
source "$(dirname "$0")/setup.sh"
source tests/scripts/unreal.sh

need_command c++ g++
pkg-config --exists cmocka 2>/dev/null || install_cmocka
configure .build/release
ninja -C .build/release --quiet lib/libcrowdsim.a
write_unreal_headers

# Unreal compiles a module's files both apart and joined into one.
c++ "${UNREAL_FLAGS[@]}" -fsyntax-only "$UNREAL_MODULE"/Private/{,Generated/}*.cpp
printf '#include "%s"\n' "$PWD/$UNREAL_MODULE"/Private/{,Generated/}*.cpp test_plugin.cpp |
    c++ "${UNREAL_FLAGS[@]}" -g -fsanitize=address,undefined -fno-sanitize-recover=all \
        -o .build/unreal/test_plugin -x c++ - -x none .build/release/lib/libcrowdsim.a \
        $(pkg-config --cflags --libs cmocka) -pthread
.build/unreal/test_plugin
