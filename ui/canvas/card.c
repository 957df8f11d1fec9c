#include "ui/canvas/card.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/commands.h"
#include "core/graph/inside.h"
#include "core/graph/passing.h"

#define BODY_PADDING 5.0
#define REROUTE_WIDTH 44.0
#define REROUTE_HEIGHT 16.0
#define SMALLEST_NOTE 60.0
#define LARGEST_NOTE 1e5

static const InlayValue unset = { .kind = INLAY_VALUE_UNSET };

static void
add_row (CanvasCard *self, CanvasRow row)
{
  row.value = row.value ?: &unset;
  self->rows[self->n_rows++] = row;
}

/* The card's own copy of the node's input. */
static const InlayValue *
find_value (const CanvasCard *self, const InlayNode *node, const char *input)
{
  const InlayValue *value = inlay_node_get_input (node, input);

  for (guint i = 0; value->kind != INLAY_VALUE_UNSET && i < inlay_node_get_n_set_inputs (node); i++)
    if (inlay_node_get_set_input (node, i, NULL) == value)
      return &self->values[i];
  return &unset;
}

static CanvasRowKind
choose_row_kind (const InlayInput *input, const InlayValue *value)
{
  /* A link to a setting is a mistake, but it must show if it is to be pulled off. */
  if (inlay_input_takes_links (input) || inlay_value_is_wire (value))
    return CANVAS_ROW_INPUT;
  if (input->type == INLAY_DATA_TEXT || input->type == INLAY_DATA_FILE)
    return CANVAS_ROW_SETTING;
  return CANVAS_ROW_OPTION;
}

static void
add_outputs (CanvasCard *self, const InlayDocument *document, const InlayNode *node)
{
  for (guint i = 0; i < self->type->n_outputs; i++) {
    CanvasRow row = {
      .kind = CANVAS_ROW_OUTPUT,
      .name = self->type->outputs[i].name,
      .label = self->type->outputs[i].label,
      .type = inlay_document_get_output_type (document, node, i),
    };
    add_row (self, row);
  }
}

static void
add_inputs (CanvasCard *self, const InlayNode *node)
{
  const char *section = NULL;

  for (guint i = 0; i < self->type->n_inputs; i++) {
    const InlayInput *input = &self->type->inputs[i];
    const InlayValue *value = find_value (self, node, input->name);
    CanvasRow row = {
      .kind = choose_row_kind (input, value),
      .name = input->name,
      .label = input->label,
      .input = input,
      .type = input->type,
      .value = value,
    };

    if (row.kind != CANVAS_ROW_OPTION && g_strcmp0 (section, input->section) != 0) {
      CanvasRow heading = { .kind = CANVAS_ROW_HEADING, .name = input->section };

      section = input->section;
      add_row (self, heading);
    }
    add_row (self, row);
  }
}

/* Whether any row under the heading at @index is set. Options show in the footer instead. */
static gboolean
is_section_used (const CanvasCard *self, guint index)
{
  while (++index < self->n_rows) {
    const CanvasRow *row = canvas_card_get_row (self, index);

    if (row->kind == CANVAS_ROW_HEADING)
      break;
    if (row->kind != CANVAS_ROW_OPTION && row->value->kind != INLAY_VALUE_UNSET)
      return TRUE;
  }
  return FALSE;
}

static void
fold_sections (CanvasCard *self)
{
  CanvasSections next = 1;
  gboolean folded = FALSE;
  guint n_kept = 0;

  for (guint i = 0; i < self->n_rows; i++) {
    CanvasRow row = *canvas_card_get_row (self, i);

    if (row.kind == CANVAS_ROW_HEADING) {
      if (!row.name || is_section_used (self, i))
        self->unfolded |= next;
      else
        row.section = next;
      folded = (row.section & ~self->unfolded) != 0;
      next <<= 1;
    }
    if (!folded || row.kind == CANVAS_ROW_HEADING || row.kind == CANVAS_ROW_OPTION)
      *canvas_card_get_row (self, n_kept++) = row;
  }
  self->n_rows = n_kept;
}

