
test(
  'environment',
  executable('test-environment', 'test-environment.c', dependencies: test_support_dep),
  env: test_env,
  protocol: 'tap',
)
