#include "core/format/inlay-file.h"
#include "core/graph/passing.h"
#include "tests/ui/canvas/fixture.h"
#include "ui/canvas/copying.h"
#include "ui/canvas/edits.h"
#include "ui/canvas/link-drag.h"
#include "ui/canvas/wiring.h"

typedef struct {
  InlayDocument *document;
  CanvasDiagram *diagram;
  char *original;
} Bench;

static void
set_up (Bench *bench, gconstpointer data)
{
  bench->document = fixture_parse (
      "'art': {'type': 'image', 'inputs': {'wrap': 'clamp'}}, 'paint': {'type': 'matte'},"
      "'paper': {'type': 'matte'}, 'loose': {'type': 'mix', 'inputs': {'a': {'from': 'gone'}}},"
      "'label': {'type': 'decal', 'inputs': {'selector': {'from': 'art.alpha'}, 'base': {'from': "
      "'paint'}}},"
      "'outer': {'type': 'decal', 'inputs': {'base': {'from': 'label'}}}",
      "'art': [0, 0], 'paint': [0, 200], 'paper': [0, 400], 'loose': [0, 600], 'label': [400, 0], "
      "'outer': [800, 0]");
  bench->diagram = fixture_draw (bench->document);
  bench->original = inlay_file_serialize (bench->document);
}

/* Whatever a case did must be one undo step at most. */
static void
tear_down (Bench *bench, gconstpointer data)
{
  inlay_document_undo (bench->document);

  g_autofree char *text = inlay_file_serialize (bench->document);
  g_assert_cmpstr (text, ==, bench->original);
  g_assert_false (inlay_document_can_undo (bench->document));
  canvas_diagram_free (bench->diagram);
  g_object_unref (bench->document);
  g_free (bench->original);
}

static void
drag (Bench *bench, CanvasSocket socket, CanvasPoint to, GError **error)
{
  g_autoptr (CanvasLinkDrag) link = canvas_link_drag_new (bench->diagram, socket);

  canvas_link_drag_aim (link, to, 10, 26);
  canvas_link_drag_drop (link, bench->document, error);
}

static CanvasPoint
near_input (Bench *bench, const char *node, const char *input, double distance)
{
  return canvas_point_add (canvas_socket_get_position (fixture_input (bench->diagram, node, input)),
                           (CanvasPoint){ -distance, 0 });
}

static void
assert_refused (Bench *bench, CanvasSocket socket, CanvasPoint to, InlayDocumentError code)
{
  g_autoptr (GError) error = NULL;

  drag (bench, socket, to, &error);
  g_assert_error (error, INLAY_DOCUMENT_ERROR, (int) code);
  g_assert_false (inlay_document_can_undo (bench->document));
}

static void
test_link_snaps (Bench *bench, gconstpointer data)
{
  /* The colour input is nearer, but cannot take it. */
  drag (bench, fixture_output (bench->diagram, "paper", NULL),
        near_input (bench, "label", "color", 14), NULL);
  g_assert_cmpstr (fixture_get_source (bench->document, "label", "top"), ==, "paper");
}

static void
test_link_backwards (Bench *bench, gconstpointer data)
{
  drag (bench, fixture_input (bench->diagram, "outer", "selector"), (CanvasPoint){ 90, 20 }, NULL);

  const InlayValue *value =
      inlay_node_get_input (inlay_document_find_node (bench->document, "outer"), "selector");
  g_assert_cmpstr (value->text, ==, "art");
  g_assert_cmpstr (value->output, ==, "alpha");
}

static void
test_body_prefers_free_socket (Bench *bench, gconstpointer data)
{
  drag (bench, fixture_output (bench->diagram, "paper", NULL), (CanvasPoint){ 500, 20 }, NULL);
  g_assert_cmpstr (fixture_get_source (bench->document, "label", "base"), ==, "paint");
  g_assert_cmpstr (fixture_get_source (bench->document, "label", "top"), ==, "paper");
}

