# The library's own objects are linked again without each pack, and any that builds on it.
builds_on = {'forces': ['riot'], 'unrest': ['riot', 'forces'], 'places': ['civilians']}
scenario_of = {}
foreach path : listed
  if path.startswith('packs/') and path.contains('/scenarios/')
    scenario_of += {path.split('/')[1]: fs.stem(path)}
  endif
endforeach

foreach left_out, scenario : scenario_of
  kept_sources = []
  kept_data = []
  foreach path : listed
    owner = path.startswith('packs/') ? path.split('/')[1] : ''
    if left_out == owner or left_out in builds_on.get(owner, [])
      continue
    elif path.endswith('.json')
      kept_data += file_at[path]
    else
      kept_sources += file_at[path]
    endif
  endforeach
  name = 'without_' + left_out
  test(
    name,
    executable(
      name,
      'lesser_build.c',
      inner_names,
      custom_target(name, input: kept_data, output: name + '.c', command: [embed, '@OUTPUT@', '@INPUT@']),
      objects: [kernel_objects, crowdsim_static.extract_objects(kept_sources)],
      c_args: library_args,
      include_directories: private_includes,
      dependencies: library_dependencies,
      build_by_default: false,
    ),
    args: scenario,
    suite: 'packs',
    timeout: 300,
  )
endforeach
