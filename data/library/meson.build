library_install_dir = get_option('datadir') / 'inlay' / 'library'

install_subdir(
  '.',
  install_dir: library_install_dir,
  strip_directory: true,
  exclude_files: 'meson.build',
)

# The editor follows these links when it runs from the build tree.
foreach part : ['decals', 'materials']
  run_command(
    'ln',
    '-sfn',
    meson.current_source_dir() / part,
    meson.current_build_dir() / part,
    check: true,
  )
endforeach