/* Of the inputs that a known type lacks, only links get a row: findings tell of the rest. */
static void
add_unknown_inputs (CanvasCard *self, const InlayNode *node)
{
  for (guint i = 0; i < inlay_node_get_n_set_inputs (node); i++) {
    const char *name;
    const InlayValue *value = inlay_node_get_set_input (node, i, &name);
    if (self->type && inlay_node_type_find_input (self->type, name) >= 0)
      continue;

    CanvasRow row = {
      .kind = inlay_value_is_wire (value) ? CANVAS_ROW_INPUT : CANVAS_ROW_SETTING,
      .name = name,
      .type = INLAY_DATA_NUMERIC,
      .value = &self->values[i],
    };
    if (!self->type || row.kind == CANVAS_ROW_INPUT)
      add_row (self, row);
  }
}

/* The defaults of a group's inputs are for the inspector. */
static void
add_ports (CanvasCard *self, const InlayNode *node)
{
  gboolean gives = g_str_equal (self->name, INLAY_GROUP_INPUTS);
  CanvasRow spare = { .kind = gives ? CANVAS_ROW_OUTPUT : CANVAS_ROW_INPUT,
                      .name = "",
                      .label = gives ? N_ ("New input") : N_ ("New output"),
                      .spare = TRUE };

  if (!gives)
    add_inputs (self, node);
  add_row (self, spare);
}

static guint
count_outputs (const CanvasCard *self)
{
  guint count = 0;

  while (count < self->n_rows && canvas_card_get_row (self, count)->kind == CANVAS_ROW_OUTPUT)
    count++;
  return count;
}

static double
get_row_height (const CanvasRow *row)
{
  /* A heading with no text only parts a section from what follows it. */
  if (row->kind == CANVAS_ROW_HEADING && !row->name)
    return BODY_PADDING;
  return CANVAS_ROW_HEIGHT;
}

static void
arrange_reroute (CanvasCard *self)
{
  for (guint i = 0; i < self->n_rows; i++) {
    CanvasRow *row = canvas_card_get_row (self, i);

    row->type = canvas_card_get_row (self, 0)->type;
    row->x = row->kind == CANVAS_ROW_OUTPUT ? REROUTE_WIDTH : 0;
    row->y = REROUTE_HEIGHT / 2;
  }
  self->box.width = REROUTE_WIDTH;
  self->box.height = REROUTE_HEIGHT;
}

/* Sets each row's y, and the card's size. */
static void
arrange (CanvasCard *self)
{
  gboolean lone_output = count_outputs (self) == 1 && !self->is_ports;
  double y = CANVAS_HEADER_HEIGHT + BODY_PADDING;

  if (self->kind == CANVAS_CARD_REROUTE)
    arrange_reroute (self);
  if (self->kind != CANVAS_CARD_NODE)
    return;

  self->footer_height = 0;
  for (guint i = 0; i < self->n_rows; i++) {
    CanvasRow *row = canvas_card_get_row (self, i);

    row->x = row->kind == CANVAS_ROW_OUTPUT ? CANVAS_CARD_WIDTH : 0;
    if (row->kind == CANVAS_ROW_OPTION) {
      if (row->value->kind != INLAY_VALUE_UNSET)
        self->footer_height = CANVAS_ROW_HEIGHT;
    } else if (row->kind == CANVAS_ROW_OUTPUT && lone_output) {
      row->y = CANVAS_HEADER_HEIGHT / 2;
    } else {
      row->y = y + get_row_height (row) / 2;
      y += get_row_height (row);
    }
  }
  self->box.width = CANVAS_CARD_WIDTH;
  self->box.height = y + BODY_PADDING + self->footer_height;
}

/* Each input may have a heading, and there may be a spare socket. */
static guint
count_most_rows (const InlayNode *node)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);

  return (type ? type->n_outputs + 2 * type->n_inputs : 0) + inlay_node_get_n_set_inputs (node) + 1;
}

