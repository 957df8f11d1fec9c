/* What a node's `lower` function has to work with: its inputs and the shading context. */
#pragma once

#include "core/assets/assets.h"
#include "core/compile/term.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

/* A filled slot, and the space and messages that it is evaluated with. It is lowered wherever it is
 * read rather than where it was filled, so a decal layer never depends on the layers around it and
 * any of them can be skipped. */
typedef struct InlaySlot InlaySlot;

/* NULL stands for the root context's: the mesh's uv, white, opaque, undisplaced. */
typedef struct {
  const InlaySlot *space;
  const InlaySlot *color;
  const InlaySlot *transparency;
  const InlaySlot *displacement;
  /* The nearest displacement that messages are looked for in. The next is what its inputs see. */
  const InlaySlot *messages;
  /* What `keep_base_texture_space` goes back to. */
  const InlaySlot *material_space;
} InlayContext;

typedef struct InlayBody InlayBody;

/* One visit to one node. */
struct InlayLowering {
  InlayBuilder *builder;
  const InlayNode *node;
  InlayContext context;
  /* Whether the output ends in a height, a mask or the like, rather than in a colour. */
  gboolean feeds_data;
  InlayBody *body;
};

/* Inputs are given by their index in the node's descriptor. */

gboolean inlay_input_is_empty (const InlayLowering *self, guint input);
/* A choice's index, or a boolean. */
guint inlay_input_setting (const InlayLowering *self, guint input);

/* Converted to the input's type. An empty slot gives what the context has of that type: its uv,
 * position, colour, transparency, displacement, or that colour unlit; or the `lum` of its opacity.
 */
InlayTerm inlay_input (InlayLowering *self, guint input);
InlayIr inlay_input_float (InlayLowering *self, guint input);
InlayIr3 inlay_input_numbers (InlayLowering *self, guint input);
/* The shape that the number @input links to, unconverted; if there is none, the float zero. */
InlayTerm inlay_input_as_shape (InlayLowering *self, guint input);

typedef struct {
  InlayIr position;
  InlayIr3 numbers;
} InlayIrStop;

/* A ramp or a curve, as an array of at least one InlayIrStop in order of position. */
GArray *inlay_input_stops (InlayLowering *self, guint input);

/* The operand by which image operations name the input's file; INLAY_IR_NONE if it is unreadable.
 */
InlayIr inlay_input_image (InlayLowering *self, guint input, InlayEncoding encoding);
/* One input must have the same options wherever it has the same encoding. */
InlayIr inlay_input_image_with (InlayLowering *self, guint input, InlayImageOptions options);

/* For a node that makes its own image. The assets are NULL where images are not to be read. */
InlayAssets *inlay_lowering_get_assets (const InlayLowering *self);
const InlayDocument *inlay_lowering_get_document (const InlayLowering *self);
InlaySource inlay_input_source (const InlayLowering *self, guint input);
/* A number or an image that follows from a text or file input, and so is a value like any other.
 * Each input has four parts to name them by. */
InlayIr inlay_input_measure (const InlayLowering *self, guint input, guint part, double number);
InlayIr inlay_input_texture (const InlayLowering *self, guint input, guint part,
                             InlayTexture *texture);

/* For a context: the slot @input, evaluated with @scope's space and messages; or @inherited if it
 * is empty. */
const InlaySlot *inlay_input_slot (const InlayLowering *self, guint input,
                                   const InlayContext *scope, const InlaySlot *inherited);

/* A visit to the same node, whose inputs see these texture coordinates. Not for a reflectance
 * input, since values do not reach into decal layers. */
InlayLowering inlay_context_at_uv (const InlayLowering *self, InlayIr u, InlayIr v);
/* The same with a whole other space. */
InlayLowering inlay_context_in_space (const InlayLowering *self, InlaySpace space);

/* Whether to leave out a term of this colour: it is known to be black, and the program is
 * INLAY_COMPILE_SHARED. This is the one way in which a value may change what a node emits. */
gboolean inlay_lowering_drops (const InlayLowering *self, InlayIr3 term);

/* Tells validation what a `message` node came to. */
void inlay_lowering_note_message (const InlayLowering *self, const char *name, gboolean is_found,
                                  gboolean asks_whether_found);

/* Text, or a path as written; NULL if not set. */
const char *inlay_input_text (const InlayLowering *self, guint input);
/* The node that @input links to, or NULL. */
const InlayNode *inlay_input_get_link (const InlayLowering *self, guint input);

/* A visit to the node that owns @slot, with the slot's scope; and which of its inputs the slot is.
 */
InlayLowering inlay_slot_visit (const InlayLowering *self, const InlaySlot *slot, guint *input);

/* 1, or 0 where the reflectance @input is masked out under @context. */
InlayIr inlay_input_presence (const InlayLowering *self, guint input, InlayContext context);

/* The reflectance @input under another context. */
InlaySurface inlay_input_surface (const InlayLowering *self, guint input, InlayContext context);

/* For a material: that, or the reflectance of whichever of its passes is being compiled. */
InlaySurface inlay_input_pass_surface (const InlayLowering *self, guint input,
                                       InlayContext context);

/* What @slot holds, which is of @type: a space, colour, transparency or displacement. */
InlayTerm inlay_slot_lower (const InlayLowering *self, const InlaySlot *slot, InlayDataType type);

/* A black surface with the context's transparency and displacement, for a reflectance to fill in.
 */
InlayTerm inlay_context_surface (const InlayLowering *self);

/* For a node that walks a chain of its own kind without recursion. Returns the node that @input
 * links to, if it has the same type and closes no cycle, and counts it as being visited until
 * inlay_lowering_leave(). */
const InlayNode *inlay_lowering_enter_twin (const InlayLowering *self, guint input);
void inlay_lowering_leave (const InlayLowering *self);

G_END_DECLS
