/* Rewrites a COLLADA file into one that Assimp reads rightly, and keeps what it would get wrong. */
#pragma once

#include "core/assets/mesh/mesh.h"
#include "core/assets/mesh/reader/xml.h"

/* In the rewritten file, a material's name is its index among these. The first stands in wherever
 * no material is bound. */
typedef struct {
  char *name;
  /* As in InlayLook. */
  float opacity;
  float masked_opacity;
  gboolean mask_is_alpha;
} ColladaMaterial;

/* The result states no unit or up axis. Those two are left alone if the file has none either. */
GBytes *collada_prepare (GBytes *contents, double *unit, InlayUpAxis *up_axis, GArray **materials,
                         GError **error);

/* The part of that work that concerns materials. Returns an array of ColladaMaterial. */
GArray *collada_prepare_materials (xmlNode *root);
