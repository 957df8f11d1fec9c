library_parts += static_library('obj', 'obj-import.c', dependencies: [base_dep, cglm_dep])
