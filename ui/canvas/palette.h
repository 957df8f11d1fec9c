/* The canvas's colours, in the light and the dark style. */
#pragma once

#include <gtk/gtk.h>

#include "core/graph/finding.h"
#include "core/graph/node-type.h"

G_BEGIN_DECLS

typedef struct {
  gboolean dark;
  GdkRGBA background;
  GdkRGBA card;
  GdkRGBA outline;
  GdkRGBA shadow;
  GdkRGBA text;
  GdkRGBA accent;
  GdkRGBA error;
} CanvasPalette;

/* The parts of a decal. */
typedef enum {
  CANVAS_BRANCH_SELECTOR,
  CANVAS_BRANCH_DECAL,
  CANVAS_BRANCH_BASE,
  CANVAS_N_BRANCHES,
} CanvasBranch;

/* Reads @widget's present style. */
CanvasPalette canvas_palette_from_widget (GtkWidget *widget);

GdkRGBA canvas_palette_get_type_color (const CanvasPalette *self, InlayDataType type);
/* A background for white text. @type may be NULL, for an unknown one. */
GdkRGBA canvas_palette_get_header_color (const CanvasPalette *self, const InlayNodeType *type);
GdkRGBA canvas_palette_get_branch_color (const CanvasPalette *self, CanvasBranch branch);
/* Of a frame, or else of a note. */
GdkRGBA canvas_palette_get_paper_color (const CanvasPalette *self, gboolean is_frame);
GdkRGBA canvas_palette_get_severity_color (InlaySeverity severity);

static inline GdkRGBA
canvas_color_fade (GdkRGBA color, float alpha)
{
  color.alpha *= alpha;
  return color;
}

G_END_DECLS
