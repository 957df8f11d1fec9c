test(
  'format/import',
  executable(
    'test-import',
    'test-collada.c',
    'test-gltf.c',
    'test-import.c',
    'test-obj.c',
    'test-pack.c',
    dependencies: test_support_dep,
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 120,
)
