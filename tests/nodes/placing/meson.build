test(
  'placing',
  executable(
    'test-placing',
    'fixture.c',
    'handles.c',
    'projections.c',
    'stickers.c',
    # An Expected leaves out the uv that does not matter.
    c_args: '-Wno-missing-field-initializers',
    link_with: shots,
    dependencies: [test_support_dep, cglm_dep],
  ),
  env: test_env,
  protocol: 'tap',
  suite: 'nodes',
  timeout: 300,
)
