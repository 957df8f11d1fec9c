test(
  'check',
  executable('test-check', 'test-check.c', dependencies: graph_fixture_dep),
  env: test_env,
  protocol: 'tap',
)
