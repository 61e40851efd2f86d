sources = files(
  'api/agents.c',
  'api/call.c',
  'api/casting.c',
  'api/civilians.c',
  'api/flow.c',
  'api/forces.c',
  'api/geometry.c',
  'api/host.c',
  'api/inspect.c',
  'api/layouts.c',
  'api/nlw.c',
  'api/profiler.c',
  'api/search.c',
  'api/world.c',
  'api/zones.c',
  'base/bytes.c',
  'base/clock.c',
  'base/csv.c',
  'base/error.c',
  'base/jobs.c',
  'base/json_assign.c',
  'base/json_edit.c',
  'base/json_parse.c',
  'base/json_read.c',
  'base/maths.c',
  'base/memory.c',
  'base/registry.c',
  'base/sort.c',
  'base/text.c',
  'base/thread_pool.c',
  'io/files.c',
  'io/geojson.c',
  'io/scenario.c',
  'io/scenario_areas.c',
  'io/scenario_cast.c',
  'io/scenario_crowds.c',
  'io/scenario_flow.c',
  'io/scenario_forces.c',
  'io/scenario_placing.c',
  'io/scenario_roles.c',
  'io/scenario_search.c',
  'io/scenario_timeline.c',
  'io/scenario_town.c',
  'io/shapes.c',
  'io/snapshot.c',
  'io/snapshot_check.c',
  'io/snapshot_flow.c',
  'io/snapshot_stream.c',
  'io/wkt.c',
  'mind/appraisal.c',
  'mind/attention.c',
  'mind/company.c',
  'mind/emotions.c',
  'mind/health.c',
  'mind/intent.c',
  'mind/leaf_read.c',
  'mind/mind.c',
  'mind/nodes.c',
  'mind/reactions.c',
  'mind/sampling.c',
  'mind/saved.c',
  'mind/sight.c',
  'mind/steady.c',
  'mind/targets.c',
  'mind/think.c',
  'mind/tree_compile.c',
  'mind/tree_read.c',
  'mind/tree_run.c',
  'mind/walks.c',
  'motion/avoid.c',
  'motion/driving.c',
  'motion/exit_choice.c',
  'motion/flow_caps.c',
  'motion/host_walls.c',
  'motion/junctions.c',
  'motion/lanes.c',
  'motion/move.c',
  'motion/route_follow.c',
  'motion/route_plan.c',
  'motion/saved.c',
  'motion/settings.c',
  'motion/simd_level.c',
  'motion/turns.c',
  'motion/skirt.c',
  'motion/solids.c',
  'motion/steer.c',
  'motion/yielding.c',
  'packs/casting/actors.c',
  'packs/casting/acts.c',
  'packs/casting/anneal.c',
  'packs/casting/ratings.c',
  'packs/civilians/bodies.c',
  'packs/civilians/chart.c',
  'packs/civilians/civilians.c',
  'packs/civilians/dodge.c',
  'packs/civilians/errands.c',
  'packs/civilians/family.c',
  'packs/civilians/harm.c',
  'packs/civilians/hearing.c',
  'packs/civilians/pavements.c',
  'packs/civilians/places.c',
  'packs/civilians/saved.c',
  'packs/civilians/settings.c',
  'packs/civilians/talk.c',
  'packs/civilians/units.c',
  'packs/forces/aid.c',
  'packs/forces/approach.c',
  'packs/forces/arrests.c',
  'packs/forces/breaches.c',
  'packs/forces/decisions.c',
  'packs/forces/deeds.c',
  'packs/forces/escalation.c',
  'packs/forces/forces.c',
  'packs/forces/needs.c',
  'packs/forces/outcomes.c',
  'packs/forces/posts.c',
  'packs/forces/saved.c',
  'packs/forces/settings.c',
  'packs/forces/squads.c',
  'packs/forces/ties.c',
  'packs/riot/missiles.c',
  'packs/riot/nodes.c',
  'packs/riot/perceive.c',
  'packs/riot/riot.c',
  'packs/riot/shoulders.c',
  'packs/search/bonds.c',
  'packs/search/finding.c',
  'packs/search/measures.c',
  'packs/search/saved.c',
  'packs/search/search.c',
  'packs/search/settings.c',
  'packs/search/signals.c',
  'packs/search/tasks.c',
  'sim/build.c',
  'sim/cast.c',
  'sim/compounds.c',
  'sim/fields.c',
  'sim/flow.c',
  'sim/hash.c',
  'sim/incidents.c',
  'sim/model.c',
  'sim/orders.c',
  'sim/packs.c',
  'sim/rails.c',
  'sim/roads.c',
  'sim/scatter.c',
  'sim/script.c',
  'sim/search.c',
  'sim/select.c',
  'sim/sources.c',
  'sim/spawn.c',
  'sim/squads.c',
  'sim/step.c',
  'sim/terrain.c',
  'sim/weapons.c',
  'sim/zones.c',
  'space/cells.c',
  'space/clouds.c',
  'space/escape.c',
  'space/exposure.c',
  'space/graph.c',
  'space/grid.c',
  'space/lines.c',
  'space/roads.c',
  'space/roads_build.c',
  'space/router.c',
  'space/space.c',
  'space/trace.c',
  'space/walls.c',
  'space/walls_build.c',
  'world/agents.c',
  'world/area_build.c',
  'world/areas.c',
  'world/columns.c',
  'world/events.c',
  'world/hazard_def.c',
  'world/hazard_shape.c',
  'world/hazards.c',
  'world/names.c',
  'world/profiler.c',
)

