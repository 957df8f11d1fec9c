gl_fixture = static_library('gl-fixture', 'fixture.c', dependencies: test_support_dep)

foreach name : ['caches', 'driver', 'light', 'picture']
  test(
    'gl-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: gl_fixture,
      dependencies: [test_support_dep, epoxy_dep],
    ),
    env: test_env,
    protocol: 'tap',
    timeout: 120,
  )
endforeach
