#!/usr/bin/env bash
# freeze.sh MAJOR.MINOR: writes down what this release promises, in tests/releases/MAJOR.MINOR.
# That folder must already hold the scenario.json and the client.c written for it.
source "$(dirname "$0")/setup.sh"
source tests/scripts/dotnet.sh

folder=tests/releases/${1:?give the release, such as 1.0}
[ -f "$folder/scenario.json" ] || die "write $folder/scenario.json and client.c first"
[ ! -e "$folder/crowdsim.abi" ] || die "$folder is frozen already"

mkdir -p "$folder/include"
cp -r include/crowdsim "$folder/include"
mapfile -t pages < <(git ls-files README.md docs/*.md docs/reference ':!docs/development.md' ':!docs/architecture.md')
python3 -B tests/releases/manual.py --words "${pages[@]}" >"tests/releases/manuals/$1.txt"
need_detour
build_command
build_describer
"$CROWDSIM" run "$folder/scenario.json" --duration 12 --every 12 --csv "$folder/people.csv" \
    --save "$folder/world.snapshot" --html .build/frozen.html
sed -n '/^{"kind":/p' .build/frozen.html >"$folder/recording.jsonl"

ninja -C .build/release examples/dis/crowdsim-dis examples/bake/crowdsim-bake
python3 -B tests/releases/layers.py .build/release/examples/dis/crowdsim-dis >"$folder/layers.txt"

need_dotnet
build_csharp
dotnet .build/dotnet/bin/Suite/release/Suite.dll --surface >"$folder/csharp.txt"

need_command abidw abigail-tools
install_python_package analysis,plots,import,video,gym jsonschema pycparser pytest
python -B tests/releases/surface.py "$folder"
PYTHONPATH=. python -B tests/python/test_schema.py >"$folder/keys.jsonl"
python -B -m tests.releases.abi "$folder/crowdsim.abi"
