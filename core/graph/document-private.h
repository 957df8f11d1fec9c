/* The inside of a document, for core/graph, core/format and core/check alone. */
#pragma once

#include "core/graph/commands.h"
#include "core/graph/entry.h"
#include "core/graph/inside.h"
#include "core/graph/passing.h"

G_BEGIN_DECLS

/* The version of the file format: the value of "inlay". */
#define INLAY_FORMAT_VERSION 1
/* The keys of the file's top level. */
#define INLAY_SECTIONS                                                                             \
  INLAY_KEYS ("inlay", "parameters", "groups", "nodes", "scene", "layout", "notes")

/* All that a document says of one node. */
typedef struct {
  /* Its key is the node's name. NULL where there is no such node. */
  InlayEntry *entry;
  gboolean has_position;
  double position[2];
} InlayNodeState;

/* Whether it can be a node's place in the layout. */
static inline gboolean
inlay_value_is_position (const InlayValue *value)
{
  return value->n_numbers == 2 && inlay_numbers_fit (value->numbers, 2);
}

/* With a new reference to @entry, and its place in @layout, which may be NULL. */
InlayNodeState inlay_node_state_read (const InlayEntry *entry, const InlayEntry *layout);

struct InlayNode {
  InlayNodeState state;

  /* These follow from the state. */
  const char *type_name;
  const InlayNodeType *type;
  const InlayEntry *inputs;
  gboolean says_bypass;
  gboolean is_ports;

  /* The document's revision when @inputs last changed. */
  guint64 inputs_revision;

  /* Whether it is among the document's unlisted nodes, and whether that is to take it out. */
  gboolean is_unlisted;
  gboolean is_gone;

  /* What it hands on, which holds while @far_end_revision is the document's. */
  const InlayValue *far_end;
  guint64 far_end_revision;

  /* The type of its numeric outputs, which holds while @numeric_revision is the document's. */
  InlayDataType numeric_type;
  guint64 numeric_revision;

  /* For a walk along the links to keep its state in: see inlay_document_clear_marks(). */
  guint mark;

  /* In an expansion, what each input comes to; else NULL. */
  InlaySource *sources;
};

typedef struct InlayHistory InlayHistory;
typedef struct InlayInside InlayInside;
/* Defined in core/graph/groups.h. */
typedef struct InlayGroups InlayGroups;
typedef struct InlayGroupFile InlayGroupFile;

/* Returns a file's top level, or NULL with an @error or a finding. */
typedef InlayEntry *(*InlayFileReader) (const char *path, GPtrArray *findings, GError **error);

struct _InlayDocument {
  GObject parent_instance;

  const InlayRegistry *registry;
  char *path;
  /* Where the file really is, with symbolic links followed. NULL if @path is. */
  char *folder;

  /* The file's top level, less the nodes and their places in the layout. */
  InlayEntry *root;
  /* Read through inlay_document_get_node(), which first enters the @unlisted ones that have come or
   * gone: all at once, since each by itself would shift the whole array. */
  GPtrArray *listed;
  GPtrArray *unlisted;
  /* By the interned name's address. */
  GHashTable *nodes_by_name;
  /* Built-in types that were looked for lately, by their name's hash. */
  const InlayNodeType *recent_types[32];
  /* Goes up with each edit. */
  guint64 revision;
  InlayHistory *history;
  /* Whether a command line has given a parameter a path, which is held as an absolute one. */
  gboolean has_assigned_path;

  /* NULL if it has none. */
  InlayGroups *groups;
  /* Those that it had before they were read again, since their types may still be on show. */
  GSList *earlier_groups;
  /* The definition whose nodes these are, or NULL: see inlay_document_open_group(). */
  const InlayGroup *group;
  /* Set if those nodes can be edited: see inlay_document_enter_group(). */
  InlayInside *inside;
  /* For linked groups. They come only from documents that were read, which have one. */
  InlayFileReader read_file;

  /* Made on first use: see inlay_document_get_users() and inlay_document_get_scene(). */
  GHashTable *users;
  InlaySceneSettings *scene;
};

/* document.c. The first two exchange what the document holds with what is given, and neither record
 * nor announce it. @name is interned. */
void inlay_document_swap_node (InlayDocument *self, const char *name, InlayNodeState *state);
void inlay_document_swap_root (InlayDocument *self, InlayEntry **root);
/* As inlay_document_copy(), but without the nodes. */
InlayDocument *inlay_document_copy_root (const InlayDocument *self);
/* NULL if there is no such type, or if it is a group that cannot be used. */
const InlayNodeType *inlay_document_find_type (const InlayDocument *self, const char *name);
void inlay_document_announce (InlayDocument *self, InlayChange changes);
/* NULL unless @value is a link to a node that exists. */
const InlayNode *inlay_document_find_linked_node (const InlayDocument *self,
                                                  const InlayValue *value);
/* Sets every node's mark to 0. */
void inlay_document_clear_marks (const InlayDocument *self);
GStrv inlay_split_scene_place (const char *place);
/* The set of the interned names of the nodes that link to the interned @name, or NULL if none do.
 */
GHashTable *inlay_document_get_users (const InlayDocument *self, const char *name);

