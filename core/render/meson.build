library_parts += static_library('render', 'probe.c', 'render.c', dependencies: [base_dep, cglm_dep])
