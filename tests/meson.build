if not meson.is_cross_build()
  subdir('bench')
  subdir('scripts')
  subdir('releases')
  subdir('ports')
endif
executable('hashes', 'ports/hashes.c', dependencies: crowdsim_shared_dep)
executable('hosted_market', 'dotnet/hosted_market.c', dependencies: crowdsim_shared_dep)

# Only -Dtests=enabled may turn to the wrap, so that a plain build needs no network.
if meson.is_cross_build() and get_option('tests').enabled()
  cmocka = declare_dependency(include_directories: 'ports')
else
  cmocka = dependency('cmocka', required: get_option('tests'), allow_fallback: get_option('tests').enabled())
endif
if not cmocka.found()
  subdir_done()
endif

# On Windows the tests take crowd_* from the DLL, and only the inner names from the archive.
tested = host_machine.system() == 'windows' ? [crowdsim_shared_dep] : []
tested += crowdsim_inner_dep

support_dep = declare_dependency(
  link_with: static_library(
    'support',
    'support/support.c',
    dependencies: [cmocka, tested],
    build_by_default: false,
  ),
  include_directories: '.',
  dependencies: [cmocka, tested],
)

# The long tests of behaviour, in four suites of like length. test.sh --short runs one of them.
long_suites = {
  'long0': ['packs/story', 'packs/lines', 'packs/ranks', 'packs/reactions', 'packs/fright', 'sim/viewers', 'io/snapshot_releases', 'space/storeys'],
  'long1': ['packs/consequences', 'packs/search', 'packs/incidents', 'packs/unrest', 'mind/animation', 'sim/out_of_memory', 'host/sight', 'io/rebuild'],
  'long2': ['io/snapshots', 'packs/casting', 'mind/steady', 'space/walking', 'motion/cars', 'packs/judgement', 'api/scenarios', 'body/pressure'],
  'long3': ['packs/squads', 'motion/measured', 'sim/determinism', 'space/routes', 'packs/tables', 'packs/tasks', 'packs/places', 'io/snapshot_damage'],
}

# Each folder adds the names of its test_*.c files to `names`.
foreach folder : ['base', 'world', 'space', 'mind', 'motion', 'body', 'packs', 'sim', 'io', 'api', 'host', 'runner', 'dis']
  names = []
  subdir(folder)
  foreach name : names
    suites = [folder]
    foreach suite, members : long_suites
      suites += '@0@/@1@'.format(folder, name) in members ? [suite] : []
    endforeach
    test(
      name,
      executable(
        'test_@0@_@1@'.format(folder, name),
        folder / 'test_@0@.c'.format(name),
        dependencies: support_dep,
        build_by_default: false,
      ),
      suite: suites,
      timeout: 300,
    )
  endforeach
endforeach

if host_machine.system() == 'linux' and not meson.is_cross_build()
  subdir('fuzz')
endif
