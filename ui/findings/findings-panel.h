/* The list of what is wrong with the document. It is hidden while nothing is. A click on a finding
 * activates "win.show-finding" with the path of its node. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define INLAY_TYPE_FINDINGS_PANEL (inlay_findings_panel_get_type ())
G_DECLARE_FINAL_TYPE (InlayFindingsPanel, inlay_findings_panel, INLAY, FINDINGS_PANEL, GtkBox)

/* @findings is an array of InlayFinding. @file_name is shown with those whose line is not 0. */
void inlay_findings_panel_show (InlayFindingsPanel *self, const char *file_name,
                                const GPtrArray *findings);

G_END_DECLS
