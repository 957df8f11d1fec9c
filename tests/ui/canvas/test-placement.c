#include "core/format/inlay-file.h"
#include "nodes/nodes.h"
#include "tests/ui/canvas/fixture.h"
#include "ui/canvas/edits.h"

static void
assert_no_overlaps (const CanvasDiagram *diagram)
{
  for (guint i = 0; i < diagram->cards->len; i++)
    for (guint j = 0; j < i; j++)
      g_assert_false (canvas_box_overlaps (canvas_diagram_get_card (diagram, i)->box,
                                           canvas_diagram_get_card (diagram, j)->box));
}

static void
assert_wires_run_right (const CanvasDiagram *diagram)
{
  for (guint i = 0; i < diagram->wires->len; i++) {
    CanvasCurve curve = canvas_wire_get_curve (canvas_diagram_get_wire (diagram, i));

    g_assert_cmpfloat (curve.start.x, <, curve.end.x);
  }
}

/* Every card of @a that @b has too. */
static void
assert_same_places (const CanvasDiagram *a, const CanvasDiagram *b)
{
  for (guint i = 0; i < a->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (a, i);
    const CanvasCard *other = canvas_diagram_find_card (b, card->name);

    if (other)
      assert_point (canvas_box_origin (other->box), card->box.x, card->box.y);
  }
}

/* A card grows when its type gains an input, and a layout made by hand does not follow. */
static void
test_examples_are_clear (void)
{
  g_autoptr (GDir) folder = g_dir_open (EXAMPLES_FOLDER, 0, NULL);
  guint n_examples = 0;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;) {
    if (!g_str_has_suffix (name, ".inlay"))
      continue;

    g_autofree char *path = g_build_filename (EXAMPLES_FOLDER, name, NULL);
    g_autoptr (InlayDocument) document =
        inlay_file_load (inlay_nodes_get_registry (), path, NULL, NULL);
    g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

    g_test_message ("The layout of %s", name);
    assert_no_overlaps (diagram);
    n_examples++;
  }
  g_assert_cmpuint (n_examples, >, 0);
}

static void
test_tree_has_no_crossings (void)
{
  g_autoptr (InlayDocument) document = fixture_stack_decals (12);
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

  assert_no_overlaps (diagram);
  assert_wires_run_right (diagram);
  for (guint i = 0; i < diagram->wires->len; i++) {
    for (guint j = 0; j < i; j++) {
      CanvasCurve a = canvas_wire_get_curve (canvas_diagram_get_wire (diagram, i));
      CanvasCurve b = canvas_wire_get_curve (canvas_diagram_get_wire (diagram, j));

      if (a.end.x == b.end.x)
        g_assert_true ((a.start.y < b.start.y) == (a.end.y < b.end.y));
    }
  }
  g_assert_false (inlay_document_is_modified (document));
}

static InlayDocument *
make_random_graph (GRand *random, int n_nodes, gboolean cycles, int percent_placed)
{
  g_autoptr (GString) nodes = g_string_new ("'n0': {'type': 'image', 'inputs': {'wrap': 'clamp'}}");
  g_autoptr (GString) layout = g_string_new (percent_placed > 0 ? "'n0': [-500, 0]" : "");

  for (int i = 1; i < n_nodes; i++) {
    g_string_append_printf (nodes, ", 'n%d': {'type': 'mix', 'inputs': {'t': 1", i);
    for (int input = 'a'; input <= 'b'; input++)
      if (g_rand_boolean (random))
        g_string_append_printf (nodes, ", '%c': {'from': 'n%d'}", input,
                                g_rand_int_range (random, 0, cycles ? n_nodes : i));
    g_string_append (nodes, "}}");
    if (g_rand_int_range (random, 0, 100) < percent_placed)
      g_string_append_printf (layout, ", 'n%d': [%d, %d]", i, i % 8 * 210, i / 8 * 120);
  }
  return fixture_parse (nodes->str, layout->str);
}

static void
test_random_graphs (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (int round = 0; round < 48; round++) {
    gboolean cycles = round & 1;
    int percent_placed = round & 2 ? 30 : 0;
    g_autoptr (InlayDocument) document =
        make_random_graph (random, 2 + 3 * round, cycles, percent_placed);
    g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

    assert_no_overlaps (diagram);
    if (!cycles && percent_placed == 0)
      assert_wires_run_right (diagram);
  }
}

static void
test_goes_beside_placed_nodes (void)
{
  g_autoptr (InlayDocument) document = fixture_stack_decals (1);

  inlay_document_move_node (document, "d1", 5000, -3000);

  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);
  assert_point (canvas_box_origin (canvas_diagram_find_card (diagram, "d1")->box), 5000, -3000);
  assert_no_overlaps (diagram);
  assert_wires_run_right (diagram);
  g_assert_cmpfloat (canvas_diagram_get_bounds (diagram).width, <, 800);
}

