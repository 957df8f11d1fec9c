content_install_dir = get_option('datadir') / 'inlay'

foreach folder : ['examples', 'library']
  install_subdir(folder, install_dir: content_install_dir)
endforeach
install_data(
  'icons' / application_id + '.svg',
  install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps',
)

subdir('desktop')

if get_option('editor')
  # The editor follows this link when it runs from the build tree.
  run_command(
    'ln',
    '-sfn',
    meson.current_source_dir(),
    meson.current_build_dir() / 'source',
    check: true,
  )
  subdir('settings')
endif
