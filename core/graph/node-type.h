/* Node descriptors. The inspector, the search, `inlay nodes`, validation and the per-node tests all
 * read these, so a node states each fact once. Labels and help are marked with N_() and translated
 * where they are shown. */
#pragma once

#include "core/graph/value.h"

G_BEGIN_DECLS

typedef enum {
  /* Numbers, from narrow to wide. */
  INLAY_DATA_FLOAT,
  INLAY_DATA_VECTOR2,
  INLAY_DATA_VECTOR,
  INLAY_DATA_COLOR,
  /* Any of the four above. Such an output has the widest type among the node's such inputs. */
  INLAY_DATA_NUMERIC,
  /* Settings: they take a value or a document parameter, never a link. */
  INLAY_DATA_BOOLEAN,
  INLAY_DATA_CHOICE,
  /* Positions with colours, and with numbers. Both start as inlay_stops_get_identity(). */
  INLAY_DATA_RAMP,
  INLAY_DATA_CURVE,
  INLAY_DATA_TEXT,
  INLAY_DATA_FILE,
  /* The parts of a shade tree. */
  INLAY_DATA_SPACE,
  /* A distance field, which counts as its filtered mask where a number is wanted. */
  INLAY_DATA_SHAPE,
  INLAY_DATA_TRANSPARENCY,
  INLAY_DATA_DISPLACEMENT,
  INLAY_DATA_REFLECTANCE,
  /* How a material is drawn: see core/compile/state.h. */
  INLAY_DATA_STATE,
  INLAY_DATA_PASS,
} InlayDataType;

#define INLAY_N_DATA_TYPES (INLAY_DATA_PASS + 1)

typedef enum {
  /* Empty by default, which means something other than any value: usually "inherit". */
  INLAY_INPUT_SLOT = 1 << 0,
  /* A colour input that is really a mask or a transparency: images that feed it are read raw. */
  INLAY_INPUT_RAW = 1 << 1,
  /* Images that feed it are read as whatever this node feeds. Implied by INLAY_DATA_NUMERIC. */
  INLAY_INPUT_PASSES_USE = 1 << 2,
  /* A count: the editor steps it by one. */
  INLAY_INPUT_WHOLE = 1 << 3,
  /* A number that is needed before compiling, so like any setting it cannot be linked. */
  INLAY_INPUT_SETTING = 1 << 6,
  /* A file that is a font, and not an image. */
  INLAY_INPUT_FONT = 1 << 7,
} InlayInputFlags;

typedef enum {
  INLAY_UNIT_NONE,
  INLAY_UNIT_METRES,
  INLAY_UNIT_DEGREES,
} InlayUnit;

/* Closed at both ends. All zeros means that there is no range. */
typedef struct {
  double low;
  double high;
} InlayRange;

/* Defined in core/compile/input-check.h. */
typedef struct InlayInputCheck InlayInputCheck;

typedef struct {
  const char *name;
  const char *label;
  const char *help;
  /* A heading that neighbouring inputs share, or NULL. */
  const char *section;
  InlayDataType type;
  InlayInputFlags flags;
  /* The default; for a slot, what the editor offers when it is first filled. A boolean is 0 or 1.
   * INLAY_DATA_NUMERIC, transparency and displacement inputs start as one number. */
  double initial[3];
  /* A plain value outside this is an error. */
  InlayRange limits;
  /* What a slider spans. */
  InlayRange usual;
  InlayUnit unit;
  /* For a choice: its names, NULL-terminated. @initial is the index of the default. */
  const char *const *choices;
  /* For an image file: the boolean input that lets it be unreadable, or NULL. */
  const char *optional_if;
  /* The default as a document would write it, where @initial cannot hold it; or NULL. */
  const InlayValue *preset;
  /* For text, or a file that is not an image: reports why its value is of no use. Or NULL. */
  void (*check) (const InlayInputCheck *check);
} InlayInput;

typedef struct {
  const char *name;
  const char *label;
  InlayDataType type;
} InlayOutput;

/* An input's plain numbers, or those of the colour that it inherits straight from a material. Zeros
 * if it has neither. */
typedef struct {
  double numbers[3];
} InlayKnownValue;

