/* How a transfer ended: what was written or why nothing was, and what did not carry over. */
#pragma once

#include <gtk/gtk.h>

#include "ui/interchange/transfer.h"

G_BEGIN_DECLS

/* @failed is the heading if it did not succeed. The widget keeps nothing of @transfer. */
GtkWidget *inlay_transfer_report_new (const InlayTransfer *transfer, const char *failed);

G_END_DECLS
