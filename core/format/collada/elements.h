/* Adding elements to a COLLADA document. All text is escaped. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_BEGIN_DECLS

/* @path names elements, each inside the one before: "technique/bump". Returns the last, which gets
 * @text unless that is NULL, and the attributes that follow as names and values. */
xmlNode *inlay_collada_add (xmlNode *parent, const char *path, const char *text,
                            ...) G_GNUC_NULL_TERMINATED;
xmlNode *inlay_collada_add_floats (xmlNode *parent, const char *path, const float *numbers,
                                   gsize count);

void inlay_collada_set (xmlNode *element, const char *attribute, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

G_END_DECLS
