# pyproject.toml picks out what has this tag for the wheel, and so leaves out the headers and the rest.
package = {
  'install_dir': python.get_install_dir(pure: false, subdir: 'crowdsim'),
  'install_tag': 'python-runtime',
}

install_subdir('crowdsim', strip_directory: true, kwargs: package + {
  'exclude_directories': ['__pycache__', '_study/__pycache__', '_sweeps/__pycache__', '_video/__pycache__'],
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

# Inside the package, where the replay page finds it whatever the PATH.
custom_target(
  'python_command',
  input: crowdsim_command,
  output: 'crowdsim-command',
  command: [python, '-c', 'import shutil, sys; shutil.copy(*sys.argv[1:])', '@INPUT@', '@OUTPUT@'],
  install: true,
  kwargs: package,
)
