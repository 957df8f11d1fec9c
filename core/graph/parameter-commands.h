/* More commands, as in commands.h, for a document's parameters. All but the first two take the
 * whole document, and not the inside of a group. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* Declares a parameter, and returns its interned name: @stem, numbered if that is taken. */
const char *inlay_document_add_parameter (InlayDocument *self, const char *stem, InlayDataType type,
                                          InlayValue value);

/* Sets its "min", "max" or "help". INLAY_VALUE_UNSET removes that. */
void inlay_document_annotate_parameter (InlayDocument *self, const char *name, const char *key,
                                        InlayValue value);

/* Its uses follow. Fails if @new_name is taken, or could not be given on a command line. */
gboolean inlay_document_rename_parameter (InlayDocument *self, const char *name,
                                          const char *new_name, GError **error);

/* The inputs that used it keep its value. */
void inlay_document_remove_parameter (InlayDocument *self, const char *name);

G_END_DECLS
