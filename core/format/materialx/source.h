/* A MaterialX file and those that it includes, with their elements found by name. */
#pragma once

#include "core/format/xml.h"

G_BEGIN_DECLS

typedef struct MxSource MxSource;

/* Fails as inlay_xml_load() does. */
MxSource *mx_source_load (const char *path, GPtrArray *findings, GError **error);
void mx_source_free (MxSource *self);

/* The top-level elements of all the files, in order. */
const GPtrArray *mx_source_get_elements (const MxSource *self);
/* The child of @parent called @name, or with no @parent such a top-level element; or NULL. */
xmlNode *mx_source_find (MxSource *self, const xmlNode *parent, const char *name);
/* The document's own nodedef for @node, or NULL. */
xmlNode *mx_source_find_definition (MxSource *self, const xmlNode *node);
/* The nodegraph that implements @definition, or NULL. */
xmlNode *mx_source_find_graph (MxSource *self, const xmlNode *definition);
/* The absolute path that a file name in @element stands for. */
char *mx_source_resolve_path (const MxSource *self, const xmlNode *element, const char *name);

/* The interned path of the file that @element is in, or NULL for the main one. */
const char *mx_source_get_included_file (const MxSource *self, const xmlNode *element);

/* Adds a finding at @element, once however often its graph is used. */
void mx_source_report (MxSource *self, const xmlNode *element, InlayFindingKind kind,
                       const char *format, ...) G_GNUC_PRINTF (4, 5);

/* NULL if it is absent or empty. */
const char *mx_attribute (const xmlNode *element, const char *name);
/* The same, or else that of the nearest ancestor which has it. */
const char *mx_inherited_attribute (const xmlNode *element, const char *name);
/* Never NULL. */
const char *mx_name (const xmlNode *element);
/* What kind of node it is. */
const char *mx_category (const xmlNode *element);
gboolean mx_is (const xmlNode *element, const char *tag);
/* Under any of the tags that inputs have had. */
gboolean mx_is_input (const xmlNode *element);

#define MX_FOR_CHILDREN(child, parent)                                                             \
  for (xmlNode * (child) = xmlFirstElementChild ((xmlNode *) (parent)); (child) != NULL;           \
       (child) = xmlNextElementSibling (child))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MxSource, mx_source_free)

G_END_DECLS
