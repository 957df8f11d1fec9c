library_install_dir = get_option('datadir') / 'inlay' / 'library'

install_subdir(
  '.',
  install_dir: library_install_dir,
  strip_directory: true,
  exclude_files: 'meson.build',
)