static void
test_refusals (Bench *bench, gconstpointer data)
{
  CanvasSocket paper = fixture_output (bench->diagram, "paper", NULL);

  assert_refused (bench, paper, near_input (bench, "label", "color", 0), INLAY_DOCUMENT_ERROR_TYPE);
  assert_refused (bench, paper, (CanvasPoint){ 90, 20 }, INLAY_DOCUMENT_ERROR_TYPE);
  assert_refused (bench, paper, (CanvasPoint){ 196, 221 }, INLAY_DOCUMENT_ERROR_TYPE);
  assert_refused (bench, fixture_output (bench->diagram, "outer", NULL), (CanvasPoint){ 500, 20 },
                  INLAY_DOCUMENT_ERROR_CYCLE);
  /* A wire that is refused stays where it was. */
  assert_refused (bench, fixture_input (bench->diagram, "label", "base"),
                  near_input (bench, "label", "space", 0), INLAY_DOCUMENT_ERROR_TYPE);
}

/* What is highlighted is exactly what the document would accept. */
static void
test_fitting_sockets (Bench *bench, gconstpointer data)
{
  for (guint i = 0; i < bench->diagram->cards->len; i++) {
    CanvasSocket from =
        fixture_output (bench->diagram, canvas_diagram_get_card (bench->diagram, i)->name, NULL);
    g_autoptr (CanvasLinkDrag) link = canvas_link_drag_new (bench->diagram, from);

    for (guint j = 0; j < bench->diagram->cards->len; j++) {
      CanvasCard *card = canvas_diagram_get_card (bench->diagram, j);

      for (guint k = 0; k < card->n_rows; k++) {
        CanvasSocket to = { card, canvas_card_get_row (card, k) };

        if (to.row->input)
          g_assert_cmpint (canvas_link_drag_fits (link, to), ==,
                           inlay_document_can_link (bench->document, from.card->name,
                                                    from.row->name, card->name, to.row->name,
                                                    NULL));
      }
    }
  }
}

static void
test_move_wire (Bench *bench, gconstpointer data)
{
  CanvasSocket base = fixture_input (bench->diagram, "label", "base");

  drag (bench, base, near_input (bench, "label", "base", 15), NULL);
  g_assert_false (inlay_document_can_undo (bench->document));

  drag (bench, base, near_input (bench, "outer", "top", 0), NULL);
  g_assert_null (fixture_get_source (bench->document, "label", "base"));
  g_assert_cmpstr (fixture_get_source (bench->document, "outer", "top"), ==, "paint");
}

static void
test_pull_off (Bench *bench, gconstpointer data)
{
  drag (bench, fixture_input (bench->diagram, "label", "base"), (CanvasPoint){ 300, 500 }, NULL);
  g_assert_null (fixture_get_source (bench->document, "label", "base"));
}

static void
test_mend_dangling (Bench *bench, gconstpointer data)
{
  drag (bench, fixture_input (bench->diagram, "loose", "a"), (CanvasPoint){ 196, 57 }, NULL);
  g_assert_cmpstr (fixture_get_source (bench->document, "loose", "a"), ==, "art");
}

static void
test_cut (Bench *bench, gconstpointer data)
{
  const CanvasPoint points[] = { { 300, -50 }, { 300, 150 }, { 310, 400 } };
  g_autoptr (GArray) stroke = g_array_new (FALSE, FALSE, sizeof (CanvasPoint));

  g_array_append_vals (stroke, points, G_N_ELEMENTS (points));
  canvas_edit_cut_wires (bench->document, bench->diagram, stroke);
  g_assert_null (fixture_get_source (bench->document, "label", "selector"));
  g_assert_null (fixture_get_source (bench->document, "label", "base"));
  g_assert_cmpstr (fixture_get_source (bench->document, "outer", "base"), ==, "label");
}

static void
test_duplicate (Bench *bench, gconstpointer data)
{
  canvas_diagram_select_box (bench->diagram, (CanvasBox){ 100, 0, 400, 50 });

  g_autoptr (GPtrArray) copies = canvas_edit_duplicate_selection (bench->document, bench->diagram);
  g_assert_cmpuint (copies->len, ==, 2);
  g_assert_cmpstr (copies->pdata[1], ==, "art_2");
  g_assert_cmpstr (fixture_get_source (bench->document, "label_2", "selector"), ==, "art_2");
  g_assert_cmpstr (fixture_get_source (bench->document, "label_2", "base"), ==, "paint");
  g_assert_cmpstr (fixture_get_source (bench->document, "outer", "base"), ==, "label");
  g_assert_cmpstr (
      inlay_node_get_input (inlay_document_find_node (bench->document, "art_2"), "wrap")->text, ==,
      "clamp");
}

