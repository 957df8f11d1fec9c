# build-aux/update-translations refreshes the template and the translations.
translations = i18n.gettext('inlay', preset: 'glib')[0]

# A string that is not translated yet is no fault: it is shown in English.
test(
  'translation-de',
  find_program('msgfmt'),
  args: ['--check', '--output-file=/dev/null', files('de.po')],
)

test(
  'potfiles',
  find_program(meson.project_source_root() / 'build-aux' / 'update-potfiles'),
  args: '--check',
)
