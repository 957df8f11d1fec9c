foreach name : ['baker']
  test(
    'bake-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: test_support_dep),
    env: test_env,
    protocol: 'tap',
  )
endforeach