static void
test_stays_put (void)
{
  g_autoptr (InlayDocument) document = fixture_stack_decals (3);
  g_autoptr (CanvasDiagram) first = fixture_draw (document);
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

  inlay_document_remove_node (document, "d2");
  canvas_diagram_update (diagram, document);
  inlay_document_add_node (document, inlay_registry_find (fixture_get_registry (), "decal"), NULL);
  canvas_diagram_update (diagram, document);
  assert_same_places (first, diagram);
  assert_no_overlaps (diagram);

  while (inlay_document_can_undo (document)) {
    inlay_document_undo (document);
    canvas_diagram_update (diagram, document);
  }
  g_assert_cmpuint (diagram->cards->len, ==, first->cards->len);
  assert_same_places (first, diagram);
}

/* As when artwork is dropped: the new decal has a place, and so has the one under it. */
static void
test_feeders_stack_over_the_base (void)
{
  static const char *const feeders[] = { "i2", "s2", "d1", "m2" };
  g_autoptr (InlayDocument) document = fixture_stack_decals (2);

  inlay_document_move_node (document, "d1", 0, 0);
  inlay_document_move_node (document, "d2", 300, 0);

  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

  assert_no_overlaps (diagram);
  for (guint i = 1; i < G_N_ELEMENTS (feeders); i++)
    g_assert_cmpfloat (canvas_diagram_find_card (diagram, feeders[i - 1])->box.y, <,
                       canvas_diagram_find_card (diagram, feeders[i])->box.y);
}

/* As when the library adds a decal. It needs a column of 196 and two gaps of 72. */
static void
test_makes_room_between (void)
{
  static const double material_before[] = { 300, 600, -300 };
  static const double material_after[] = { 536, 600, -300 };

  for (guint i = 0; i < G_N_ELEMENTS (material_before); i++) {
    g_autoptr (InlayDocument) document = fixture_stack_decals (1);

    inlay_document_move_node (document, "d0", 0, 0);
    inlay_document_move_node (document, "ball", material_before[i], 0);

    g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

    canvas_edit_make_room (document, diagram);
    canvas_edit_pin_positions (document, diagram);
    canvas_diagram_update (diagram, document);
    assert_no_overlaps (diagram);
    assert_point (canvas_box_origin (canvas_diagram_find_card (diagram, "d0")->box), 0, 0);
    assert_point (canvas_box_origin (canvas_diagram_find_card (diagram, "ball")->box),
                  material_after[i], 0);
    if (material_before[i] > 0)
      assert_wires_run_right (diagram);
  }
}

/* So a file in which only values were edited needs no layout to look the same again. */
static void
test_ignores_values (void)
{
  g_autoptr (InlayDocument) document = fixture_stack_decals (2);
  g_autoptr (CanvasDiagram) before = fixture_draw (document);

  inlay_document_set_input (document, "i1", "wrap", inlay_value_string ("clamp"));
  inlay_document_set_input (document, "s2", "clip", inlay_value_boolean (TRUE));

  g_autoptr (CanvasDiagram) after = fixture_draw (document);
  assert_same_places (before, after);
  assert_no_overlaps (after);
}

static void
test_loose_nodes_form_a_block (void)
{
  g_autoptr (InlayDocument) document = fixture_parse ("", NULL);

  for (int i = 0; i < 400; i++)
    inlay_document_add_node (document, inlay_registry_find (fixture_get_registry (), "mix"), NULL);

  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);
  CanvasBox bounds = canvas_diagram_get_bounds (diagram);
  assert_no_overlaps (diagram);
  g_assert_cmpfloat (bounds.width / bounds.height, >, 1);
  g_assert_cmpfloat (bounds.width / bounds.height, <, 3);
}

static void
test_long_chain (void)
{
  g_autoptr (InlayDocument) document = fixture_stack_decals (2500);
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

  g_assert_cmpuint (diagram->wires->len, ==, 10001);
  assert_wires_run_right (diagram);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/canvas/placement/tree-has-no-crossings", test_tree_has_no_crossings);
  g_test_add_func ("/canvas/placement/random-graphs", test_random_graphs);
  g_test_add_func ("/canvas/placement/goes-beside-placed-nodes", test_goes_beside_placed_nodes);
  g_test_add_func ("/canvas/placement/feeders-stack-over-the-base",
                   test_feeders_stack_over_the_base);
  g_test_add_func ("/canvas/placement/makes-room-between", test_makes_room_between);
  g_test_add_func ("/canvas/placement/stays-put", test_stays_put);
  g_test_add_func ("/canvas/placement/ignores-values", test_ignores_values);
  g_test_add_func ("/canvas/placement/loose-nodes-form-a-block", test_loose_nodes_form_a_block);
  g_test_add_func ("/canvas/placement/long-chain", test_long_chain);
  g_test_add_func ("/canvas/placement/examples-are-clear", test_examples_are_clear);
  return g_test_run ();
}
