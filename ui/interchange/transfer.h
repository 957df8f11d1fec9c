/* One import, export, bake or pack, which runs on another thread and stages its files. */
#pragma once

#include "core/format/interchange.h"

G_BEGIN_DECLS

typedef struct InlayTransfer InlayTransfer;

/* Stages the files in @self's outputs. It may fail with an error among the findings alone. */
typedef gboolean (*InlayTransferFunc) (InlayTransfer *self, GError **error);

struct InlayTransfer {
  const InlayRegistry *registry;
  /* A copy of what goes out; or NULL, and the file that comes in. */
  InlayDocument *document;
  char *source;
  /* The file or folder to write. */
  char *target;
  /* From an option's name to its number. */
  GHashTable *options;

  InlayAssets *assets;
  InlayOutputs *outputs;
  GPtrArray *losses;
  GPtrArray *findings;
  GCancellable *cancellable;
  /* In thousandths. Atomic. */
  int progress;
  gboolean succeeded;
  GError *error;
};

/* The caller fills in the fields before the options. */
InlayTransfer *inlay_transfer_new (void);
/* Removes whatever was not committed. */
void inlay_transfer_free (InlayTransfer *self);

guint inlay_transfer_get_option (const InlayTransfer *self, const char *name);

/* An InlayProgressFunc for the transfer in @user_data. */
void inlay_transfer_note_progress (double fraction, const InlayPicture *picture,
                                   gpointer user_data);

/* Blocks. A document with errors does not go out; they are then the findings. */
void inlay_transfer_run (InlayTransfer *self, InlayTransferFunc func);

/* The staged paths at which something is already. It borrows them. */
GPtrArray *inlay_transfer_list_replaced (const InlayTransfer *self);

G_END_DECLS
