/* A look from a COLLADA effect. Assimp loses parameters, many images, and which way transparency
 * runs, so effects are read here. */
#pragma once

#include "core/assets/mesh/reader/part.h"
#include "core/assets/mesh/reader/xml.h"

/* What the effects of one file share. */
typedef struct {
  GHashTable *images;
  FileSearch *search;
  /* Whether the exporter took <transparency> at its word, when by the standard it is opacity. */
  gboolean inverts;
} ColladaContext;

void collada_context_init (ColladaContext *self, xmlNode *root, FileSearch *search);
void collada_context_clear (ColladaContext *self);

/* Leaves @look alone if @effect is NULL, or has no common profile. */
void collada_read_effect (const ColladaContext *context, xmlNode *effect, InlayLook *look);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ColladaContext, collada_context_clear)
