test_support_dep = declare_dependency(
  link_with: static_library('test-support', 'files.c', dependencies: base_dep),
  dependencies: inlay_dep,
)
