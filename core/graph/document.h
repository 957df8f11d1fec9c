/* A material document: nodes, parameters, scene and layout, with its undo history.
 *
 * It holds whatever its file held, right or wrong; core/check says what is wrong. A document
 * belongs to one thread. Hand other threads a copy.
 *
 * Signals:
 *   changed (InlayChange changes): after each edit, undo and redo, and when saved or moved.
 */
#pragma once

#include <glib-object.h>

#include "core/graph/node-type.h"
#include "core/graph/scene-settings.h"
#include "core/graph/value.h"

G_BEGIN_DECLS

#define INLAY_TYPE_DOCUMENT (inlay_document_get_type ())
G_DECLARE_FINAL_TYPE (InlayDocument, inlay_document, INLAY, DOCUMENT, GObject)

/* Owned by its document, and valid until the next edit. Keep its name, not the pointer. */
typedef struct InlayNode InlayNode;

typedef enum {
  /* Nodes or links came or went. */
  INLAY_CHANGE_STRUCTURE = 1 << 0,
  INLAY_CHANGE_VALUES = 1 << 1,
  INLAY_CHANGE_SCENE = 1 << 2,
  INLAY_CHANGE_LAYOUT = 1 << 3,
  /* The path, or whether there is anything to save. */
  INLAY_CHANGE_FILE = 1 << 4,
} InlayChange;

InlayDocument *inlay_document_new (const InlayRegistry *registry);
/* Copies everything but the undo history. */
InlayDocument *inlay_document_copy (const InlayDocument *self);

const InlayRegistry *inlay_document_get_registry (const InlayDocument *self);

/* NULL until the document is loaded or saved. */
const char *inlay_document_get_path (const InlayDocument *self);
/* Makes a path in the document absolute: against its folder, or the current one if it has none. */
char *inlay_document_resolve_path (const InlayDocument *self, const char *path);

/* Nodes stand in order of name. Names are interned. */
guint inlay_document_get_n_nodes (const InlayDocument *self);
const InlayNode *inlay_document_get_node (const InlayDocument *self, guint index);
const InlayNode *inlay_document_find_node (const InlayDocument *self, const char *name);
/* The material that the scene's first object wears, else the first by name, else NULL. */
const InlayNode *inlay_document_get_first_material (const InlayDocument *self);

const InlaySceneSettings *inlay_document_get_scene (const InlayDocument *self);

const char *inlay_node_get_name (const InlayNode *node);
const char *inlay_node_get_type_name (const InlayNode *node);
/* NULL if the registry has no such type. */
const InlayNodeType *inlay_node_get_node_type (const InlayNode *node);
/* Never NULL: an input that is not set has INLAY_VALUE_UNSET. */
const InlayValue *inlay_node_get_input (const InlayNode *node, const char *input);
/* Returns FALSE if the layout does not place the node. */
gboolean inlay_node_get_position (const InlayNode *node, double *x, double *y);

/* What an input comes to, once defaults and document parameters are applied. */
typedef enum {
  /* A slot with nothing in it. */
  INLAY_SOURCE_EMPTY,
  INLAY_SOURCE_VALUE,
  INLAY_SOURCE_LINK,
} InlaySourceKind;

typedef struct {
  InlaySourceKind kind;
  /* Of the value or the linked output, before it is converted to the input's type. Three plain
   * numbers are a colour, unless the input is a vector. May be INLAY_DATA_NUMERIC for a link. */
  InlayDataType type;
  /* Linear numbers; a boolean as 0 or 1; the index of a choice. */
  double numbers[3];
  /* Text, or a path as written. NULL if not set. */
  const char *text;
  const InlayNode *node;
  guint output;
} InlaySource;

/* @input indexes the node type's inputs. An input that is wrong (of the wrong type, dangling,
 * linked to an unknown node type) counts as not set, so a broken document still draws. Cycles
 * remain. */
void inlay_document_resolve_input (const InlayDocument *self, const InlayNode *node, guint input,
                                   InlaySource *source);

/* An output's type, with INLAY_DATA_NUMERIC worked out from the node's inputs. */
InlayDataType inlay_document_get_output_type (const InlayDocument *self, const InlayNode *node,
                                              guint output);

/* Gives a document parameter the value of a command line's NAME=VALUE. */
gboolean inlay_document_assign_parameter (InlayDocument *self, const char *assignment,
                                          GError **error);

G_END_DECLS
