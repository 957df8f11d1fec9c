# Each folder builds a static library from the layers above it in this list, and adds it to
# library_parts. None is given GTK.
library_parts = []

cglm_dep = dependency('cglm').partial_dependency(compile_args: true, includes: true)

# For the parts that are made of small public functions, which may then be inlined in their own file.
inlining_flags = cc.get_supported_arguments('-fno-semantic-interposition')

subdir('graph')
subdir('assets')
subdir('placing')
subdir('kernels')
subdir('compile')
subdir('scene')
subdir('cpu')
subdir('detail')
subdir('gl')
subdir('render')
subdir('output')
subdir('bake')
subdir('format')
subdir('check')
subdir('review')
