test_support_dep = declare_dependency(
  link_with: static_library('test-support', 'files.c', 'shading.c', dependencies: [base_dep, cglm_dep]),
  dependencies: inlay_dep,
)