CanvasCard *
canvas_card_new (const InlayDocument *document, const InlayNode *node, CanvasSections unfolded)
{
  const guint n_set = inlay_node_get_n_set_inputs (node);
  CanvasCard *self = g_malloc0 (sizeof (CanvasCard) + n_set * sizeof (InlayValue));

  for (guint i = 0; i < n_set; i++)
    self->values[i] = *inlay_node_get_set_input (node, i, NULL);
  self->unfolded = unfolded;
  self->name = inlay_node_get_name (node);
  self->type_name = inlay_node_get_type_name (node);
  self->type = inlay_node_get_node_type (node);
  self->rows = g_new (CanvasRow, count_most_rows (node));
  self->kind = inlay_node_is_reroute (node) ? CANVAS_CARD_REROUTE : CANVAS_CARD_NODE;
  self->bypassed = inlay_node_is_bypassed (node);
  self->is_ports = inlay_node_is_ports (node);
  if (self->type)
    add_outputs (self, document, node);
  if (self->is_ports) {
    add_ports (self, node);
  } else if (self->type) {
    add_inputs (self, node);
    if (self->type->n_inputs > 0 && !self->type->inputs[0].section)
      fold_sections (self);
  }
  add_unknown_inputs (self, node);
  self->rows = g_renew (CanvasRow, self->rows, self->n_rows);
  self->folded_for = self->unfolded;
  self->inputs_revision = inlay_node_get_inputs_revision (node);
  arrange (self);
  return self;
}

gboolean
canvas_card_reuse (CanvasCard *self, const InlayDocument *document, const InlayNode *node)
{
  if (self->kind != CANVAS_CARD_NODE || !self->type || self->is_ports ||
      self->type != inlay_node_get_node_type (node) || self->unfolded != self->folded_for ||
      self->inputs_revision != inlay_node_get_inputs_revision (node))
    return FALSE;

  self->bypassed = inlay_node_is_bypassed (node);
  for (guint i = 0; i < self->type->n_outputs; i++) {
    CanvasRow *row = canvas_card_get_row (self, i);

    row->type = inlay_document_get_output_type (document, node, i);
    row->linked = FALSE;
  }
  return TRUE;
}

const char *
canvas_name_note (const char *name)
{
  /* No name from a file holds a byte that is not UTF-8. */
  g_autofree char *marked = g_strconcat ("\xff", name, NULL);

  return g_intern_string (marked);
}

CanvasCard *
canvas_card_new_for_note (const InlayNote *note)
{
  CanvasCard *self = g_new0 (CanvasCard, 1);

  self->kind = note->is_frame ? CANVAS_CARD_FRAME : CANVAS_CARD_NOTE;
  self->name = canvas_name_note (note->name);
  self->note = *note;
  self->box = (CanvasBox){ note->box[0], note->box[1], note->box[2], note->box[3] };
  self->box = canvas_card_get_resized (self, (CanvasPoint){ 0, 0 });
  return self;
}

CanvasBox
canvas_card_get_resized (const CanvasCard *self, CanvasPoint growth)
{
  return (CanvasBox){ self->box.x, self->box.y,
                      CLAMP (self->box.width + growth.x, SMALLEST_NOTE, LARGEST_NOTE),
                      CLAMP (self->box.height + growth.y, SMALLEST_NOTE, LARGEST_NOTE) };
}

gboolean
canvas_card_is_resized_at (const CanvasCard *self, CanvasPoint point)
{
  return !canvas_card_is_node (self) && canvas_box_contains (self->box, point) &&
         point.x > self->box.x + self->box.width - CANVAS_RESIZE_CORNER &&
         point.y > self->box.y + self->box.height - CANVAS_RESIZE_CORNER;
}

gboolean
canvas_card_is_at (const CanvasCard *self, CanvasPoint point)
{
  return canvas_box_contains (self->box, point) &&
         (self->kind != CANVAS_CARD_FRAME || point.y < self->box.y + CANVAS_FRAME_TITLE_HEIGHT ||
          canvas_card_is_resized_at (self, point));
}

void
canvas_card_free (CanvasCard *self)
{
  if (self->art)
    self->free_art (self->art);
  g_free (self->rows);
  g_free (self);
}

void
canvas_card_ensure_output (CanvasCard *self, const char *output)
{
  CanvasRow row = {
    .kind = CANVAS_ROW_OUTPUT,
    .name = output ? output : "",
    .type = INLAY_DATA_NUMERIC,
    .value = &unset,
  };

  if (canvas_card_find_row (self, CANVAS_ROW_OUTPUT, output))
    return;

  const guint index = count_outputs (self);

  self->rows = g_renew (CanvasRow, self->rows, self->n_rows + 1);
  for (guint i = self->n_rows++; i > index; i--)
    self->rows[i] = self->rows[i - 1];
  self->rows[index] = row;
  arrange (self);
}

