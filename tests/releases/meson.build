# Each client sees its own release's headers, and today's library.
foreach release : ['1.0']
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
