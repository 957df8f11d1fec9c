foreach name : ['check', 'group-files']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: graph_fixture_dep),
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endforeach
