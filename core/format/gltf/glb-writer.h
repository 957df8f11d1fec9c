/* A binary glTF file in the making: its JSON, and the bytes that this refers to. */
#pragma once

#include "core/output/json-build.h"
#include "core/output/outputs.h"

G_BEGIN_DECLS

typedef struct {
  json_object *root;
  /* Of GBytes: the buffer's views. */
  GPtrArray *views;
  gsize size;
} InlayGlb;

InlayGlb *inlay_glb_new (void);
void inlay_glb_free (InlayGlb *self);

/* Lends a new object at the end of one of the root's lists, and gives its @index. */
json_object *inlay_glb_add (InlayGlb *self, const char *list, guint *index);
/* Returns the index of a new buffer view. @target is 0 for an image. */
guint inlay_glb_add_view (InlayGlb *self, GBytes *bytes, guint target);
/* Lends the object of the extension called @name on @owner, and declares that it is used. */
json_object *inlay_glb_use_extension (InlayGlb *self, json_object *owner, const char *name);

gboolean inlay_glb_write (InlayGlb *self, InlayOutputs *outputs, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayGlb, inlay_glb_free)

G_END_DECLS
