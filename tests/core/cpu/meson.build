test(
  'lobes',
  executable(
    'test-lobes',
    'test-lobes.c',
    meson.project_source_root() / 'core/cpu/simd/refraction.c',
    c_args: '-DINLAY_ISA_SUFFIX=test',
    dependencies: [test_support_dep, kernels_dep],
  ),
  env: test_env,
  protocol: 'tap',
  suite: 'cpu',
  timeout: 300,
)

test(
  'quads',
  executable('test-quads', 'test-quads.c', dependencies: [test_support_dep, kernels_dep]),
  env: test_env,
  protocol: 'tap',
  suite: 'cpu',
)
