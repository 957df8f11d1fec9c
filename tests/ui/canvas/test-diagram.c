#include "core/graph/passing.h"
#include "tests/ui/canvas/fixture.h"
#include "ui/canvas/summary.h"

static void
test_card_geometry (void)
{
  g_autoptr (InlayDocument) document =
      fixture_parse ("'d': {'type': 'decal'}, 'i': {'type': 'image', 'inputs': {'wrap': 'clamp'}}",
                     "'d': [100, 200], 'i': [-300, 0]");
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

  /* A header of 42 and a padding of 5, then rows of 20. The decal has three headings. */
  assert_point (canvas_socket_get_position (fixture_output (diagram, "d", NULL)), 296, 221);
  assert_point (canvas_socket_get_position (fixture_input (diagram, "d", "selector")), 100, 277);
  assert_point (canvas_socket_get_position (fixture_input (diagram, "d", "top")), 100, 397);
  g_assert_cmpfloat (canvas_diagram_find_card (diagram, "d")->box.height, ==, 212);

  /* Two outputs, the file, and a footer for the choice. */
  assert_point (canvas_socket_get_position (fixture_output (diagram, "i", "alpha")), -104, 77);
  g_assert_cmpfloat (canvas_diagram_find_card (diagram, "i")->box.height, ==, 132);
}

static void
test_hit_testing (void)
{
  g_autoptr (InlayDocument) document =
      fixture_parse ("'a': {'type': 'mix'}, 'b': {'type': 'mix'}", "'a': [0, 0], 'b': [150, 0]");
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);
  CanvasPoint output_of_a = { 196, 21 };

  g_assert_null (canvas_diagram_get_card_at (diagram, (CanvasPoint){ -1, 10 }));
  g_assert_cmpstr (canvas_diagram_get_card_at (diagram, output_of_a)->name, ==, "b");
  g_assert_null (canvas_diagram_get_socket_near (diagram, output_of_a, 10, NULL, NULL).row);

  canvas_diagram_select_only (diagram, canvas_diagram_find_card (diagram, "a"));
  g_assert_cmpstr (canvas_diagram_get_card_at (diagram, output_of_a)->name, ==, "a");
  g_assert_cmpstr (canvas_diagram_get_socket_near (diagram, output_of_a, 10, NULL, NULL).row->name,
                   ==, "value");

  /* Inputs are at 57, 77 and 97. */
  g_assert_cmpstr (
      canvas_diagram_get_socket_near (diagram, (CanvasPoint){ -5, 70 }, 30, NULL, NULL).row->name,
      ==, "b");
  g_assert_null (
      canvas_diagram_get_socket_near (diagram, (CanvasPoint){ -11, 77 }, 10, NULL, NULL).row);
}

static void
test_broken_links (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (
      "'odd': {'type': 'plasma', 'inputs': {'heat': 3, 'fuel': {'from': 'i'}, 'own': {'from': "
      "'odd.ash'}}},"
      "'i': {'type': 'image', 'inputs': {'wrap': {'from': 'm'}}}, 'paper': {'type': 'matte'},"
      "'m': {'type': 'mix', 'inputs': {'a': {'from': 'gone'}, 'b': {'from': 'paper.shine'},"
      "  't': {'from': 'paper'}, 'extra': {'from': 'odd.glow'}}},"
      "'ok': {'type': 'matte', 'inputs': {'color': {'from': 'i'}}}",
      "'ok': [1e30, -1e30]");
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);
  const struct {
    const char *node, *input, *source;
  } faults[] = {
    { "m", "a", NULL },   { "m", "b", NULL },     { "m", "t", "paper" },   { "m", "extra", "odd" },
    { "i", "wrap", "m" }, { "odd", "fuel", "i" }, { "odd", "own", "odd" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++) {
    const CanvasWire *wire = canvas_diagram_find_wire (
        diagram, fixture_input (diagram, faults[i].node, faults[i].input));

    g_assert_true (wire->to.row->faulty);
    g_assert_cmpstr (wire->from.card ? wire->from.card->name : NULL, ==, faults[i].source);
  }
  g_assert_false (fixture_input (diagram, "ok", "color").row->faulty);
  g_assert_true (fixture_output (diagram, "odd", "glow").row->linked);
  g_assert_cmpuint (canvas_diagram_find_card (diagram, "odd")->n_rows, ==, 5);
  assert_point (canvas_box_origin (canvas_diagram_find_card (diagram, "ok")->box), 1e7, -1e7);
}

