/* Reading and changing the elements of a drawing's XML. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_BEGIN_DECLS

/* NOLINTBEGIN(bugprone-macro-parentheses): @child is declared. */
#define INLAY_SVG_FOR_EACH_CHILD(child, parent)                                                    \
  for (xmlNode *child = xmlFirstElementChild (parent); (child) != NULL;                            \
       (child) = xmlNextElementSibling (child))
/* NOLINTEND(bugprone-macro-parentheses) */

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

/* @drawing is a file that librsvg has read, and so is within its limits. May return NULL. */
xmlDoc *inlay_svg_parse (const GString *drawing);
GString *inlay_svg_print (xmlDoc *document);

/* In any namespace. Returns NULL if there is none. */
char *inlay_svg_get_attribute (const xmlNode *element, const char *name);
/* @element may be NULL. */
gboolean inlay_svg_is (const xmlNode *element, const char *name);
/* With a @value of NULL, whether the attribute is absent. */
gboolean inlay_svg_has (const xmlNode *element, const char *name, const char *value);
/* The attribute @name, if it starts with a number. */
double inlay_svg_get_number (const xmlNode *element, const char *name, double otherwise);
/* The doubles that the attribute @name lists. */
GArray *inlay_svg_get_numbers (const xmlNode *element, const char *name);
/* Does nothing if @value is NULL. */
void inlay_svg_set (xmlNode *element, const char *name, const char *value);
void inlay_svg_copy_attribute (xmlNode *to, const char *name, const xmlNode *from,
                               const char *otherwise);
void inlay_svg_add_style (xmlNode *element, const char *declarations);
/* Moves @element in its own space. */
void inlay_svg_translate (xmlNode *element, double x, double y);
xmlNode *inlay_svg_add (xmlNode *parent, const char *name);
/* Returns a new element in the place of @element, which becomes its child. */
xmlNode *inlay_svg_wrap (xmlNode *element, const char *name);

G_END_DECLS
