i18n.gettext('inlay', preset: 'glib')

test(
  'potfiles',
  find_program(meson.project_source_root() / 'build-aux' / 'update-potfiles'),
  args: '--check',
)
