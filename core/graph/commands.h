/* Undoable edits. Each is one undo step, unless it is inside a group or continues a gesture. An
 * edit that changes nothing leaves no step. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* Returns the node's interned name: @name (or the type's, if NULL), numbered if that is taken. */
const char *inlay_document_add_node (InlayDocument *self, const InlayNodeType *type,
                                     const char *name);
/* Also removes the links from it, and the scene's uses of it. */
void inlay_document_remove_node (InlayDocument *self, const char *node);
/* @nodes is NULL-terminated. */
void inlay_document_remove_nodes (InlayDocument *self, const char *const *nodes);
/* Links and the scene follow. Fails if @new_name is taken or is empty. */
gboolean inlay_document_rename_node (InlayDocument *self, const char *node, const char *new_name,
                                     GError **error);
void inlay_document_move_node (InlayDocument *self, const char *node, double x, double y);

typedef struct {
  const char *node;
  double x;
  double y;
} InlayNodePlace;

/* Moves them all, and announces it once. */
void inlay_document_move_nodes (InlayDocument *self, const InlayNodePlace *places, guint n_places);

/* INLAY_VALUE_UNSET unlinks the input and restores its default. */
void inlay_document_set_input (InlayDocument *self, const char *node, const char *input,
                               InlayValue value);

/* Fails, saying why, if the types do not convert or the link would close a cycle. */
gboolean inlay_document_can_link (const InlayDocument *self, const char *from, const char *output,
                                  const char *to, const char *input, GError **error);
gboolean inlay_document_link (InlayDocument *self, const char *from, const char *output,
                              const char *to, const char *input, GError **error);

/* Makes a parameter, or gives one another type and value. */
void inlay_document_declare_parameter (InlayDocument *self, const char *name, InlayDataType type,
                                       InlayValue value);
/* Changes the value of a parameter that exists. */
void inlay_document_set_parameter (InlayDocument *self, const char *name, InlayValue value);

/* Sets one value of the scene by its place in the file: "objects/0/mesh", "camera/fov",
 * "background". Whatever leads to it is made. INLAY_VALUE_UNSET removes it, or a whole entry. */
void inlay_document_set_scene_value (InlayDocument *self, const char *place, InlayValue value);

/* Given the absolute path of a file, returns that of the one to use instead, or NULL to keep it. */
typedef char *(*InlayReplaceFileFunc) (const char *path, gpointer user_data);
/* Asks about every file that the document names: images, fonts, meshes and linked groups. Follow it
 * with inlay_file_read_groups() if a linked file's replacement differs from it. */
void inlay_document_replace_files (InlayDocument *self, InlayReplaceFileFunc replace,
                                   gpointer user_data);

/* Edits between these are one undo step, though each is announced at once. Groups nest. */
void inlay_document_begin_group (InlayDocument *self);
void inlay_document_end_group (InlayDocument *self);

/* The edits between these are announced together, by the second, so that thousands of them wake
 * the listeners once. They nest, and have no bearing on undo steps. */
void inlay_document_freeze_changes (InlayDocument *self);
void inlay_document_thaw_changes (InlayDocument *self);

/* Makes the next step part of the last one: for a drag, whose edits arrive over time. If the edit
 * before it changed nothing, or was undone, it is a step of its own. */
void inlay_document_continue_step (InlayDocument *self);

gboolean inlay_document_can_undo (const InlayDocument *self);
gboolean inlay_document_can_redo (const InlayDocument *self);
void inlay_document_undo (InlayDocument *self);
void inlay_document_redo (InlayDocument *self);

/* Whether it differs from what was last loaded or saved. Undoing back to that makes it FALSE. */
gboolean inlay_document_is_modified (const InlayDocument *self);
/* Stands for this point in its history: an edit changes it, and undoing that brings it back. */
guint64 inlay_document_get_version (const InlayDocument *self);
/* While this stays the same for a name in one document, so do that node's set inputs. */
guint64 inlay_node_get_inputs_revision (const InlayNode *node);

G_END_DECLS
