mesh_checks = static_library('mesh-checks', 'mesh-checks.c', dependencies: test_support_dep)

foreach name : ['built-in-meshes', 'collada', 'gltf', 'mesh-samples', 'obj', 'reader', 'stl-and-ply']
  test(
    name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: mesh_checks,
      dependencies: test_support_dep,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'mesh',
  )
endforeach
