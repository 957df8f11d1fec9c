/* A document's shade trees, read as stacks of layers. */
#pragma once

#include "core/graph/passing.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_STACK_MATERIAL,
  /* A decal, or a group that has a base. */
  INLAY_STACK_LAYER,
  /* The reflectance under a material's lowest layer. */
  INLAY_STACK_BASE,
} InlayStackKind;

/* Names are interned. */
typedef struct {
  InlayStackKind kind;
  const char *node;
  const char *material;
  /* The material, or the decal in whose decal branch it lies. Layers that share this are a run. */
  const char *parent;
  /* How many decals it lies inside. */
  guint depth;
  /* The input that is linked to it. */
  InlayInputRef holder;
} InlayStackRow;

/* Of InlayStackRow: each material, then its layers from the top, each followed by those inside it,
 * then its base. A layer that a material uses twice is listed once. */
GArray *inlay_stack_list (const InlayDocument *document);

static inline const InlayStackRow *
inlay_stack_get_row (const GArray *rows, guint index)
{
  return &g_array_index (rows, InlayStackRow, index);
}

/* The first row of the interned @node, or NULL. */
const InlayStackRow *inlay_stack_find (const GArray *rows, const char *node);

/* FALSE for NULL. */
gboolean inlay_node_is_decal (const InlayNode *node);
/* The node that feeds @input, past any reroutes; or NULL. */
const InlayNode *inlay_node_get_feeder (const InlayDocument *document, const InlayNode *node,
                                        const char *input);

/* The interned names of @layer and of its twins: the decals that lay the same artwork, in the same
 * space, on other materials. They are edited as one. */
GPtrArray *inlay_stack_list_twins (const InlayDocument *document, const GArray *rows,
                                   const char *layer);
/* The same, listing the rows itself. It is empty unless @layer is one. */
GPtrArray *inlay_stack_find_twins (const InlayDocument *document, const char *layer);

/* TRUE if @input of the layer @node is one of those that make its base. */
gboolean inlay_layer_input_is_base (const InlayNode *node, const char *input);

/* The layer that the interned @node stands for: itself if it is one, or else the one whose artwork,
 * finish or placing it is part of. NULL if @node is, or if anything but that layer and its twins
 * uses it. */
const char *inlay_stack_find_owner (const InlayDocument *document, const GArray *rows,
                                    const char *node);

G_END_DECLS
