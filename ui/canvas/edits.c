#include "ui/canvas/edits.h"

#include <math.h>

#include "core/graph/commands.h"
#include "ui/canvas/placement.h"

#define DUPLICATE_OFFSET 36.0
#define STACK_GAP 32.0

static void
move_node (InlayDocument *document, const char *name, CanvasPoint position)
{
  /* Whole numbers keep the file tidy. Adding zero turns -0 into 0. */
  inlay_document_move_node (document, name, round (position.x) + 0.0, round (position.y) + 0.0);
}

void
canvas_edit_move_selection (InlayDocument *document, const CanvasDiagram *diagram,
                            CanvasPoint offset)
{
  g_autoptr (GPtrArray) cards = canvas_diagram_list_selected (diagram);

  if (offset.x == 0 && offset.y == 0)
    return;

  inlay_document_begin_group (document);
  for (guint i = 0; i < cards->len; i++) {
    const CanvasCard *card = g_ptr_array_index (cards, i);

    move_node (document, card->name, canvas_point_add (canvas_box_origin (card->box), offset));
  }
  inlay_document_end_group (document);
}

void
canvas_edit_delete_selection (InlayDocument *document, const CanvasDiagram *diagram)
{
  g_autoptr (GPtrArray) cards = canvas_diagram_list_selected (diagram);

  inlay_document_begin_group (document);
  /* Whatever shows the active node then has no need to follow the rest. */
  if (diagram->active)
    inlay_document_remove_node (document, diagram->active);
  for (guint i = cards->len; i-- > 0;)
    inlay_document_remove_node (document, ((const CanvasCard *) cards->pdata[i])->name);
  inlay_document_end_group (document);
}

static void
copy_inputs (InlayDocument *document, const CanvasCard *card, GHashTable *copies)
{
  for (guint i = 0; i < card->rows->len; i++) {
    const CanvasRow *row = canvas_card_get_row (card, i);
    InlayValue value = row->value;

    if (value.kind == INLAY_VALUE_LINK && g_hash_table_contains (copies, value.text))
      value.text = g_hash_table_lookup (copies, value.text);
    if (value.kind != INLAY_VALUE_UNSET)
      inlay_document_set_input (document, g_hash_table_lookup (copies, card->name), row->name,
                                value);
  }
}

/* A copy of a copy is "art_3", and not "art_2_2". */
static const char *
add_copy (InlayDocument *document, const CanvasCard *card)
{
  const char *mark = strrchr (card->name, '_');
  gboolean numbered = mark && g_ascii_string_to_unsigned (mark + 1, 10, 0, G_MAXUINT, NULL, NULL);
  g_autofree char *stem = numbered ? g_strndup (card->name, mark - card->name) : NULL;

  return inlay_document_add_node (
      document, card->type, stem && inlay_document_find_node (document, stem) ? stem : card->name);
}

GPtrArray *
canvas_edit_duplicate_selection (InlayDocument *document, const CanvasDiagram *diagram)
{
  g_autoptr (GPtrArray) cards = canvas_diagram_list_selected (diagram);
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  GPtrArray *names = g_ptr_array_new ();

  inlay_document_begin_group (document);
  for (guint i = 0; i < cards->len; i++) {
    const CanvasCard *card = g_ptr_array_index (cards, i);
    if (!card->type)
      continue;

    const char *copy = add_copy (document, card);
    move_node (document, copy,
               (CanvasPoint){ card->box.x + DUPLICATE_OFFSET, card->box.y + DUPLICATE_OFFSET });
    g_hash_table_insert (copies, (gpointer) card->name, (gpointer) copy);
    if (card->name != diagram->active)
      g_ptr_array_add (names, (gpointer) copy);
  }
  for (guint i = 0; i < cards->len; i++)
    if (((const CanvasCard *) cards->pdata[i])->type)
      copy_inputs (document, cards->pdata[i], copies);
  inlay_document_end_group (document);

  if (g_hash_table_contains (copies, diagram->active))
    g_ptr_array_add (names, g_hash_table_lookup (copies, diagram->active));
  return names;
}

static gboolean
stroke_crosses (const GArray *stroke, CanvasCurve curve)
{
  for (guint i = 1; i < stroke->len; i++)
    if (canvas_curve_crosses (curve, g_array_index (stroke, CanvasPoint, i - 1),
                              g_array_index (stroke, CanvasPoint, i)))
      return TRUE;
  return FALSE;
}

