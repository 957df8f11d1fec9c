/* Whether GL and the CPU agree on a material, and if not, where they part. */
#pragma once

#include "core/render/render.h"

G_BEGIN_DECLS

/* They agree if at least this share of points, and of pixels, is within 2/255. */
#define INLAY_PARITY_SHARE 0.99

typedef struct {
  /* The share of points at which the unlit material agrees. */
  double share;
  /* If that is too few: an output that differs though all that feeds its node agrees. The node is
   * the material itself if no other does, and GROUP/NODE inside a group. These are interned, and
   * the output is NULL if it is the only one. */
  const char *node;
  const char *type;
  const char *output;
  double node_share;
  /* Where it differs most, and what each InlayBackend gives there. */
  float position[3];
  float values[2][3];
} InlayParity;

/* Probes @material on a mesh of @scene that wears it, or else on the flat patch. */
gboolean inlay_check_parity (const InlayDocument *document, const InlayNode *material,
                             InlayScene *scene, InlayAssets *assets, InlayParity *parity,
                             GError **error);

/* The share of pixels that agree in @scene's direct-lit picture. */
gboolean inlay_check_picture_parity (InlayScene *scene, double *share, GError **error);

G_END_DECLS
