/* Lowering a material without making a program of it: all that validation needs of the compiler. */
#pragma once

#include "core/compile/compile.h"

G_BEGIN_DECLS

/* What one visit to a `message` node came to. */
typedef struct {
  const InlayNode *node;
  /* Interned. */
  const char *name;
  gboolean is_found;
  /* The output that was wanted is `found`. */
  gboolean asks_whether_found;
} InlayMessageLookUp;

typedef struct {
  /* Takes the images, each in the encoding that is used. If it is NULL, none is read. */
  InlayAssets *assets;
  void (*note_message) (const InlayMessageLookUp *look_up, gpointer user_data);
  gpointer user_data;
  /* For inlay_rehearse() itself: instructions are counted, and not made. */
  gboolean is_rough;
} InlayRehearsal;

/* Puts groups' nodes in the place of their instances; see inlay_document_expand(). */
InlayDocument *inlay_expand_for_lowering (const InlayDocument *document, const InlayNode **node,
                                          guint *output, GError **error);

/* Fails where compiling the @material of such an expansion would. @pass is NULL for its own. */
gboolean inlay_rehearse (const InlayRehearsal *self, const InlayDocument *expanded,
                         const InlayNode *material, const InlayNode *pass, GError **error);

G_END_DECLS
