names += ['clock', 'determinism', 'no_allocation', 'out_of_memory', 'parts', 'profiler']
names += ['frames', 'viewers', 'counts', 'untenable', 'chance']

# For `make test-stress`.
if not meson.is_cross_build() and host_machine.system() != 'windows'
  foreach name : ['locales', 'races', 'soak']
    executable(name, name + '.c', dependencies: support_dep, build_by_default: false)
  endforeach
endif
