/* The declarations of a group's inputs or outputs, one at a time. */
#pragma once

#include "ui/inspector/field-list.h"

G_BEGIN_DECLS

/* @node is the interned name of the node that stands for them in the group @inside. */
InlayFieldList *inlay_port_form_new (InlayDocument *inside, const char *node);

G_END_DECLS
