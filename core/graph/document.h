/* A material document: nodes, parameters, scene and layout, with its undo history.
 *
 * It holds whatever its file held, right or wrong; core/check says what is wrong. A document
 * belongs to one thread, even to read, since reading fills caches. Hand other threads a copy.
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

#define INLAY_DOCUMENT_ERROR (inlay_document_error_quark ())
GQuark inlay_document_error_quark (void);

typedef enum {
  /* It names nothing, is taken, or cannot be a name. */
  INLAY_DOCUMENT_ERROR_NAME,
  INLAY_DOCUMENT_ERROR_TYPE,
  INLAY_DOCUMENT_ERROR_CYCLE,
  INLAY_DOCUMENT_ERROR_TOO_LARGE,
} InlayDocumentError;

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

/* The built-in types. */
const InlayRegistry *inlay_document_get_registry (const InlayDocument *self);
/* The types that its nodes may have: its groups too. They last as long as the document. */
const InlayRegistry *inlay_document_get_types (const InlayDocument *self);

/* NULL until the document is loaded or saved. */
const char *inlay_document_get_path (const InlayDocument *self);
/* Makes a path in the document absolute: against its folder, or the current one if it has none. */
char *inlay_document_resolve_path (const InlayDocument *self, const char *path);
/* The reverse: how to store the absolute @path. It is relative once the document has a folder. */
char *inlay_document_relative_path (const InlayDocument *self, const char *path);
/* The shorter way from @folder to @path, both absolute: through the symbolic links in @path, or
 * round them. @folder has none. */
char *inlay_make_relative_path (const char *folder, const char *path);

/* Nodes stand in order of name. Names are interned. */
guint inlay_document_get_n_nodes (const InlayDocument *self);
const InlayNode *inlay_document_get_node (const InlayDocument *self, guint index);
const InlayNode *inlay_document_find_node (const InlayDocument *self, const char *name);
/* The material that the scene's first object wears, else the first by name, else NULL. */
const InlayNode *inlay_document_get_first_material (const InlayDocument *self);

const InlaySceneSettings *inlay_document_get_scene (const InlayDocument *self);
/* One value of the scene as written, by its place: "objects/0/mesh". Never NULL: what is not there
 * is INLAY_VALUE_UNSET, and a whole entry such as "camera" is INLAY_VALUE_FOREIGN. */
const InlayValue *inlay_document_get_scene_value (const InlayDocument *self, const char *place);

const char *inlay_node_get_name (const InlayNode *node);
const char *inlay_node_get_type_name (const InlayNode *node);
/* NULL if the document has no such type. */
const InlayNodeType *inlay_node_get_node_type (const InlayNode *node);
/* FALSE for NULL. */
gboolean inlay_node_is_material (const InlayNode *node);
/* Never NULL: an input that is not set has INLAY_VALUE_UNSET. */
const InlayValue *inlay_node_get_input (const InlayNode *node, const char *input);
/* The inputs that are set, in order of name, whether or not the node's type has them. */
guint inlay_node_get_n_set_inputs (const InlayNode *node);
/* Returns the value, and the input's interned name in @name unless that is NULL. */
const InlayValue *inlay_node_get_set_input (const InlayNode *node, guint index, const char **name);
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
   * numbers are a colour, unless the input is a vector. Never INLAY_DATA_NUMERIC. */
  InlayDataType type;
  /* Linear numbers, a float three times over; a boolean as 0 or 1; the index of a choice. */
  double numbers[3];
  /* Text, or a path as written. NULL if not set. */
  const char *text;
  /* Of a ramp or a curve: at least one, all finite. */
  const InlayStops *stops;
  const InlayNode *node;
  guint output;
  /* The interned name of the document's parameter that a value comes from, or NULL. */
  const char *parameter;
} InlaySource;

/* @input indexes the node type's inputs. An input that is wrong (of the wrong type or length,
 * outside its limits, dangling, linked to an unknown node type) counts as not set, so a broken
 * document still draws. Cycles remain. */
void inlay_document_resolve_input (const InlayDocument *self, const InlayNode *node, guint input,
                                   InlaySource *source);

/* An output's type, with INLAY_DATA_NUMERIC worked out from the node's inputs. */
InlayDataType inlay_document_get_output_type (const InlayDocument *self, const InlayNode *node,
                                              guint output);

typedef struct {
  /* Interned. */
  const char *name;
  /* FALSE if the file gives it no type that a parameter can have. */
  gboolean has_type;
  /* A float, colour, vector, boolean, text or file. */
  InlayDataType type;
  /* As written. */
  InlayValue value;
  /* From its "min" and "max". An end that is not given is ±G_MAXFLOAT. */
  InlayRange limits;
  /* Interned, or NULL. */
  const char *help;
} InlayParameter;

/* Parameters stand in order of name. */
guint inlay_document_get_n_parameters (const InlayDocument *self);
InlayParameter inlay_document_get_parameter (const InlayDocument *self, guint index);
gboolean inlay_document_find_parameter (const InlayDocument *self, const char *name,
                                        InlayParameter *parameter);
/* Converts the value to the parameter's type. Returns FALSE if it is not of that type, or is
 * outside the limits. */
gboolean inlay_parameter_resolve (const InlayParameter *parameter, InlaySource *source);

/* Gives a document parameter the value of a command line's NAME=VALUE. */
gboolean inlay_document_assign_parameter (InlayDocument *self, const char *assignment,
                                          GError **error);

G_END_DECLS
