/* The report of an export or a bake: what the files could not carry as it was. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  /* It is there, but as a texture. */
  INLAY_LOSS_BAKED,
  INLAY_LOSS_APPROXIMATED,
  INLAY_LOSS_DROPPED,
} InlayLossKind;

typedef struct {
  InlayLossKind kind;
  /* A sentence. */
  char *message;
  /* The interned names of the nodes that it is true of, if any. */
  GPtrArray *nodes;
} InlayLoss;

/* An empty array of InlayLoss pointers that owns them. */
GPtrArray *inlay_losses_new (void);

/* Equal messages become one entry, which keeps the report short: so give the node's name as @node,
 * which may be NULL, and not in the message. Does nothing if @losses is NULL. */
void inlay_losses_add (GPtrArray *losses, InlayLossKind kind, const char *node, const char *format,
                       ...) G_GNUC_PRINTF (4, 5);

/* A word for the kind, to head a line. */
const char *inlay_loss_kind_get_label (InlayLossKind kind);
/* The message, and then the first few nodes. */
char *inlay_loss_describe (const InlayLoss *self);

G_END_DECLS
