/* A mesh while it is being divided and moved.
 *
 * Vertices that differ only in normal, uv or part share a site. Whether an edge is halved depends
 * on its two sites alone, and it is sites that move, so no crack can open. */
#pragma once

#include <cglm/types.h>

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

typedef struct {
  /* Where it has moved to. */
  vec3 place;
  /* The longest edge that may end here. Infinite if no chosen part touches it. */
  float spacing;
} InlaySite;

typedef struct {
  /* Unmoved. The normal is interpolated, and so may be short. */
  InlayVertex at;
  /* See InlayRestVertex. */
  float lift;
  guint32 site;
  guint32 part;
  /* One that it is a corner of. */
  guint32 triangle;
} InlayKnot;

typedef struct {
  const InlayMesh *source;
  /* Of InlaySite and InlayKnot. */
  GArray *sites;
  GArray *knots;
  /* Of InlaySurvey, one for each knot; or NULL. */
  GArray *surveys;
  float survey_reach;
  /* Of guint32[3], which index the knots, in the order of the parts. */
  GArray *triangles;
  /* Of guint32: for each of those, inlay_mesh_get_source_triangle(). */
  GArray *source_triangles;
} InlayTessellation;

/* It borrows @source. Only the parts that are @chosen, and their neighbours' borders, are divided.
 */
InlayTessellation *inlay_tessellation_new (const InlayMesh *source, const gboolean *chosen);
void inlay_tessellation_free (InlayTessellation *self);

/* Adds a knot at @site, a @share of the way between two others, and returns its number. */
guint32 inlay_tessellation_add_knot (InlayTessellation *self, guint32 from, guint32 to, float share,
                                     guint32 site);
InlaySurvey inlay_tessellation_mix_surveys (const InlayTessellation *self, guint32 from, guint32 to,
                                            float share);

/* Puts these in place of its own. */
void inlay_tessellation_take_triangles (InlayTessellation *self, GArray *triangles,
                                        GArray *source_triangles);

/* The longest edge that is wanted at @place: above zero, and changing by less than @place does. */
typedef float (*InlaySpacingFunc) (const vec3 place, gconstpointer user_data);

/* Halves edges until all are short enough. Where that would add more than @budget triangles, all
 * spacings are widened alike. */
void inlay_tessellation_divide (InlayTessellation *self, InlaySpacingFunc spacing,
                                gconstpointer user_data, guint budget);

/* Parts for which @moved holds take their normals from their triangles. It may be NULL. */
InlayMesh *inlay_tessellation_to_mesh (const InlayTessellation *self, const gboolean *moved);

static inline InlayKnot *
inlay_tessellation_get_knot (const InlayTessellation *self, guint32 knot)
{
  return &g_array_index (self->knots, InlayKnot, knot);
}

static inline InlaySite *
inlay_tessellation_get_site (const InlayTessellation *self, guint32 knot)
{
  return &g_array_index (self->sites, InlaySite, inlay_tessellation_get_knot (self, knot)->site);
}

static inline const guint32 *
inlay_tessellation_get_corners (const InlayTessellation *self, guint triangle)
{
  return &g_array_index (self->triangles, guint32, (gsize) 3 * triangle);
}

/* The triangle's normal, twice as long as its area: before it moved, and after. */
void inlay_tessellation_get_rest_area (const InlayTessellation *self, guint triangle, vec3 area);
void inlay_tessellation_get_area (const InlayTessellation *self, guint triangle, vec3 area);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayTessellation, inlay_tessellation_free)

G_END_DECLS
