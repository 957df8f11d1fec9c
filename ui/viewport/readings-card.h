#pragma once

#include <gtk/gtk.h>

#include "ui/viewport/readings.h"

G_BEGIN_DECLS

/* Replaces what @box holds. With NULL for @readings, it asks for a click. */
void inlay_readings_card_fill (GtkBox *box, const GArray *readings, gboolean has_more);

G_END_DECLS
