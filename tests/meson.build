test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  # Tests expect English messages, whatever the developer's language.
  'LANGUAGE': 'C',
  'LC_ALL': 'C.UTF-8',
  # Public sample files. They are not part of the project, so cases that need them may skip.
  'INLAY_SAMPLES': meson.project_source_root() / '..' / 'shared' / 'samples',
})

subdir('support')

subdir('core/graph')
subdir('core/assets/image')
subdir('core/assets/mesh')
subdir('core/compile')
subdir('core/scene')
subdir('core/cpu')
subdir('core/gl')
subdir('core/render')
subdir('core/detail')
subdir('core/bake')
subdir('core/format')
subdir('core/check')
subdir('nodes')
subdir('data')
if get_option('editor')
  subdir('ui')
endif
subdir('app')
subdir('install')
subdir('manual')
subdir('fuzz')
subdir('bench')
