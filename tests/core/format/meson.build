foreach name : ['reader', 'writer']
  test(
    'format/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: graph_fixture_dep),
    env: test_env,
    protocol: 'tap',
  )
endforeach