/* The wire from one cycle to another is on neither. */
static void
test_cycles (void)
{
  g_autoptr (InlayDocument) document =
      fixture_parse ("'a': {'type': 'mix', 'inputs': {'a': {'from': 'b'}}},"
                     "'b': {'type': 'mix', 'inputs': {'a': {'from': 'a'}}},"
                     "'c': {'type': 'mix', 'inputs': {'a': {'from': 'c'}, 'b': {'from': 'a'}}}",
                     NULL);
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

  g_assert_true (fixture_input (diagram, "a", "a").row->faulty);
  g_assert_true (fixture_input (diagram, "b", "a").row->faulty);
  g_assert_true (fixture_input (diagram, "c", "a").row->faulty);
  g_assert_false (fixture_input (diagram, "c", "b").row->faulty);
}

static void
test_selection_follows_edits (void)
{
  g_autoptr (InlayDocument) document = fixture_stack_decals (1);
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);
  CanvasBox box = canvas_diagram_find_card (diagram, "i1")->box;

  canvas_diagram_set_selected (diagram, canvas_diagram_find_card (diagram, "s1"), TRUE);
  canvas_diagram_set_selected (diagram, canvas_diagram_find_card (diagram, "i1"), TRUE);
  g_assert_true (inlay_document_rename_node (document, "i1", "art", NULL));
  canvas_diagram_update (diagram, document);
  g_assert_cmpstr (diagram->active, ==, "art");
  assert_point (canvas_box_origin (canvas_diagram_find_card (diagram, "art")->box), box.x, box.y);

  guint revision = diagram->selection_revision;
  inlay_document_remove_node (document, "art");
  canvas_diagram_update (diagram, document);
  g_assert_cmpstr (diagram->active, ==, "s1");
  g_assert_cmpuint (diagram->selection_revision, !=, revision);
}

/* The card of "m" is kept, though what feeds it and what it feeds change. */
static void
test_kept_card_follows_edits (void)
{
  g_autoptr (InlayDocument) document =
      fixture_parse ("'a': {'type': 'mix'}, 'm': {'type': 'mix', 'inputs': {'a': {'from': 'a'}}},"
                     "'z': {'type': 'matte', 'inputs': {'color': {'from': 'm'}}}",
                     NULL);
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

  g_assert_cmpint (fixture_output (diagram, "m", NULL).row->type, ==, INLAY_DATA_FLOAT);
  inlay_document_set_input (document, "a", "b", inlay_value_string ("#ff0000"));
  inlay_document_set_bypassed (document, "m", TRUE);
  inlay_document_remove_node (document, "z");
  canvas_diagram_update (diagram, document);
  g_assert_cmpstr (fixture_input (diagram, "a", "b").row->value->text, ==, "#ff0000");
  g_assert_cmpint (fixture_output (diagram, "m", NULL).row->type, ==, INLAY_DATA_COLOR);
  g_assert_false (fixture_output (diagram, "m", NULL).row->linked);
  g_assert_true (canvas_diagram_find_card (diagram, "m")->bypassed);
  g_assert_null (canvas_diagram_find_card (diagram, "z"));
}

static void
test_prepared_cards (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (
      "'a': {'type': 'mix'}, 'b': {'type': 'mix'}, 'c': {'type': 'mix'}, 'd': {'type': 'mix'}",
      "'a': [0, 0], 'b': [300, 0], 'c': [600, 0], 'd': [900, 0]");

  for (guint i = 0; i < 3; i++)
    inlay_document_remove_node (document, ((const char *[]){ "b", "c", "d" })[i]);

  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);

  g_assert_false (canvas_diagram_prepare (diagram, document));
  while (inlay_document_can_undo (document))
    inlay_document_undo (document);
  g_assert_true (canvas_diagram_prepare (diagram, document));
  g_assert_false (canvas_diagram_prepare (diagram, document));
  g_assert_null (canvas_diagram_find_card (diagram, "b"));

  /* One card is still good, one is out of date, and one is not wanted. */
  g_assert_true (inlay_document_link (document, "b", NULL, "c", "a", NULL));
  inlay_document_remove_node (document, "d");
  canvas_diagram_update (diagram, document);
  g_assert_cmpuint (diagram->cards->len, ==, 3);
  g_assert_cmpuint (diagram->wires->len, ==, 1);
  assert_point (canvas_wire_get_curve (canvas_diagram_get_wire (diagram, 0)).start, 496, 21);
  assert_point (canvas_wire_get_curve (canvas_diagram_get_wire (diagram, 0)).end, 600, 57);
}

