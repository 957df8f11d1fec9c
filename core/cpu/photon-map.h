/* The light of caustics, as it lies on surfaces.
 *
 * Photons are merged into splats on a grid, so a lookup costs the same however many there were.
 * Where too few have landed to be smooth, they pass on to a grid twice as coarse. A focus thus
 * stays sharp, and a faint spread comes out even. */
#pragma once

#include <cglm/types.h>
#include <glib.h>

G_BEGIN_DECLS

#define INLAY_MAX_SPLAT_GRIDS 10
/* A splat lights surfaces that lie within this share of its radius from its plane, and whose normal
 * has this cosine with its own. */
#define INLAY_SPLAT_THICKNESS 0.25f
#define INLAY_SPLAT_COSINE 0.3f

/* One photon, or several merged. */
typedef struct {
  vec3 position;
  /* Of the surface, on the side that it arrived from. */
  vec3 normal;
  vec3 power;
  /* The mean of the unit vectors back along their ways, which is shorter the more those differ. */
  vec3 whence;
  /* Of the mean of its power's channels. */
  float variance;
} InlayPhoton;

/* What a hash table of cells holds. Its key is zero if it is empty. */
typedef struct {
  guint64 key;
  guint32 first;
  guint32 count;
} InlayCell;

/* A splat spreads its power over a disc of @radius, by (1 - d² / radius²)². */
typedef struct {
  float radius;
  /* Of InlayPhoton. */
  GArray *splats;
  /* Cubes, @radius on a side. Each names a range of @members: the splats that may reach into it. */
  InlayCell *cells;
  guint32 mask;
  guint32 *members;
} InlaySplatGrid;

typedef struct {
  /* They add up to all the light. */
  InlaySplatGrid sharp[INLAY_MAX_SPLAT_GRIDS];
  guint n_sharp;
  /* All of it again, blurred: quicker, and free of bright points. */
  InlaySplatGrid blurred;
} InlayPhotonMap;

/* The sides of the cells that photons are merged in. */
typedef struct {
  float finest;
  float coarsest;
  float blurred;
} InlayPhotonScales;

/* @batches holds arrays of InlayPhoton. The map depends on their order, and on nothing else. */
InlayPhotonMap *inlay_photon_map_new (const GPtrArray *batches, InlayPhotonScales scales);
void inlay_photon_map_free (InlayPhotonMap *self);

/* A point's coordinate in units of @side. Floors and walls often lie on round numbers, which the
 * offset keeps off the cells' faces. */
#define INLAY_CELL_COORDINATE(x, side) ((x) * (1.0f / (side)) + 0.4321f)
/* Cells farther out than this are one. */
#define INLAY_FARTHEST_CELL 1e9f

static inline guint64
inlay_cell_key (guint32 x, guint32 y, guint32 z)
{
  const guint64 key = x * 0x9e3779b97f4a7c15u + y * 0xc2b2ae3d27d4eb4fu + z * 0x165667b19e3779f9u;

  return key != 0 ? key : 1;
}

/* The cell with @key, or else the empty one where it would go. */
static inline InlayCell *
inlay_cells_find (InlayCell *cells, guint32 mask, guint64 key)
{
  guint32 index = (guint32) (((key ^ (key >> 29)) * 0xbf58476d1ce4e5b9u) >> 32) & mask;

  while (cells[index].key != key && cells[index].key != 0)
    index = (index + 1) & mask;
  return &cells[index];
}

G_END_DECLS
