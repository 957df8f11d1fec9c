/* MaterialX's noises have no seed, but one of Inlay's only moves the lattice by whole cells. */
#pragma once

/* By how many, for each step of the seed: see hash_start() in core/kernels/noise.h. */
static const double mx_seed_stride[3] = { 131, 257, 521 };

/* Further out, a float cannot tell 32 places in a cell apart. */
#define MX_MAX_SEED 1000