void
canvas_edit_cut_wires (InlayDocument *document, const CanvasDiagram *diagram, const GArray *stroke)
{
  inlay_document_begin_group (document);
  for (guint i = 0; i < diagram->wires->len; i++) {
    const CanvasWire *wire = canvas_diagram_get_wire (diagram, i);

    if (stroke_crosses (stroke, canvas_wire_get_curve (wire)))
      inlay_document_set_input (document, wire->to.card->name, wire->to.row->name,
                                (InlayValue){ .kind = INLAY_VALUE_UNSET });
  }
  inlay_document_end_group (document);
}

static CanvasCard *
measure_node (const InlayDocument *document, const char *name)
{
  CanvasCard *card = canvas_card_new (document, inlay_document_find_node (document, name), 0);

  canvas_card_arrange (card);
  return card;
}

/* A bare decal takes on a see-through base's transparency and tint. One that is added by hand is
 * meant as a label: opaque, and with no fringe. */
static void
give_starting_inputs (InlayDocument *document, const InlayNodeType *type, const char *name)
{
  if (!g_str_equal (type->name, "decal"))
    return;
  inlay_document_set_input (document, name, "color_mode", inlay_value_string ("over"));
  inlay_document_set_input (document, name, "decal_transparency",
                            inlay_value_numbers ((double[]){ 1 }, 1));
}

const char *
canvas_edit_add_node (InlayDocument *document, const CanvasDiagram *diagram,
                      const InlayNodeType *type, CanvasPoint point, const CanvasLooseEnd *end)
{
  const char *port = end ? canvas_search_choose_port (type, end) : NULL;
  CanvasPoint grip = canvas_card_get_grip_offset ();

  inlay_document_begin_group (document);
  const char *name = inlay_document_add_node (document, type, NULL);
  give_starting_inputs (document, type, name);
  /* The port was chosen to fit, and a new node closes no cycle. */
  if (port && end->is_output)
    inlay_document_link (document, end->node, end->port, name, port, NULL);
  else if (port)
    inlay_document_link (document, name, port, end->node, end->port, NULL);

  /* Only now, since the link may have unfolded a section. */
  g_autoptr (CanvasCard) card = measure_node (document, name);
  if (port)
    grip = canvas_row_get_socket_offset (
        canvas_card_find_row (card, end->is_output ? CANVAS_ROW_INPUT : CANVAS_ROW_OUTPUT, port));
  move_node (document, name,
             canvas_find_room (diagram->cards,
                               canvas_box_at (card->box, canvas_point_subtract (point, grip))));
  inlay_document_end_group (document);
  return name;
}

GPtrArray *
canvas_edit_add_images (InlayDocument *document, const char *const *paths, CanvasPoint point)
{
  const InlayNodeType *type = inlay_registry_find (inlay_document_get_registry (document), "image");
  GPtrArray *names = g_ptr_array_new ();

  inlay_document_begin_group (document);
  for (guint i = 0; type && paths[i]; i++) {
    const char *name = inlay_document_add_node (document, type, NULL);
    g_autofree char *path = inlay_document_relative_path (document, paths[i]);
    g_autoptr (CanvasCard) card = measure_node (document, name);

    inlay_document_set_input (document, name, "file", inlay_value_string (path));
    move_node (document, name, canvas_point_subtract (point, canvas_card_get_grip_offset ()));
    g_ptr_array_add (names, (gpointer) name);
    point.y += card->box.height + STACK_GAP;
  }
  inlay_document_end_group (document);
  return names;
}

void
canvas_edit_pin_positions (InlayDocument *document, const CanvasDiagram *diagram)
{
  gboolean begun = FALSE;

  for (guint i = 0; i < diagram->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (diagram, i);
    const InlayNode *node = inlay_document_find_node (document, card->name);
    double x, y;

    if (!node || inlay_node_get_position (node, &x, &y))
      continue;
    if (!begun) {
      inlay_document_continue_step (document);
      inlay_document_begin_group (document);
      begun = TRUE;
    }
    inlay_document_move_node (document, card->name, card->box.x, card->box.y);
  }
  if (begun)
    inlay_document_end_group (document);
}
