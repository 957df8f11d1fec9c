/* A number that is its own slider: drag it sideways, or click it and type.
 *
 * Signals:
 *   edited (double number, gboolean continues): @continues is TRUE for all of a drag but its start.
 */
#pragma once

#include <gtk/gtk.h>

#include "core/graph/node-type.h"

G_BEGIN_DECLS

#define INLAY_TYPE_NUMBER_ENTRY (inlay_number_entry_get_type ())
G_DECLARE_FINAL_TYPE (InlayNumberEntry, inlay_number_entry, INLAY, NUMBER_ENTRY, GtkWidget)

/* Takes its ranges and unit from @input. Screen readers call it @label. */
GtkWidget *inlay_number_entry_new (const InlayInput *input, const char *label);

void inlay_number_entry_show (InlayNumberEntry *self, double number);

G_END_DECLS
