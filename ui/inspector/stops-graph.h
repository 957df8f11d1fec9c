/* A ramp's gradient or a curve's plot, with a handle for each stop. A drag moves a handle, a press
 * elsewhere adds one, Delete removes it, and Page Up and Page Down choose another. */
#pragma once

#include "ui/inspector/field.h"

G_BEGIN_DECLS

/* It edits the stops of @field. The index of the chosen one is kept in @selected, and the field is
 * shown again when that changes. */
GtkWidget *inlay_stops_graph_new (InlayField *field, guint *selected);

/* Of InlayStop: those that @field shows, in the order written. */
GArray *inlay_stops_copy_from_field (InlayField *field);
void inlay_stops_commit (InlayField *field, const GArray *stops, gboolean continues);
/* A stop at @position, on the straight line between its neighbours. */
InlayStop inlay_stops_make_between (const InlayStops *stops, double position);

G_END_DECLS
