/* Commands, as in commands.h, that make groups and change what they take and give. Their nodes are
 * edited through inside.h. Each may be given a whole document or the inside of a group. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* Moves @nodes, which is NULL-terminated, into a new group, and puts an instance in their place.
 * Each link that crosses the border becomes an input or an output. Materials stay outside. Returns
 * the instance's name. Fails if a node outside would both feed the group and be fed by it. */
const char *inlay_document_make_group (InlayDocument *self, const char *const *nodes,
                                       GError **error);
/* Puts the group's nodes in the place of one instance, and keeps the group. Returns a table from
 * their interned names in the group to those here. Fails if the picture would change: for an
 * instance that is bypassed, or one whose ports convert what they are given. */
GHashTable *inlay_document_ungroup (InlayDocument *self, const char *instance, GError **error);

/* Its instances follow. */
gboolean inlay_document_rename_group (InlayDocument *self, const char *group, const char *new_name,
                                      GError **error);
/* Links a group of @library, which was read from a file, unless that is linked already. Returns the
 * type of its instances. */
const InlayNodeType *inlay_document_link_group (InlayDocument *self, const InlayDocument *library,
                                                const char *group, GError **error);

typedef enum {
  INLAY_PORT_INPUT,
  INLAY_PORT_OUTPUT,
} InlayPortSide;

/* These change the group that @inside is the inside of. */

/* Adds an input like the node's, with its value as the default, or an output that gives the node's.
 * Returns its name. */
const char *inlay_document_expose_port (InlayDocument *inside, InlayPortSide side, const char *node,
                                        const char *port, GError **error);
/* Whatever uses it follows, inside the group and at its instances in this file. A NULL @new_name
 * removes it, with those uses, unless it is the only output. */
gboolean inlay_document_rename_port (InlayDocument *inside, InlayPortSide side, const char *port,
                                     const char *new_name, GError **error);

/* Sets a key of the port's declaration, such as "type", "min" or "help"; INLAY_VALUE_UNSET removes
 * it. A new type drops the default and the limits, and a new limit brings the default within it. */
void inlay_document_annotate_port (InlayDocument *inside, InlayPortSide side, const char *port,
                                   const char *key, InlayValue value);
/* Swaps it with the next port if @step is 1, or the one before if -1. Links keep their meaning. */
void inlay_document_move_port (InlayDocument *inside, InlayPortSide side, const char *port,
                               int step);

G_END_DECLS
