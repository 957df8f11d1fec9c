/* The values of the document's parameters, and the declaration of one of them. It follows the
 * document by itself. */
#pragma once

#include "ui/inspector/field-list.h"

G_BEGIN_DECLS

InlayFieldList *inlay_parameters_page_new (InlayDocument *document);

/* The values alone, of those that the nodes which feed the decal read, short of its base. *@decal
 * is its name, which may change. */
InlayFieldList *inlay_decal_parameters_new (InlayDocument *document, const char *const *decal);

G_END_DECLS