static void
test_findings (void)
{
  g_autoptr (InlayDocument) document = fixture_stack_decals (1);
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  InlaySite site = { .node = g_intern_string ("i1") };

  inlay_findings_add (findings, INLAY_FINDING_MISSING_IMAGE, site, "one");
  inlay_findings_add (findings, INLAY_FINDING_MISSING_OPTIONAL_IMAGE, site, "two");
  inlay_findings_add (findings, INLAY_FINDING_MISSING_MESH, (InlaySite){ 0 }, "elsewhere");
  canvas_diagram_set_findings (diagram, document, findings);
  canvas_diagram_update (diagram, document);
  g_assert_cmpstr (canvas_diagram_find_card (diagram, "i1")->findings, ==, "one\ntwo");
  g_assert_cmpint (canvas_diagram_find_card (diagram, "i1")->severity, ==, INLAY_SEVERITY_ERROR);
  g_assert_null (canvas_diagram_find_card (diagram, "s1")->findings);

  canvas_diagram_set_findings (diagram, document, NULL);
  g_assert_null (canvas_diagram_find_card (diagram, "i1")->findings);
}

static void
assert_summary (const CanvasRow *row, const char *expected)
{
  g_autofree char *summary = canvas_row_summarize (row);

  g_assert_cmpstr (summary, ==, expected);
}

static void
test_summaries (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (
      "'s': {'type': 'planar_space', 'inputs': {'clip': true}},"
      "'i': {'type': 'image', 'inputs': {'file': '../art/label.png'}},"
      "'m': {'type': 'mix', 'inputs': {'a': 0.123456, 'b': '#ff8000', 't': {'parameter': 'wear'}}},"
      "'d': {'type': 'decal', 'inputs': {'color': [0.5, 2, -1]}}",
      NULL);
  g_autoptr (CanvasDiagram) diagram = fixture_draw (document);
  g_autofree char *options =
      canvas_card_summarize_options (canvas_diagram_find_card (diagram, "s"), FALSE);
  double srgb[3];

  assert_summary (fixture_input (diagram, "s", "size").row, "1, 0.5 m");
  assert_summary (fixture_input (diagram, "s", "max_angle").row, "90°");
  assert_summary (fixture_input (diagram, "m", "a").row, "0.1235");
  assert_summary (fixture_input (diagram, "m", "t").row, "$wear");
  assert_summary (fixture_input (diagram, "d", "selector").row, NULL);
  assert_summary (
      canvas_card_find_row (canvas_diagram_find_card (diagram, "i"), CANVAS_ROW_SETTING, "file"),
      "label.png");
  g_assert_cmpstr (options, ==, "Clip: on");

  g_assert_true (canvas_row_get_swatch (fixture_input (diagram, "m", "b").row, srgb));
  g_assert_cmpfloat_with_epsilon (srgb[1], 128 / 255.0, 1e-6);
  g_assert_true (canvas_row_get_swatch (fixture_input (diagram, "d", "color").row, srgb));
  g_assert_cmpfloat_with_epsilon (srgb[0], 0.735357, 1e-6);
  g_assert_cmpfloat_with_epsilon (srgb[1], 1, 1e-6);
  g_assert_cmpfloat (srgb[2], ==, 0);
  g_assert_false (canvas_row_get_swatch (fixture_input (diagram, "m", "a").row, srgb));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/canvas/diagram/card-geometry", test_card_geometry);
  g_test_add_func ("/canvas/diagram/hit-testing", test_hit_testing);
  g_test_add_func ("/canvas/diagram/broken-links", test_broken_links);
  g_test_add_func ("/canvas/diagram/cycles", test_cycles);
  g_test_add_func ("/canvas/diagram/selection-follows-edits", test_selection_follows_edits);
  g_test_add_func ("/canvas/diagram/kept-card-follows-edits", test_kept_card_follows_edits);
  g_test_add_func ("/canvas/diagram/prepared-cards", test_prepared_cards);
  g_test_add_func ("/canvas/diagram/findings", test_findings);
  g_test_add_func ("/canvas/diagram/summaries", test_summaries);
  return g_test_run ();
}
