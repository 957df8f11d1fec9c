test(
  'library',
  executable(
    'test-library',
    'test-library.c',
    c_args: '-DLIBRARY_FOLDER="@0@"'.format(meson.project_source_root() / 'data' / 'library'),
    link_with: shots,
    dependencies: test_support_dep,
  ),
  # A case that fails does not hide the others.
  args: '--keep-going',
  env: test_env,
  # The longest tests start first, so that no core waits for them at the end.
  priority: 1,
  protocol: 'tap',
  suite: 'data',
  timeout: 600,
)
