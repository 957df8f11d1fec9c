/* The graph that an import builds, before it is a document. Constants fold as it is built, and only
 * what a material uses is kept, so formulas can state the general case. */
#pragma once

#include "core/format/materialx/source.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

typedef enum {
  /* Not connected. As a number, it is zero. */
  MX_NONE,
  MX_CONSTANT,
  MX_TEXT,
  MX_PARAMETER,
  MX_LINK,
  /* Named parts: a matrix, a surface, a node's outputs; or, with a width of 4, "rgb" and "w". */
  MX_RECORD,
} MxKind;

typedef struct MxValue MxValue;

#define MX_MAX_FIELDS 64

typedef struct {
  /* It outlives the sketch. NULL for an argument that is given by position. */
  const char *name;
  const MxValue *value;
} MxField;

typedef struct {
  const MxField *at;
  guint length;
} MxFields;

/* A node of the document to be. */
typedef struct {
  const InlayNodeType *type;
  MxFields inputs;
  /* What it was made for, and that element's name in the document. */
  const xmlNode *element;
  const char *stem;
  /* Whether it is that element's result, rather than a step towards it. */
  gboolean is_result;
  gboolean is_used;
  /* Once it is in the document. */
  const char *name;
} MxNode;

/* Immutable, and owned by the sketch. */
struct MxValue {
  MxKind kind;
  /* How many numbers it has: 0 for what is not numbers. With 2, a link's third may be anything. */
  guint width;
  /* Of a constant or a parameter; a float three times over. */
  double numbers[3];
  /* Interned: text, or the name of a parameter. */
  const char *text;
  MxNode *node;
  guint output;
  /* Of a record. Other kinds may carry notes here, such as a file's colour space. */
  MxFields fields;
};

typedef struct {
  const InlayRegistry *registry;
  MxSource *source;
  /* New nodes take these. */
  const xmlNode *element;
  const char *stem;
  /* Of MxNode, each after those that it reads. */
  GPtrArray *nodes;
  GPtrArray *memory;
  /* From a node's type and inputs to the node, for those that are shared. */
  GHashTable *shared;
} MxSketch;

extern const MxValue mx_none;

void mx_sketch_init (MxSketch *self, const InlayRegistry *registry, MxSource *source);
void mx_sketch_clear (MxSketch *self);
/* Whether it has grown past any document that could be used. */
gboolean mx_sketch_is_full (const MxSketch *self);

const MxValue *mx_keep (MxSketch *self, MxValue value);
const MxValue *mx_number (MxSketch *self, double number);
const MxValue *mx_text (MxSketch *self, const char *text);
/* From one to four floats. */
const MxValue *mx_vector (MxSketch *self, const MxValue *const *parts, guint width);
const MxValue *mx_record (MxSketch *self, MxFields fields);
/* A copy of @value that carries @fields. */
const MxValue *mx_annotate (MxSketch *self, const MxValue *value, MxFields fields);

/* The first output of a node of @type, or what that folds to. */
const MxValue *mx_node (MxSketch *self, const InlayNodeType *type, MxFields inputs);
const MxValue *mx_binary (MxSketch *self, const char *type, const MxValue *a, const MxValue *b);
/* A copy of @value's node with some inputs replaced. */
const MxValue *mx_amend (MxSketch *self, const MxValue *value, MxFields inputs);

/* These give &mx_none for what is not there. */
const MxValue *mx_fields_get (MxFields fields, const char *name);
/* A component ("x", "y", "z", "w" or "rgb"), a field, or an output or input of a link's node. */
const MxValue *mx_member (MxSketch *self, const MxValue *value, const char *name);
const MxValue *mx_component (MxSketch *self, const MxValue *value, guint index);

/* As MaterialX's `convert` does it. Whatever is not numbers stays as it is. */
const MxValue *mx_convert (MxSketch *self, const MxValue *value, guint width);

gboolean mx_same (const MxValue *a, const MxValue *b);
gboolean mx_is_number (const MxValue *value, double number);
gboolean mx_is_node (const MxValue *value, const char *type);

/* @materials holds MxNodes, whose names are given out first. */
InlayDocument *mx_sketch_to_document (MxSketch *self, const GPtrArray *materials);

#define MX_FIELDS(...)                                                                             \
  ((MxFields){ (const MxField[]){ __VA_ARGS__ },                                                   \
               sizeof ((const MxField[]){ __VA_ARGS__ }) / sizeof (MxField) })

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MxSketch, mx_sketch_clear)

G_END_DECLS
