/* The values of the document's parameters, and the declaration of one of them. It follows the
 * document by itself. */
#pragma once

#include "ui/inspector/field-list.h"

G_BEGIN_DECLS

InlayFieldList *inlay_parameters_page_new (InlayDocument *document);

G_END_DECLS
