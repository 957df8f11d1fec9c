# Where both programs look for their translations.
localedir_dep = declare_dependency(
  compile_args: '-DLOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
)
