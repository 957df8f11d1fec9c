/* The two steps of a generated uv layout. */
#pragma once

#include "core/bake/atlas.h"

G_BEGIN_DECLS

/* Pieces of a surface, each laid flat at its true size without covering itself. */
typedef struct {
  /* The atlas's triangles, chart by chart. */
  guint32 *members;
  /* Of guint32: where each chart starts among those, and then their number. */
  GArray *starts;
} InlayCharts;

/* Sets the uv of @atlas to each corner's place in its chart, in diagonals of the mesh. */
InlayCharts *inlay_charts_new (InlayAtlas *atlas);
void inlay_charts_free (InlayCharts *self);

/* Turns, scales and moves them into the unit square. So many that the gaps would crowd them out get
 * less than @gap. */
void inlay_charts_pack (const InlayCharts *self, InlayAtlas *atlas, float gap);

/* The box around the uv of @count @members, as seen along the unit vector @right. */
void inlay_chart_find_box (const InlayAtlas *atlas, const guint32 *members, guint count,
                           const float right[2], float low[2], float high[2]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayCharts, inlay_charts_free)

G_END_DECLS
