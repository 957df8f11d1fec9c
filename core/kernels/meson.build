# For C code that includes the kernels.
kernels_dep = dependency('sleef')

# In the order that GLSL needs them. A back end's texture functions go between the two lists.
kernel_sources = files('vector.h', 'point.h', 'noise.h', 'lobes.h')
kernel_texture_sources = files('image.h', 'environment.h')
