# tests/scripts/fuzz.sh sets the compiler and the sanitizers that these need.
mutator = files('json_mutator.c')
targets = {
  'json': files('json.c'),
  'scenario': files('scenario.c') + mutator,
  'wkt': files('map.c'),
  'geojson': files('map.c') + mutator,
  'obj': files('obj.c'),
  'csv': files('csv.c'),
  'snapshot': files('snapshot.c'),
  'dis': files('dis.c'),
  'mapping': files('mapping.c') + mutator,
  'calls': files(
    'calls.c',
    'calls_agents.c',
    'calls_game.c',
    'calls_ground.c',
    'calls_host.c',
    'calls_inspect.c',
    'calls_packs.c',
    'draws.c',
  ),
}
harness = static_library('harness', 'harness.c', dependencies: support_dep, build_by_default: false)

# The command and the tests each have an info_of.
federate = static_library(
  'federate',
  'federation.c',
  '../../examples/runner/load.c',
  dis_federate_sources,
  c_args: '-Dinfo_of=info_for_federate',
  dependencies: support_dep,
  build_by_default: false,
)
foreach name, target_sources : targets
  executable(
    name,
    target_sources,
    objects: harness.extract_all_objects(recursive: false),
    link_with: federate,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=fopen64'],
    dependencies: support_dep,
    build_by_default: false,
  )
endforeach
