/* A MaterialX nodegraph being made. Equal nodes are one, and only those that are used are written.
 */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  MX_FLOAT,
  MX_VECTOR2,
  MX_VECTOR3,
  MX_COLOR3,
  MX_VECTOR4,
  MX_COLOR4,
  MX_INTEGER,
  MX_BOOLEAN,
  MX_STRING,
  MX_FILENAME,
} MxType;

typedef struct MxExpression MxExpression;

typedef struct {
  const char *name;
  /* If NULL, the input keeps its default. */
  MxExpression *value;
} MxPort;

#define MX_MAX_PORTS 5

/* A node, an input of the graph, or a literal. */
struct MxExpression {
  /* These make it what it is. The strings are interned. */
  struct {
    /* Only a node has one. */
    const char *category;
    MxPort ports[MX_MAX_PORTS];
    /* Of a string or a file name; or the name of an input of the graph. */
    const char *text;
    const char *color_space;
    MxType type;
    float numbers[3];
  } is;
  /* What it is named after, and whether it is that very thing rather than a step towards it. */
  const char *stem;
  gboolean is_result;
  gboolean is_used;
  const char *name;
  const char *output;
};

typedef struct MxNetwork MxNetwork;

/* A set of the names in one element. */
GHashTable *mx_names_new (void);
/* A valid name like @wanted that @names did not have, and now owns. */
const char *mx_names_take (GHashTable *names, const char *wanted);

/* Its nodes' names are taken from @file_names: MaterialX's generator confuses nodes of one name,
 * even where one is in a graph and the other is not. */
MxNetwork *mx_network_new (const char *name, GHashTable *file_names);
void mx_network_free (MxNetwork *self);

guint mx_type_get_size (MxType type);

/* A float is repeated. */
MxExpression *mx_literal (MxNetwork *self, MxType type, float x, float y, float z);
MxExpression *mx_scalar (MxNetwork *self, MxType type, float number);
MxExpression *mx_string (MxNetwork *self, MxType type, const char *text, const char *color_space);
MxExpression *mx_interface (MxNetwork *self, const char *name, MxType type, const double *numbers);
MxExpression *mx_network_add (MxNetwork *self, const char *category, MxType type,
                              const MxPort ports[MX_MAX_PORTS]);
#define mx_emit(self, category, type, ...)                                                         \
  mx_network_add (self, category, type, (const MxPort[MX_MAX_PORTS]){ __VA_ARGS__ })

MxExpression *mx_cast (MxNetwork *self, MxExpression *value, MxType type);
MxExpression *mx_extract (MxNetwork *self, MxExpression *value, guint index);
MxExpression *mx_combine (MxNetwork *self, MxType type, MxExpression *const *parts);

gboolean mx_is_literal (const MxExpression *value);
/* Whether it is a literal, all of whose numbers are @number. */
gboolean mx_equals (const MxExpression *value, float number);

/* New nodes are named after @stem. */
void mx_network_set_stem (MxNetwork *self, const char *stem);

/* Writes an input of a top-level node. Unless @value is a literal, it becomes an output of the
 * graph, named after @stem and @name. */
void mx_network_write_input (MxNetwork *self, GString *text, const char *stem, const char *name,
                             MxExpression *value);
/* Writes the graph of those outputs, if there are any, and adds its inputs' names to @inputs. */
void mx_network_write (MxNetwork *self, GString *text, GHashTable *inputs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MxNetwork, mx_network_free)

G_END_DECLS