/* Defined in core/compile/lowering.h. */
typedef struct InlayLowering InlayLowering;
typedef struct InlayTerm InlayTerm;
/* Defined in core/compile/state.h. */
typedef struct InlayState InlayState;
/* Defined in core/graph/groups.h. */
typedef struct InlayGroup InlayGroup;

typedef enum {
  INLAY_FAMILY_TREE,
  INLAY_FAMILY_REFLECTANCE,
  INLAY_FAMILY_SURFACE,
  INLAY_FAMILY_SPACE,
  INLAY_FAMILY_PATTERN,
  INLAY_FAMILY_SHAPE,
  INLAY_FAMILY_COLOR,
  INLAY_FAMILY_MATHS,
  INLAY_FAMILY_STATE,
  INLAY_FAMILY_GROUP,
} InlayFamily;

/* The surface that a texture space lays its image on. core/placing/handles.h names the inputs
 * that a node of each form must have. */
typedef enum {
  INLAY_FORM_NONE,
  INLAY_FORM_UV,
  INLAY_FORM_PLANE,
  INLAY_FORM_BOX,
  INLAY_FORM_CYLINDER,
  INLAY_FORM_CONE,
  INLAY_FORM_SPHERE,
  INLAY_FORM_CAMERA,
  INLAY_FORM_STICKER,
} InlayForm;

typedef struct {
  const char *name;
  const char *label;
  const char *help;
  /* More words that find the node in a search, separated by spaces; or NULL. */
  const char *keywords;
  InlayFamily family;
  InlayForm form;
  const InlayInput *inputs;
  guint n_inputs;
  /* A type with no outputs is a material: the root of a shade tree. */
  const InlayOutput *outputs;
  guint n_outputs;
  /* Emits the IR of one output. */
  void (*lower) (InlayLowering *node, guint output, InlayTerm *result);
  /* For a reflectance with a mask: emits 1, or 0 where it is cut out. A decal's base shows there.
   */
  guint32 (*lower_presence) (InlayLowering *node);
  /* For validation: returns a note on values that are legal but unlikely to be meant, or NULL. */
  char *(*advise) (const char *name, const InlayKnownValue *inputs);
  /* For a state or a pass: changes its own settings, and no others. */
  void (*configure) (const InlayKnownValue *inputs, InlayState *state);
  /* For a group: what takes an instance's place before anything is lowered. */
  const InlayGroup *group;
} InlayNodeType;

/* The node types that a document may use; nodes/nodes.h has the built-in one. */
typedef struct {
  const InlayNodeType *const *types;
  guint n_types;
} InlayRegistry;

/* Returns NULL if there is no such type. */
const InlayNodeType *inlay_registry_find (const InlayRegistry *registry, const char *name);

/* These return an index, or -1. A NULL output @name means the first. */
int inlay_node_type_find_input (const InlayNodeType *type, const char *name);
int inlay_node_type_find_output (const InlayNodeType *type, const char *name);

/* Whether its value is checked by loading what it names. */
static inline gboolean
inlay_input_names_asset (const InlayInput *input)
{
  return input->type == INLAY_DATA_FILE || input->check != NULL;
}

/* FALSE for a setting. */
gboolean inlay_input_takes_links (const InlayInput *input);

/* Keeps @input and its slider within @limits. If those have two ends, the slider spans them. */
void inlay_input_narrow (InlayInput *input, InlayRange limits);

/* The fixed name, for files and scripts. */
const char *inlay_data_type_name (InlayDataType type);
/* The translated name, for sentences. */
const char *inlay_data_type_label (InlayDataType type);
const char *inlay_family_label (InlayFamily family);

/* Whether an output or value of type @from may feed an input of type @to:
 *
 *   float         to vector2, vector, colour, numeric, transparency, displacement
 *   vector2       to vector, colour, numeric
 *   vector        to vector2, colour, numeric
 *   colour        to float, vector2, vector, numeric, transparency, displacement
 *   shape         to whatever a float does
 *   transparency  to float, numeric (as a float)
 */
gboolean inlay_data_type_converts (InlayDataType from, InlayDataType to);

G_END_DECLS
