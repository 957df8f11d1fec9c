project(
  'inlay',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'],
)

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

# Headers are included by their path from here: "core/graph/document.h".
base_dep = declare_dependency(
  include_directories: include_directories('.'),
  dependencies: [dependency('gio-2.0', version: '>= 2.74'), cc.find_library('m')],
)

subdir('core')
subdir('nodes')

libinlay = shared_library(
  'inlay',
  link_whole: library_parts,
  # Calls within the library are then direct, and need no looking up when a program starts.
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  dependencies: base_dep,
  soversion: 0,
)
inlay_dep = declare_dependency(link_with: libinlay, dependencies: [base_dep, cglm_dep])

subdir('data')
subdir('ui')
subdir('po')
subdir('app')
subdir('tests')
