test(
  'format/glsl',
  executable(
    'test-glsl',
    'engine.c',
    'test-glsl.c',
    dependencies: [test_support_dep, epoxy_dep, dependency('json-c')],
  ),
  env: test_env,
  protocol: 'tap',
)
