# The way from the installed programs to the prefix.
to_prefix = ''
foreach part : get_option('bindir').split('/')
  to_prefix = to_prefix / '..'
endforeach
library_rpath = '$ORIGIN' / to_prefix / get_option('libdir')
if import('fs').is_absolute(get_option('bindir'))
  to_prefix = get_option('prefix')
  library_rpath = to_prefix / get_option('libdir')
elif get_option('prefix') == '/usr'
  # Its libraries are found anyway.
  library_rpath = ''
endif

resources_dep = declare_dependency(
  link_with: static_library(
    'app-resources',
    'resources.c',
    c_args: '-DLOCALEDIR="@0@"'.format(to_prefix / get_option('localedir')),
    dependencies: base_dep,
  ),
)

json_dep = dependency('json-c', version: '>= 0.15')

# Links a library that the program itself does not call.
keep_library = '-Wl,--push-state,--no-as-needed,-l@0@,--pop-state'

# json-c and Mesa's compiler make thousands of small blocks, on which glibc's allocator spends a fifth
# of their time. The sanitizers bring their own.
allocator = get_option('b_sanitize') == 'none' ? ['mimalloc'] : []
allocator_dep = []
foreach name : allocator
  allocator_dep = declare_dependency(
    link_args: cc.get_supported_link_arguments(keep_library.format(name)),
  )
endforeach

# A short command's time is mostly the loader's, which looks for each of 19,000 symbols in one library
# after another. These define the most, and would otherwise come late. The allocator must come before
# the C library.
most_wanted = ['c', 'stdc++', 'glib-2.0', 'OpenEXR', 'Iex', 'sleef', 'gio-2.0', 'pango-1.0', 'Lerc']
searched_first = []
foreach name : ['epoxy'] + allocator + most_wanted
  searched_first += cc.get_supported_link_arguments(keep_library.format(name))
endforeach

quark_leaks = get_option('b_sanitize').contains('address') ? files('quark-leaks.c') : []

# Declared here, and not in cli/, so that it is built as app/inlay.
subdir('cli')
inlay_program = executable(
  'inlay',
  cli_sources,
  quark_leaks,
  dependencies: [inlay_dep, json_dep, resources_dep],
  link_args: searched_first,
  install: true,
  # Meson would pad the shorter path with a relative one, where the loader looks for every library.
  build_rpath: library_rpath,
  install_rpath: library_rpath,
)
programs = [inlay_program]

if meson.can_run_host_binaries()
  subdir('cli/help')
endif

if get_option('editor')
  subdir('editor')
  programs += inlay_editor
endif

# What build-aux/run builds: everything but the tests.
alias_target('programs', programs, translations)
