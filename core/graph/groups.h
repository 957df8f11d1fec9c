/* A document's groups and those that they lead to in other files: see docs/groups.md. For
 * core/graph, core/format and core/check alone. Once read they never change, so copies of the
 * document share them across threads. */
#pragma once

#include "core/graph/document-private.h"

G_BEGIN_DECLS

/* Of one group: of its inputs, and of its outputs. */
#define INLAY_MAX_GROUP_PORTS 256
#define INLAY_MAX_LINKED_FILES 1000

struct InlayGroupFile {
  /* Interned and absolute; NULL for the document's own. */
  const char *path;
  /* Where its paths start from. NULL for a document that has never been saved. */
  char *folder;
  /* NULL if it holds no document; then there is an @error, or a finding that says why. */
  InlayEntry *root;
  GError *error;
  /* From a name to its InlayGroup. */
  GHashTable *groups;
};

/* One entry of a file's "groups": a definition, or a link to one. */
struct InlayGroup {
  const InlayGroupFile *file;
  const InlayEntry *entry;
  /* What its instances are. Its `group` is the definition, or NULL if there is no usable one. */
  InlayNodeType type;

  /* Of a definition: */
  /* InlayInput and InlayOutput. */
  GArray *inputs;
  GArray *outputs;
  /* For each output, the InlayInput that takes its value, and the entry that holds that. */
  GArray *output_ports;
  GPtrArray *output_values;
  /* What the inputs point at. */
  GPtrArray *allocations;
  /* It includes itself, so its outputs are empty. Every loop has one such. */
  gboolean loops;
};

struct InlayGroups {
  /* The document's own file is the first. */
  GPtrArray *files;
  /* The definitions that the document's groups lead to. The rest have not been looked at. */
  GPtrArray *definitions;
  /* What is wrong with the files, the links and the definitions, short of their nodes. */
  GPtrArray *findings;
  /* From each path that was linked to what stat() said of it. */
  GHashTable *stamps;
  /* The document's groups, then the built-in types that they do not hide. */
  InlayRegistry types;
};

/* groups.c */
InlayGroups *inlay_groups_read (const InlayDocument *document);
InlayGroups *inlay_groups_ref (InlayGroups *self);
void inlay_groups_unref (InlayGroups *self);
/* Whether a linked file has changed, come or gone. */
gboolean inlay_groups_are_stale (const InlayGroups *self);

/* After an edit: reads the groups again, unless no more than their nodes has changed. Returns
 * whether it did. */
gboolean inlay_document_update_groups (InlayDocument *self);

/* group-interface.c */
/* Fills in a definition from its entry. */
void inlay_group_read_interface (InlayGroup *self, GPtrArray *findings);

/* document.c */
/* Takes over @groups, without announcing it. The types that they replace stay valid. */
void inlay_document_set_groups (InlayDocument *self, InlayGroups *groups);
/* The entry of "groups" that @name means among the document's nodes, usable or not; or NULL. */
const InlayGroup *inlay_document_find_group (const InlayDocument *self, const char *name);
/* The definition of that name in the document's own file. */
const InlayGroup *inlay_document_require_definition (const InlayDocument *self, const char *name,
                                                     GError **error);
/* Its entry as it now stands: edits of its nodes leave the one in @definition behind. */
const InlayEntry *inlay_document_get_group_entry (const InlayDocument *self,
                                                  const InlayGroup *definition);
/* The nodes of @definition as a document of their own, with the parameters and the folder of their
 * file. It is for reading, and must not outlive @self. */
InlayDocument *inlay_document_open_group (const InlayDocument *self, const InlayGroup *definition);

/* group-commands.c */
/* An InlayNameTest, of whether a new group may not have that name. */
gboolean inlay_document_is_type_taken (const char *name, gconstpointer document);
/* In a group's entry, @list is "inputs" or "outputs". @group, @index and the result may be NULL. */
const InlayEntry *inlay_group_entry_find_port (const InlayEntry *group, const char *list,
                                               const char *name, guint *index);
/* Appends @port under a free name like @stem, and returns that. */
const char *inlay_group_entry_add_port (InlayEntry **group, const char *list, const char *stem,
                                        const InlayEntry *port);
void inlay_refuse_more_ports (GError **error);

/* ungrouping.c */
/* An instance stands where the rightmost of its nodes does, so that its wires run forwards. */
void inlay_node_state_keep_rightmost (InlayNodeState *anchor, const InlayNodeState *state);

/* fragment.c */
/* An edit that adds copies of nodes, as inlay_document_duplicate() does. */
GHashTable *inlay_document_insert_nodes (InlayDocument *self, const InlayEntry *const *entries,
                                         guint n_entries);

/* expansion.c */
/* A value that has come into or out of a group, and that the input at its end refuses or is to
 * read a file by. */
typedef struct {
  /* In the expansion. */
  const InlayNode *node;
  guint input;
  InlaySource source;
  InlayFault fault;
  /* Where it is written: the definition, or NULL for the document; and the instance. */
  const InlayGroup *group;
  InlaySite site;
} InlayArrival;

/* Expands every node of the document, and adds to the InlayArrivals unless they are NULL. */
InlayDocument *inlay_document_expand_all (const InlayDocument *self, GArray *arrivals,
                                          GError **error);

G_END_DECLS