static void
test_delete (Bench *bench, gconstpointer data)
{
  canvas_diagram_select_box (bench->diagram, (CanvasBox){ 100, 0, 400, 50 });
  canvas_edit_delete_selection (bench->document, bench->diagram, FALSE);
  g_assert_cmpuint (inlay_document_get_n_nodes (bench->document), ==, 4);
  g_assert_null (fixture_get_source (bench->document, "outer", "base"));
}

static void
test_delete_and_reconnect (Bench *bench, gconstpointer data)
{
  inlay_document_begin_group (bench->document);
  inlay_document_add_reroute (bench->document, &(InlayInputRef){ "label", "base" }, 1);
  canvas_diagram_update (bench->diagram, bench->document);
  for (const char *const *name = (const char *[]){ "art", "label", "reroute", NULL }; *name; name++)
    canvas_diagram_set_selected (bench->diagram, canvas_diagram_find_card (bench->diagram, *name),
                                 TRUE);
  canvas_edit_delete_selection (bench->document, bench->diagram, TRUE);
  inlay_document_end_group (bench->document);
  g_assert_cmpuint (inlay_document_get_n_nodes (bench->document), ==, 4);
  g_assert_cmpstr (fixture_get_source (bench->document, "outer", "base"), ==, "paint");
}

static void
test_add_at_wire_end (Bench *bench, gconstpointer data)
{
  CanvasLooseEnd end = { "outer", "selector", FALSE, INLAY_DATA_FLOAT };
  const char *name = canvas_edit_add_node (bench->document, bench->diagram,
                                           inlay_registry_find (fixture_get_registry (), "image"),
                                           (CanvasPoint){ 700, 500 }, &end);

  canvas_diagram_update (bench->diagram, bench->document);
  g_assert_cmpstr (fixture_get_source (bench->document, "outer", "selector"), ==, name);
  assert_point (canvas_socket_get_position (fixture_output (bench->diagram, name, "alpha")), 700,
                500);
}

static void
test_add_steps_aside (Bench *bench, gconstpointer data)
{
  const char *name = canvas_edit_add_node (bench->document, bench->diagram,
                                           inlay_registry_find (fixture_get_registry (), "matte"),
                                           (CanvasPoint){ 498, 21 }, NULL);

  /* It would be just where the label is. It is 72 high, and keeps 16 clear, in steps of 16. */
  canvas_diagram_update (bench->diagram, bench->document);
  assert_point (canvas_box_origin (canvas_diagram_find_card (bench->diagram, name)->box), 400, -96);
}

int
main (int argc, char **argv)
{
  const struct {
    const char *path;
    void (*run) (Bench *, gconstpointer);
  } cases[] = {
    { "/canvas/link/snaps", test_link_snaps },
    { "/canvas/link/backwards", test_link_backwards },
    { "/canvas/link/body-prefers-free-socket", test_body_prefers_free_socket },
    { "/canvas/link/refusals", test_refusals },
    { "/canvas/link/fitting-sockets", test_fitting_sockets },
    { "/canvas/link/move-wire", test_move_wire },
    { "/canvas/link/pull-off", test_pull_off },
    { "/canvas/link/mend-dangling", test_mend_dangling },
    { "/canvas/edit/cut", test_cut },
    { "/canvas/edit/duplicate", test_duplicate },
    { "/canvas/edit/delete", test_delete },
    { "/canvas/edit/delete-and-reconnect", test_delete_and_reconnect },
    { "/canvas/edit/add-at-wire-end", test_add_at_wire_end },
    { "/canvas/edit/add-steps-aside", test_add_steps_aside },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add (cases[i].path, Bench, NULL, set_up, cases[i].run, tear_down);
  return g_test_run ();
}
