executable('bench-stickers', 'bench-stickers.c', dependencies: test_support_dep)
