# For C code that includes the kernels.
kernels_dep = dependency('sleef')
