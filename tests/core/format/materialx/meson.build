test(
  'format/materialx',
  executable(
    'test-materialx',
    'test-export.c',
    'test-import.c',
    'test-materialx.c',
    dependencies: [test_support_dep, xml_dep],
  ),
  env: test_env,
  protocol: 'tap',
)
