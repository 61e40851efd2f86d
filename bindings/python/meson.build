# pyproject.toml picks out what has this tag for the wheel, and so leaves out the headers and the rest.
package = {
  'install_dir': python.get_install_dir(pure: false, subdir: 'crowdsim'),
  'install_tag': 'python-runtime',
}

install_subdir('crowdsim', strip_directory: true, kwargs: package + {
  'exclude_directories': ['__pycache__', '_calibration/__pycache__', '_gym/__pycache__', '_report/__pycache__', '_import/__pycache__', '_study/__pycache__', '_sweeps/__pycache__', '_video/__pycache__'],
})

# Without a version, since a wheel cannot hold the links that go with one.
shared_library(
  'crowdsim',
  name_prefix: 'lib',
  objects: crowdsim_static.extract_all_objects(recursive: true),
  dependencies: library_dependencies,
  install: true,
  kwargs: package,
)

# Inside the package, where it finds them whatever the PATH. The baker is there if Recast is.
programs = {'crowdsim-command': crowdsim_command}
if is_variable('bake_command')
  programs += {'crowdsim-bake': bake_command}
endif
foreach name, program : programs
  custom_target(
    'python_' + name,
    input: program,
    output: name,
    command: [python, '-c', 'import shutil, sys; shutil.copy(*sys.argv[1:])', '@INPUT@', '@OUTPUT@'],
    install: true,
    kwargs: package,
  )
endforeach
