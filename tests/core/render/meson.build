shots = static_library('test-shots', 'shots.c', dependencies: test_support_dep)

foreach name : ['classic', 'decal-checks', 'decal-pitfalls', 'hull', 'lamps', 'lighting', 'physical', 'pictures', 'restyle']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      link_with: shots,
      dependencies: [test_support_dep, kernels_dep, dependency('gdk-pixbuf-2.0')],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'render',
    timeout: 300,
  )
endforeach

test(
  'state',
  executable(
    'test-state',
    'stack-rules.c',
    'stacks.c',
    'test-state.c',
    link_with: shots,
    dependencies: test_support_dep,
  ),
  env: test_env,
  protocol: 'tap',
  suite: 'render',
  timeout: 300,
)
