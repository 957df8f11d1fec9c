/* Short forms of what COLLADA needs from libxml2. Unlinked nodes are never freed. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

/* The elements called @name below @top, in order, and the first of them. @top may be NULL. */
GPtrArray *xml_find_all (xmlNode *top, const char *name);
xmlNode *xml_find (xmlNode *top, const char *name);
/* From each element's @attribute to the element. */
GHashTable *xml_index (xmlNode *top, const char *name, const char *attribute);
/* These return "" if @element is NULL or has none. A link is returned without its "#". */
const char *xml_get_attribute (xmlNode *element, const char *name);
const char *xml_get_link (xmlNode *element, const char *name);
const char *xml_get_text (xmlNode *element);
void xml_set_attribute (xmlNode *element, const char *name, const char *value);
xmlNode *xml_add_child (xmlNode *parent, const char *name);
void xml_remove_all (xmlNode *top, const char *name);
