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

/* Returns a file's top level, or NULL with an @error or a finding. */
typedef InlayEntry *(*InlayFileReader) (const char *path, GPtrArray *findings, GError **error);

/* groups.c */
InlayGroups *inlay_groups_read (const InlayDocument *document, InlayFileReader read_file);
InlayGroups *inlay_groups_ref (InlayGroups *self);
void inlay_groups_unref (InlayGroups *self);
/* Whether a linked file has changed, come or gone. */
gboolean inlay_groups_are_stale (const InlayGroups *self);

/* group-interface.c */
/* Fills in a definition from its entry. */
void inlay_group_read_interface (InlayGroup *self, GPtrArray *findings);

/* document.c */
/* Takes over @groups, without announcing it. The types that they replace stay valid. */
void inlay_document_set_groups (InlayDocument *self, InlayGroups *groups);
/* The entry of "groups" that @name means among the document's nodes, usable or not; or NULL. */
const InlayGroup *inlay_document_find_group (const InlayDocument *self, const char *name);
/* The nodes of @definition as a document of their own, with the parameters and the folder of their
 * file. It is for reading, and must not outlive @self. */
InlayDocument *inlay_document_open_group (const InlayDocument *self, const InlayGroup *definition);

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
