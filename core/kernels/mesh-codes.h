/* How what is known of a mesh lies in a table: core/assets/surface writes these, and mesh.h reads
 * them. An address counts texels. A plane (x, y, z, w) is the function (x, y, z) · position + w.
 *
 * A chart starts with (32 - bits, 2^bits), and then has that many buckets of two pairs (triangle,
 * address). A triangle is in the bucket that the top bits of its hash name, or in the first after
 * it with room; an address of 0 is room. At its address are two planes: across, and up.
 *
 * A tree starts with (the address of its end, the mesh's tolerance), and then has its nodes in the
 * order of a walk. A node is (low corner, the address past its descendants), (high corner, number
 * of triangles), and three planes for each triangle: its own, and the weights of two corners. */
#pragma once

#define CHART_HASH(triangle) (2654435769u * (triangle))
