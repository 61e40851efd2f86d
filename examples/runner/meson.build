recorder_sources = files(
  'forces.c',
  'frames.c',
  'happenings.c',
  'load.c',
  'messages.c',
  'phrases.c',
  'quote.c',
  'replay.c',
  'scenery.c',
  'search.c',
  'storeys.c',
  'tracks.c',
)

# The command needs signals and temporary files.
if is_wasm
  subdir_done()
endif

system = ['system_posix.c']
system_link_args = []
if host_machine.system() == 'windows'
  system = [
    'system_windows.c',
    import('windows').compile_resources('utf8.rc', depend_files: 'utf8.manifest', include_directories: '.'),
  ]
  system_link_args = cc.get_argument_syntax() == 'msvc' ? ['/MANIFEST:NO'] : []
endif

schema_data = custom_target(
  'schema_data',
  input: meson.project_source_root() / 'bindings/schema/scenario.schema.json',
  output: 'schema_data.c',
  command: [embed, '@OUTPUT@', '@INPUT@'],
)

crowdsim_command = executable(
  'crowdsim',
  'cast.c',
  'csv.c',
  'event_table.c',
  'main.c',
  'options.c',
  'outputs.c',
  'pacing.c',
  'page.c',
  'people.c',
  'run.c',
  'summary.c',
  recorder_sources,
  system,
  schema_data,
  viewer_data,
  c_args: ['-D_XOPEN_SOURCE=700', '-D_CRT_SECURE_NO_WARNINGS'],
  link_args: system_link_args,
  dependencies: [crowdsim_static_dep, libm],
  install: true,
)