/* commands.c */
typedef gboolean (*InlayNameTest) (const char *name, gconstpointer data);
/* Returns @stem, numbered if it is taken, interned. */
const char *inlay_make_free_name (const char *stem, InlayNameTest is_taken, gconstpointer data);
gboolean inlay_map_has_key (const char *key, gconstpointer map);
const char *inlay_document_make_node_name (const InlayDocument *self, const char *stem);
InlayEntry *inlay_entry_new_node (const char *name, const char *type);
/* Part of an edit. Takes over @entry. */
void inlay_document_change_entry (InlayDocument *self, const InlayNode *node, InlayEntry *entry,
                                  InlayChange changes);
/* A whole edit. Takes over @root. */
void inlay_document_edit_root (InlayDocument *self, InlayEntry *root, InlayChange changes);

/* passing.c */
gboolean inlay_node_hands_on (const InlayNode *node);
gboolean inlay_node_is_bypassed_decal (const InlayNode *node);

/* inside.c */
void inlay_inside_free (InlayInside *self);
/* NULL unless @node is the name of one of the two nodes for the ports. */
const InlayNodeType *inlay_inside_find_port_type (const InlayInside *self, const char *node);
void inlay_inside_note_change (InlayInside *self, InlayChange changes);
/* Brings the whole document up to date with @self, and returns it. */
InlayDocument *inlay_document_write_back (InlayDocument *self);
/* Makes the document's nodes and their places those of *@group. */
void inlay_document_store_nodes (const InlayDocument *self, InlayEntry **group);

/* history.c */
InlayHistory *inlay_history_new (void);
void inlay_history_free (InlayHistory *self);
/* An edit is any number of changes between these two. The second announces them. */
void inlay_document_begin_edit (InlayDocument *self);
void inlay_document_end_edit (InlayDocument *self);
/* These take over the entry, and do nothing if it is what the document holds already. @name is
 * interned. */
void inlay_document_change_node (InlayDocument *self, const char *name, InlayNodeState state,
                                 InlayChange changes);
void inlay_document_change_root (InlayDocument *self, InlayEntry *root, InlayChange changes);
void inlay_document_mark_saved (InlayDocument *self, guint64 version);
/* Replaces every entry that undo or redo could bring back. */
void inlay_history_filter (InlayHistory *self, InlayEntryFilter filter_node,
                           InlayEntryFilter filter_root, gconstpointer data);

/* paths.c */
/* The absolute path of the file that writing to @path reaches, which need not exist. */
char *inlay_follow_links (const char *path);
/* Makes @path absolute against @folder, which is absolute and has no symbolic links. */
char *inlay_resolve_path (const char *folder, const char *path);
/* The same, against the current folder if @folder is NULL. */
char *inlay_resolve_path_or_here (const char *folder, const char *path);
/* A built-in mesh's name has no extension, and a mesh file needs one. */
gboolean inlay_mesh_name_is_path (const char *mesh);
/* Says where the document's file is, leaving the paths in it as they are. */
void inlay_document_set_path (InlayDocument *self, const char *path);
/* The same, but rewrites the paths in it and in its history so that they name the same files.
 * A NULL @path makes them absolute. Returns what there is to announce. */
InlayChange inlay_document_move_to (InlayDocument *self, const char *path);

/* parameters.c */
/* The types that a parameter may have, by name. NULL-terminated. */
const char *const *inlay_parameter_get_type_names (void);
InlayParameter inlay_parameter_from_entry (const InlayEntry *entry);
/* "Did you mean …?", or the names that there are. */
char *inlay_document_suggest_parameter (const InlayDocument *self, const char *name);

/* resolve.c */
typedef enum {
  INLAY_FAULT_NONE,
  INLAY_FAULT_WRONG_TYPE,
  INLAY_FAULT_UNKNOWN_CHOICE,
  INLAY_FAULT_NOT_FINITE,
  INLAY_FAULT_OUT_OF_RANGE,
  INLAY_FAULT_NO_NODE,
  INLAY_FAULT_NO_OUTPUT,
  INLAY_FAULT_NO_PARAMETER,
  INLAY_FAULT_NO_GROUP_INPUT,
  /* The fault is that of the linked node or the parameter. */
  INLAY_FAULT_ELSEWHERE,
} InlayFault;

/* As inlay_parameter_resolve(), for a parameter that has a type. In parameters.c. */
InlayFault inlay_parameter_read (const InlayParameter *parameter, InlaySource *source);
/* What @input comes to while it is not set. */
InlaySource inlay_input_get_default (const InlayInput *input);
/* Whether @input takes the plain value in @source. A choice is looked up by its name. */
InlayFault inlay_input_admit (const InlayInput *input, InlaySource *source);
/* Reads a plain value as @input would. */
InlayFault inlay_input_read_value (const InlayInput *input, const InlayValue *value,
                                   InlaySource *source);
/* Reads any value that is set. After a fault, @source holds as much as was found out. A group's
 * input is a link with no node, and with the input's index as its output. */
InlayFault inlay_document_read_value (const InlayDocument *self, const InlayInput *input,
                                      const InlayValue *value, InlaySource *source);

/* scene-settings.c */
/* @scene and @findings may be NULL. Whatever is wrong counts as not given. */
InlaySceneSettings *inlay_scene_settings_read (const InlayEntry *scene, GPtrArray *findings);
void inlay_scene_settings_free (InlaySceneSettings *self);

G_END_DECLS
