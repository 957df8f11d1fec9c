/* From a material's channels to an effect of the common profile. */
#pragma once

#include <libxml/tree.h>

#include "core/format/baked-material.h"

G_BEGIN_DECLS

/* The name by which effects know the mesh's uv. */
#define INLAY_COLLADA_UV "UV"

/* With the recipes that an effect is made from. */
InlayBakedScene *inlay_collada_bake (const InlayExportJob *job, GError **error);

/* Adds an effect called @id to @effects, and its images to @images and to the job's outputs. The
 * ids that it makes up are @id, a dot and a word. */
gboolean inlay_collada_add_effect (const InlayExportJob *job, const InlayBakedMaterial *material,
                                   const char *id, xmlNode *effects, xmlNode *images,
                                   GError **error);

G_END_DECLS
