foreach name : ['check', 'group-files']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: graph_fixture_dep),
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endforeach

test(
  'codes',
  executable(
    'test-codes',
    'code-cases.c',
    'test-codes.c',
    dependencies: [graph_fixture_dep, test_support_dep],
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
