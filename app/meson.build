resources_dep = declare_dependency(
  link_with: static_library(
    'app-resources',
    'resources.c',
    c_args: '-DLOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
    dependencies: base_dep,
  ),
)

json_dep = dependency('json-c', version: '>= 0.15')

# Declared here, and not in cli/, so that it is built as app/inlay.
subdir('cli')
inlay_program = executable('inlay', cli_sources, dependencies: [inlay_dep, json_dep, resources_dep])

subdir('editor')

# What build-aux/run builds: everything but the tests.
alias_target('programs', inlay_program, inlay_editor, translations)
