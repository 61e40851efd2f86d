# Each client sees its own release's headers, and today's library.
foreach release : ['1.0', '1.1']
  test(
    'client_' + release,
    executable(
      'client_' + release.underscorify(),
      release / 'client.c',
      include_directories: release / 'include',
      link_with: crowdsim_shared,
      build_by_default: false,
    ),
    args: meson.current_source_dir() / release,
    suite: 'releases',
  )
endforeach

if not is_wasm and not meson.is_cross_build()
  test(
    'layers',
    python,
    args: ['-B', '-m', 'unittest', 'tests.releases.test_layers'],
    workdir: meson.project_source_root(),
    env: {'CROWDSIM_DIS': dis_command.full_path()},
    depends: dis_command,
    suite: 'releases',
  )
endif