static gboolean
rows_look_alike (const CanvasRow *a, const CanvasRow *b)
{
  return a->kind == b->kind && a->name == b->name && a->type == b->type && a->linked == b->linked &&
         a->faulty == b->faulty && inlay_value_equal (a->value, b->value);
}

gboolean
canvas_card_looks_like (const CanvasCard *self, const CanvasCard *other)
{
  if (self->name != other->name || self->type_name != other->type_name ||
      self->type != other->type || self->unfolded != other->unfolded ||
      self->bypassed != other->bypassed || self->note.text != other->note.text ||
      self->kind != other->kind || self->box.width != other->box.width ||
      self->box.height != other->box.height || self->n_rows != other->n_rows)
    return FALSE;

  for (guint i = 0; i < self->n_rows; i++)
    if (!rows_look_alike (canvas_card_get_row (self, i), canvas_card_get_row (other, i)))
      return FALSE;
  return TRUE;
}

gboolean
canvas_row_can_feed (const CanvasRow *output, const CanvasRow *input)
{
  if (output->spare || input->spare)
    return output->spare != input->spare && output->label && input->label;
  return output->label && input->label &&
         (input->input == inlay_reroute_node.inputs ||
          inlay_data_type_converts (output->type, input->type) ||
          (output->type == INLAY_DATA_TEXT && input->type == INLAY_DATA_CHOICE));
}

CanvasRow *
canvas_card_find_row (const CanvasCard *self, CanvasRowKind kind, const char *name)
{
  for (guint i = 0; i < self->n_rows; i++) {
    CanvasRow *row = canvas_card_get_row (self, i);

    if (row->kind == kind && (!name || g_strcmp0 (row->name, name) == 0))
      return row;
  }
  return NULL;
}

CanvasRow *
canvas_card_get_row_at (const CanvasCard *self, CanvasPoint point)
{
  double y = point.y - self->box.y;

  for (guint i = 0; i < self->n_rows && y > CANVAS_HEADER_HEIGHT; i++) {
    CanvasRow *row = canvas_card_get_row (self, i);

    if (row->kind != CANVAS_ROW_HEADING && fabs (row->y - y) <= CANVAS_ROW_HEIGHT / 2)
      return row;
  }
  return NULL;
}

CanvasSections
canvas_card_get_section_at (const CanvasCard *self, CanvasPoint point)
{
  for (guint i = 0; i < self->n_rows; i++) {
    const CanvasRow *row = canvas_card_get_row (self, i);

    if (row->section && fabs (self->box.y + row->y - point.y) <= CANVAS_ROW_HEIGHT / 2)
      return row->section;
  }
  return 0;
}

CanvasPoint
canvas_row_get_socket_offset (const CanvasRow *row)
{
  return (CanvasPoint){ row->x, row->y };
}

CanvasPoint
canvas_card_get_grip_offset (const CanvasCard *self)
{
  return (CanvasPoint){ self->box.width / 2, MIN (self->box.height, CANVAS_HEADER_HEIGHT) / 2 };
}

CanvasPoint
canvas_card_get_badge_offset (void)
{
  return (CanvasPoint){ 1, -1 };
}

/* Several outputs leave room beside them. Otherwise it stands in the header, and out above it. */
CanvasBox
canvas_card_get_thumbnail_box (const CanvasCard *self)
{
  guint n_outputs = count_outputs (self);
  double side = MIN (n_outputs, 4) * CANVAS_ROW_HEIGHT - 4;

  if (self->kind != CANVAS_CARD_NODE || !self->type || self->is_ports)
    return (CanvasBox){ 0 };
  if (n_outputs >= 4)
    return (CanvasBox){ 10, CANVAS_HEADER_HEIGHT + BODY_PADDING + 2, side, side };
  return (CanvasBox){ CANVAS_CARD_WIDTH - 62, -14, 52, 52 };
}

CanvasPoint
canvas_socket_get_position (CanvasSocket socket)
{
  return canvas_point_add (canvas_box_origin (socket.card->box),
                           canvas_row_get_socket_offset (socket.row));
}
