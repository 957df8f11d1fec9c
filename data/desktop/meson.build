po_dir = meson.project_source_root() / 'po'

generated_files += i18n.merge_file(
  input: application_id + '.mime.xml.in',
  output: application_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: get_option('datadir') / 'mime' / 'packages',
)

configure_file(
  input: 'inlay.thumbnailer.in',
  output: 'inlay.thumbnailer',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: get_option('datadir') / 'thumbnailers',
)

# A system that lacks one of these tools has no such cache to refresh.
gnome.post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', required: false).found(),
  update_desktop_database: (
    get_option('editor') and find_program('update-desktop-database', required: false).found()
  ),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)

if not get_option('editor')
  subdir_done()
endif

generated_files += i18n.merge_file(
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: get_option('datadir') / 'applications',
)

generated_files += i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)
