/* The elements of a document that Cairo's SVG surface wrote. */
#pragma once

#include <cairo.h>
#include <glib.h>

G_BEGIN_DECLS

typedef struct InlayTraced InlayTraced;
struct InlayTraced {
  char *name;
  /* With the properties in `style`. */
  GHashTable *attributes;
  GPtrArray *children;
  InlayTraced *parent;
  /* Of the whole document. */
  GHashTable *by_id;
};

/* Returns a group that holds the document, or NULL. */
InlayTraced *inlay_traced_parse (const GString *document);
void inlay_traced_free (InlayTraced *self);

/* @element may be NULL. */
gboolean inlay_traced_is (const InlayTraced *element, const char *name);
gboolean inlay_traced_has (const InlayTraced *element, const char *name, const char *value);
const char *inlay_traced_get (const InlayTraced *element, const char *name, const char *otherwise);
double inlay_traced_get_number (const InlayTraced *element, const char *name, double otherwise);

/* The doubles of a list, or of a function such as rgb() or matrix(). */
GArray *inlay_traced_get_numbers (const InlayTraced *element, const char *name);

/* Follows "#id" or "url(#id)". */
const InlayTraced *inlay_traced_follow (const InlayTraced *element, const char *name);

/* Puts the matrix in the attribute @name, if there is one, before @matrix. */
gboolean inlay_traced_transform (const InlayTraced *element, const char *name,
                                 cairo_matrix_t *matrix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayTraced, inlay_traced_free)

G_END_DECLS
