# What other projects see of libinlay: as a subproject, and once it is installed.
meson.override_dependency(
  'inlay',
  declare_dependency(include_directories: '.', dependencies: inlay_dep),
)

generated_files += custom_target(
  'headers',
  input: 'inlay.h',
  output: 'inlay',
  depfile: 'headers.d',
  command: [
    find_program('collect-headers.py'),
    '@INPUT@',
    meson.project_source_root(),
    '@OUTPUT@',
    '@DEPFILE@',
  ],
  install: true,
  install_dir: get_option('includedir'),
  install_tag: 'devel',
)

# Given the library's target, Meson would require all that it links of everyone who uses it.
import('pkgconfig').generate(
  name: 'inlay',
  description: 'Loads, validates and renders decal materials',
  libraries: ['-L${libdir}', '-linlay', '-lm'],
  requires: 'gio-2.0 >= 2.74',
  requires_private: 'cglm',
  subdirs: 'inlay',
)
