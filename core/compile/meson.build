library_parts += static_library('compile', 'ops.c', dependencies: base_dep)