embed = [python, files('embed.py')]
sources += custom_target(
  'model_data',
  input: [
    'sim/model.json',
    'packs/casting/act_ratings.json',
    'packs/civilians/civilians.json',
    'packs/forces/forces.json',
    'packs/riot/riot.json',
    'packs/riot/boon2012.json',
    'packs/search/search.json',
    'packs/casting/casting.json',
  ],
  output: 'model_data.c',
  command: [embed, '@OUTPUT@', '@INPUT@'],
)
sources += custom_target(
  'scenario_data',
  input: builtin_scenario_files,
  output: 'scenario_data.c',
  command: [embed, '--scenarios', '@OUTPUT@', '@INPUT@'],
)

private_includes = [public_includes, include_directories('.')]
library_dependencies = [libm]

# A fused multiply-add rounds once where other processors round twice, which changes the bits. So
# would the fast maths of a game that builds this as a subproject.
library_args = cc.get_supported_arguments(
  '-fno-fast-math',
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-trapping-math',
  '/fp:precise',
)
if host_machine.cpu_family() == 'x86'
  library_args += cc.get_supported_arguments('-msse2', '-mfpmath=sse')
endif

is_wasm = host_machine.cpu_family() == 'wasm32'
if host_machine.system() == 'windows'
  library_args += '-DCROWD_HAVE_THREADS'
elif not is_wasm and cc.has_header('pthread.h') and cc.has_header('stdatomic.h')
  library_args += '-DCROWD_HAVE_THREADS'
  library_dependencies += dependency('threads')
endif

kernel_args = {'scalar': []}
if host_machine.cpu_family() in ['x86', 'x86_64']
  library_args += '-DCROWD_HAVE_X86_KERNELS'
  kernel_args += {
    'sse2': ['-DSIMD_SSE2'],
    'avx2': ['-DSIMD_AVX2', cc.get_argument_syntax() == 'msvc' ? '/arch:AVX2' : '-mavx2'],
  }
elif host_machine.cpu_family() == 'aarch64'
  library_args += '-DCROWD_HAVE_NEON_KERNELS'
  kernel_args += {'neon': ['-DSIMD_NEON']}
elif is_wasm
  library_args += '-DCROWD_HAVE_WASM_KERNELS'
  kernel_args += {'wasm': ['-DSIMD_WASM', '-msimd128']}
endif
if host_machine.system() == 'windows'
  library_args += ['-DCROWD_BUILDING_DLL', '-D_CRT_SECURE_NO_WARNINGS']
endif

compiled = {
  'include_directories': private_includes,
  'dependencies': library_dependencies,
  'gnu_symbol_visibility': 'hidden',
  'pic': not is_wasm,
}

objects = []
foreach level, args : kernel_args
  objects += static_library(
    'kernels_' + level,
    'motion/kernels/kernels.c',
    c_args: library_args + args + ['-DKERNELS=@0@_kernels'.format(level)],
    kwargs: compiled,
  ).extract_all_objects(recursive: false)
endforeach

# Everything, with its inner names still linkable, for the unit tests.
crowdsim_inner = static_library(
  'crowdsim_inner',
  sources,
  objects: objects,
  c_args: library_args,
  kwargs: compiled,
)
objects = crowdsim_inner.extract_all_objects(recursive: true)

# Hidden visibility does nothing in an archive, where a name like json_parse would clash with the
# host's own. So, where the tools allow, it holds one object in which only crowd_* is global.
objcopy = find_program('objcopy', required: false)
if objcopy.found() and host_machine.system() == 'linux' and not get_option('b_lto')
  joined = custom_target(
    'joined',
    input: crowdsim_inner,
    output: 'joined.o',
    command: [cc.cmd_array(), '-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT@', '-o', '@OUTPUT@'],
  )
  archived = {
    'sources': custom_target(
      'sealed',
      input: joined,
      output: 'crowdsim.o',
      command: [objcopy, '--localize-hidden', '@INPUT@', '@OUTPUT@'],
    ),
  }
else
  archived = {'objects': objects}
endif
crowdsim_static = static_library(
  'crowdsim',
  dependencies: library_dependencies,
  install: true,
  kwargs: archived,
)

crowdsim_static_dep = declare_dependency(
  link_with: crowdsim_static,
  include_directories: public_includes,
  dependencies: library_dependencies,
)
crowdsim_inner_dep = declare_dependency(
  link_with: crowdsim_inner,
  include_directories: private_includes,
  dependencies: library_dependencies,
  compile_args: library_args,
)

# WebAssembly has no shared libraries.
crowdsim_shared = crowdsim_static
if not is_wasm
  # Engines load a DLL by its plain name, whichever compiler made it.
  naming = {'version': meson.project_version()}
  if host_machine.system() == 'windows'
    naming = {'name_prefix': ''}
  endif
  crowdsim_shared = shared_library(
    'crowdsim',
    objects: objects,
    dependencies: library_dependencies,
    install: true,
    kwargs: naming,
  )
endif
alias_target('libraries', crowdsim_static, crowdsim_shared)
crowdsim_shared_dep = declare_dependency(
  link_with: crowdsim_shared,
  include_directories: public_includes,
)
meson.override_dependency(
  'crowdsim',
  get_option('default_library') == 'static' ? crowdsim_static_dep : crowdsim_shared_dep,
)

import('pkgconfig').generate(
  crowdsim_shared,
  description: 'Crowds whose people feel, decide and move',
  libraries_private: library_dependencies,
)
