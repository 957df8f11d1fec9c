/* Where some of a mesh's triangles lie in a set of textures. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

typedef struct {
  float uv[2];
  /* MikkTSpace's, of unit length. The bitangent is sign × (normal × tangent). */
  float tangent[3];
  float sign;
} InlayAtlasCorner;

typedef struct {
  InlayMesh *mesh;
  /* Indices of the mesh's triangles, rising. */
  guint32 *triangles;
  guint n_triangles;
  /* Three for each of those. */
  InlayAtlasCorner *corners;
  /* Whether the uv is a new layout. Materials still see the mesh's own. */
  gboolean generated;
} InlayAtlas;

/* Of the parts that are @chosen, or of all if that is NULL, with the mesh's own uv. Where that
 * leaves the unit square, the textures repeat. */
InlayAtlas *inlay_atlas_new (InlayMesh *mesh, const gboolean *chosen);
/* The flat patch of inlay_probe_point_on_patch(), from 0 to 1. */
InlayAtlas *inlay_atlas_new_unit_square (void);
void inlay_atlas_free (InlayAtlas *self);

/* FALSE if much of the surface has no area in uv, or if the uv repeats past counting. */
gboolean inlay_atlas_is_usable (const InlayAtlas *self);
/* Replaces the uv with islands that fill the unit square at one scale, about @gap apart. */
void inlay_atlas_generate (InlayAtlas *self, float gap);

/* The index among the mesh's vertices of one of the corners. */
static inline guint32
inlay_atlas_get_index (const InlayAtlas *self, gsize corner)
{
  return self->mesh->indices[(gsize) 3 * self->triangles[corner / 3] + corner % 3];
}

/* The vertex at one of the corners, with the atlas's uv. */
InlayVertex inlay_atlas_get_vertex (const InlayAtlas *self, gsize corner);

typedef enum {
  INLAY_ATTRIBUTE_POSITION,
  INLAY_ATTRIBUTE_UV,
  INLAY_ATTRIBUTE_NORMAL,
  INLAY_N_ATTRIBUTES,
} InlayAttribute;

/* For files that index each attribute apart, so that faces stay joined across seams. Fills the
 * empty array of floats @values with each different value that @count triangles from @first on
 * have, and returns each corner's index among those. */
guint32 *inlay_atlas_index_attribute (const InlayAtlas *self, InlayAttribute attribute, guint first,
                                      guint count, GArray *values);

/* Twice the area of a triangle in uv: above zero where it runs anticlockwise. */
double inlay_uv_area (const float a[2], const float b[2], const float c[2]);

/* The whole numbers from @low up to but not including @high: where the unit squares start that a
 * triangle's uv reaches into. */
void inlay_atlas_find_repeats (const InlayAtlasCorner corners[3], double low[2], double high[2]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayAtlas, inlay_atlas_free)

G_END_DECLS
