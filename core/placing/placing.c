#include "core/placing/placing.h"

typedef struct {
  const InlayDocument *document;
  const InlayNode *node;
  gboolean linked;
} Reader;

/* An input that the node lacks is empty. */
static InlaySource
read_source (const InlayDocument *document, const InlayNode *node, const char *name)
{
  const int input = inlay_node_type_find_input (inlay_node_get_node_type (node), name);
  InlaySource source = { .kind = INLAY_SOURCE_EMPTY };

  if (input >= 0)
    inlay_document_resolve_input (document, node, (guint) input, &source);
  return source;
}

static InlayVec
read_numbers (Reader *self, const char *name)
{
  const InlaySource source = read_source (self->document, self->node, name);

  self->linked |= source.kind == INLAY_SOURCE_LINK;
  return inlay_vec (source.numbers[0], source.numbers[1], source.numbers[2]);
}

gboolean
inlay_placing_read (InlayPlacing *self, const InlayDocument *document, const InlayNode *node)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);
  Reader reader = { document, node, FALSE };

  if (type == NULL || type->form == INLAY_FORM_NONE)
    return FALSE;

  const InlayVec normal = read_numbers (&reader, "normal");
  const InlaySource depth = read_source (document, node, "depth");

  *self = (InlayPlacing){
    .form = type->form,
    .origin = read_numbers (&reader, type->form == INLAY_FORM_UV ? "offset" : "origin"),
    .size = read_numbers (&reader, type->form == INLAY_FORM_UV ? "scale" : "size"),
    .target = read_numbers (&reader, "target"),
    .up = read_numbers (&reader, "up"),
    .radius = read_numbers (&reader, "radius").at[0],
    .taper = read_numbers (&reader, "taper").at[0] * INLAY_DEGREE,
    .rotation = read_numbers (&reader, "rotation").at[0] * INLAY_DEGREE,
    .is_band = read_numbers (&reader, "layout").at[0] != 0,
    .depth = depth.kind == INLAY_SOURCE_VALUE ? depth.numbers[0] : -1,
    .stops_at_first_surface = read_numbers (&reader, "first_surface").at[0] != 0,
    .side = (InlayStickerSide) read_numbers (&reader, "side").at[0],
  };
  if (self->form == INLAY_FORM_CAMERA)
    self->frame = inlay_frame_facing (inlay_vec_sub (self->origin, self->target), self->up);
  else if (self->form == INLAY_FORM_SPHERE || inlay_form_has_axis (self->form))
    self->frame = inlay_frame_around (self->up, normal);
  else
    self->frame = inlay_frame_facing (normal, self->up);
  return !reader.linked;
}

InlaySticker
inlay_placing_get_sticker (const InlayPlacing *self)
{
  InlaySticker sticker = {
    .rotation = (float) (self->rotation / INLAY_DEGREE),
    .reach = { (float) fabs (self->size.at[0] / 2), (float) fabs (self->size.at[1] / 2) },
    .side = self->side,
  };

  inlay_vec_store (self->origin, sticker.origin);
  inlay_vec_store (self->up, sticker.up);
  return sticker;
}
