/* The ways in which the viewport can show a document. A row of the table in lens.c adds one to the
 * menu. */
#pragma once

#include "core/assets/image/picture.h"
#include "core/scene/view.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_LENS_LIT,
  INLAY_LENS_WIPE,
  INLAY_LENS_DIFFERENCE,
  INLAY_LENS_CHANNEL,
  /* These two are of one node, which stays the same whatever is selected later. */
  INLAY_LENS_DECAL,
  INLAY_LENS_OUTPUT,
} InlayLensKind;

typedef struct InlayLens InlayLens;

typedef struct {
  const InlayLens *lens;
  /* Interned; NULL unless the lens's kind needs them. */
  const char *node;
  const char *output;
} InlayLensChoice;

/* Turns what was drawn into what is shown, on the preview's thread. */
typedef void (*InlayDevelopFunc) (InlayPicture *picture);

struct InlayLens {
  const char *name;
  /* Marked for translation. */
  const char *label;
  InlayLensKind kind;
  /* Runs in the background, on a copy of the document that it may edit. NULL for the lit scene. */
  InlayScene *(*build) (const InlayLensChoice *choice, InlayDocument *copy, InlayAssets *assets,
                        GError **error);
  InlayChannelKind channel;
  /* May be NULL. */
  InlayDevelopFunc develop;
};

/* In the menu's order, the lit view first. The last has no name. */
const InlayLens *inlay_lens_get_all (void);

/* A choice as an action's target: "albedo", "selector::NODE" or "output:alpha:NODE". Text that
 * names no lens gives the lit view. */
InlayLensChoice inlay_lens_choice_parse (const char *text);
char *inlay_lens_choice_to_string (const InlayLensChoice *self);

/* Whether @document still has what the choice is of. */
gboolean inlay_lens_choice_applies (const InlayLensChoice *self, const InlayDocument *document);

/* In lens-output.c. */
InlayScene *inlay_lens_build_output (const InlayLensChoice *choice, InlayDocument *copy,
                                     InlayAssets *assets, GError **error);

G_END_DECLS
