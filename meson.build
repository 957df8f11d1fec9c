project(
  'inlay',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'app.inlay.Inlay'

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Inlay"',
  '-DGETTEXT_PACKAGE="inlay"',
  '-DINLAY_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
    # GLib's callbacks have fixed signatures.
    '-Wno-unused-parameter',
    '-fno-math-errno',
  ),
  language: 'c',
)

if cc.get_id() == 'clang'
  # Clang reports it of other libraries' initialiser macros too.
  add_project_arguments('-Wno-missing-field-initializers', language: 'c')
  # Before 15, it also takes a g_autoptr that is only there to be freed for an unused variable.
  if cc.version().version_compare('< 15')
    add_project_arguments('-Wno-unused-variable', language: 'c')
  endif
endif

# Headers are included by their path from here: "core/graph/document.h".
base_dep = declare_dependency(
  include_directories: include_directories('.'),
  dependencies: [dependency('gio-2.0', version: '>= 2.74'), cc.find_library('m')],
)

subdir('core')
subdir('nodes')

exports = 'build-aux/libinlay/exports.map'
libinlay = shared_library(
  'inlay',
  link_whole: library_parts,
  link_args: [
    # Calls within the library are then direct, and need no looking up when a program starts.
    cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
    '-Wl,--version-script=' + meson.current_source_dir() / exports,
  ],
  link_depends: exports,
  dependencies: base_dep,
  soversion: 0,
  install: true,
)
inlay_dep = declare_dependency(link_with: libinlay, dependencies: [base_dep, cglm_dep])

# What is installed besides programs and plain files. The test of installing needs them built.
generated_files = []

subdir('build-aux/libinlay')

# Another project wants the library alone.
if meson.is_subproject()
  subdir_done()
endif

# Laid out as here, since the pages link to each other.
doc_install_dir = get_option('datadir') / 'doc' / 'inlay'
install_data('CHANGELOG.md', 'README.md', install_dir: doc_install_dir)
install_subdir('docs', install_dir: doc_install_dir)

subdir('data')
if get_option('editor')
  subdir('ui')
endif
subdir('po')
subdir('app')
if get_option('tests')
  subdir('tests')
endif
