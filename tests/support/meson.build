leak_excuses = []
if get_option('b_sanitize').contains('address')
  leak_excuses = static_library('leaks', 'leaks.c', quark_leaks, dependencies: base_dep)
endif

test_support_dep = declare_dependency(
  link_with: static_library('test-support', 'files.c', 'shading.c', dependencies: [base_dep, cglm_dep]),
  link_whole: leak_excuses,
  dependencies: [inlay_dep, allocator_dep],
)
