image_test_support = static_library('image-test-support', 'images.c', dependencies: base_dep)

foreach name : ['assets', 'exr', 'jpeg-tiff', 'picture', 'png', 'samples', 'texture']
  test(
    'image-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: image_test_support,
      dependencies: [test_support_dep, image_deps],
    ),
    env: test_env,
    protocol: 'tap',
  )
endforeach
