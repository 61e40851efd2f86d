#!/usr/bin/env bash
# lint.sh check|format [FILE...]; with no files, the whole project. Every check runs, even after
# one has failed.
source "$(dirname "$0")/setup.sh"
source tests/scripts/dotnet.sh
source tests/scripts/unreal.sh

# Each release of these formats or judges a little differently, so all are pinned.
CLANG_FORMAT=clang-format-14
CLANG_TIDY=clang-tidy-14
CLANG_QUERY=clang-query-14
WEB_TOOLS=(biome=2.4.10 typescript=5.9.3)

BUILD=${LINT_BUILD:-.build/lint}

mode=$1
shift
is_whole_project=$(($# == 0))
files=${*:-$(git ls-files --cached --others --exclude-standard)}
failures=()

files_like() {
    for file in $files; do
        if [[ -f $file && $file =~ \.($1)$ ]]; then echo "$file"; fi
    done
}

run() {
    say "$1"
    "${@:2}" || failures+=("$1")
}

need_web_tools() {
    local folder="$PWD/.venv-web"
    if [ "$(cat "$folder/versions" 2>/dev/null)" != "${WEB_TOOLS[*]}" ]; then
        have micromamba || die "biome and tsc come from conda-forge; install micromamba first"
        say "Installing ${WEB_TOOLS[*]} into .venv-web"
        micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "${WEB_TOOLS[@]}"
        echo "${WEB_TOOLS[*]}" >"$folder/versions"
    fi
    export PATH="$folder/bin:$PATH" CONDA_PREFIX="$folder"
}

# tidy FILES HOW_THEY_COMPILE...
tidy() {
    printf '%s\n' $1 | xargs -I {} -P "$(getconf _NPROCESSORS_ONLN)" \
        nice "$CLANG_TIDY" --quiet {} "${@:2}" 2>&1 | sed '/^[0-9]* warnings* generated/d'
}

# Given several commands for a file, clang-tidy 14 runs each, and misjudges va_list after the first.
# Only the kernels are different code each time. The prelude is left out, since checks go by names
# and pass over what comes from a macro.
list_each_file_once() {
    mkdir -p "$BUILD/once"
    python3 -c '
import json, sys
commands = reversed(json.load(sys.stdin))
once = {each["output" if "/kernels/" in each["file"] else "file"]: each for each in commands}
for each in once.values():
    each["command"] = each["command"].replace(" -include base/prelude.h", "")
json.dump(list(once.values()), sys.stdout)' \
        <"$BUILD/compile_commands.json" >"$BUILD/once/compile_commands.json"
}

check_order_of_rolls() {
    local found
    found=$("$CLANG_QUERY" -p "$BUILD/once" -f tests/scripts/unordered_rolls.query "$@") || return
    ! grep -A 1 '"root" binds here' <<<"$found"
}

check_c() {
    run clang-format "$CLANG_FORMAT" --dry-run --Werror "$@"
    need_command "$CLANG_TIDY" "$CLANG_TIDY"
    need_command "$CLANG_QUERY" clang-tools-14
    need_meson
    need_cmocka
    need_detour
    configure "$BUILD" -Dtests=enabled -Ddetour=enabled -Dwerror=true
    ninja -C "$BUILD" build.ninja >/dev/null
    if ((is_whole_project)); then
        run "compiler warnings" ninja -C "$BUILD" -k 0 --quiet \
            all meson-test-prereq tests/bench/bench
    fi
    # Headers are checked through the files that include them.
    local sources library unreal
    sources=$(files_like 'c|cpp' | sed '/_windows\.c$/d; \|/unreal/|d') # test-ports compiles the first
    unreal=$(files_like cpp | sed '\|/unreal/|!d; \|/Generated/|d')
    list_each_file_once
    [ -z "$sources" ] || run clang-tidy tidy "$sources" -p "$BUILD/once"
    library=$(sed '\|^lib/|!d' <<<"$sources")
    [ -z "$library" ] || run "two dice rolls in one expression" check_order_of_rolls $library
    write_unreal_headers
    [ -z "$unreal" ] || run "clang-tidy, Unreal" tidy "$unreal" -- "${UNREAL_FLAGS[@]}"
}

format_c() { run clang-format "$CLANG_FORMAT" -i "$@"; }

check_python() {
    run "ruff format" ruff format --check "$@"
    run ruff ruff check "$@"
    # The libraries of these two suites are too large to install for this.
    local typed
    typed=$(printf '%s\n' "$@" | sed '\|^tests/validation/|d; \|^tests/python/|d; /ipynb$/d')
    [ -z "$typed" ] || run mypy mypy $typed
}

format_python() {
    run "ruff imports" ruff check --select I --fix "$@"
    run "ruff format" ruff format "$@"
}

check_web() {
    run biome biome check --error-on-warnings "$@"
    run tsc tsc --project tests/scripts/tsconfig.json
}

format_web() { run biome biome check --linter-enabled=false --write "$@"; }

# Never the whole checkout: dotnet searches all of a folder, and Wine links .build to the root.
dotnet_format() {
    local paths folder
    paths=$(realpath --relative-to=. $csharp_files)
    for folder in $(cut -d / -f 1 <<<"$paths" | sort -u); do
        # Files are named from the folder; any other name silently matches nothing.
        run "dotnet format, $folder" dotnet format whitespace "$folder" --folder "$@" \
            --include $(sed -n "s|^$folder/||p" <<<"$paths")
    done
}

format_csharp() { dotnet_format; }

check_csharp() {
    dotnet_format --verify-no-changes
    run "C# analysers" build_csharp
}

csharp_files=$(files_like cs)
c_files=$(files_like 'c|h|cpp|hpp' | sed '\|/Generated/|d')
python_files=$(files_like 'py|ipynb')
web_files=$(files_like 'js|mjs|css')
if [ -n "$python_files" ]; then
    need_python_packages ruff mypy playwright pycparser numpy pandas-stubs matplotlib gymnasium jinja2 sphinx
    "${mode}_python" $python_files
fi
if [ -n "$web_files" ]; then
    need_web_tools
    "${mode}_web" $web_files
fi
if [ -n "$csharp_files" ]; then
    need_dotnet
    "${mode}_csharp" $csharp_files
fi
if [ -n "$c_files" ]; then
    need_command "$CLANG_FORMAT" "$CLANG_FORMAT"
    "${mode}_c" $c_files
fi
[ -n "$c_files$csharp_files$python_files$web_files" ] || die "no source file among: $files"
[ ${#failures[@]} = 0 ] || die "these found faults:$(printf ' [%s]' "${failures[@]}")"
say "No faults"
