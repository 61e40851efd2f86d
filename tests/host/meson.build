stage_dep = declare_dependency(
  link_with: static_library(
    'stage',
    'stage.c',
    'ground.c',
    dependencies: support_dep,
    build_by_default: false,
  ),
  dependencies: support_dep,
)

foreach name : ['manners', 'sight', 'hits', 'ground', 'bodies', 'resuming', 'ways', 'every_frame']
  test(
    name,
    executable(
      'test_host_' + name,
      'test_@0@.c'.format(name),
      dependencies: stage_dep,
      build_by_default: false,
    ),
    suite: 'host',
    timeout: 300,
  )
endforeach

if detour_dep.found()
  test(
    'detour',
    executable(
      'test_host_detour',
      'test_detour.cpp',
      dependencies: [stage_dep, baking_dep],
      build_by_default: false,
    ),
    suite: 'host',
    timeout: 300,
  )
endif
