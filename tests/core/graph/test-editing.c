/* The commands behind the canvas: bypass, reroutes, groups, copying, and all of them at random. */
#include <glib/gstdio.h>

#include "core/check/check.h"
#include "core/compile/compile.h"
#include "core/graph/entry.h"
#include "core/graph/fragment.h"
#include "core/graph/group-commands.h"
#include "core/graph/inside.h"
#include "core/graph/notes.h"
#include "core/graph/passing.h"
#include "nodes/nodes.h"
#include "tests/core/graph/fixture.h"
#include "tests/support/shading.h"

/* At u = 0.25 the selector is 0.25 × 2, and the glow halfway from red to blue. */
#define LABEL                                                                                      \
  "'parameters': {'gain': {'type': 'float', 'value': 2}}, 'nodes': {"                              \
  "'at': {'type': 'coordinates'},"                                                                 \
  "'mask': {'type': 'multiply', 'inputs': {'a': {'parameter': 'gain'}, 'b': {'from': 'at.u'}}},"   \
  "'glow': {'type': 'constant'},"                                                                  \
  "'label': {'type': 'decal', 'inputs': {'selector': {'from': 'mask'},"                            \
  " 'base_color': [1, 0, 0], 'decal_color': [0, 0, 1],"                                            \
  " 'base_reflectance': {'from': 'glow'}, 'decal_reflectance': {'from': 'glow'}}},"                \
  "'ball': {'type': 'material', 'inputs': {'reflectance': {'from': 'label'}}}}"

static void
assert_sound (const InlayDocument *document)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  inlay_check_document (document, assets, findings);
  for (guint i = 0; i < findings->len; i++)
    if (((InlayFinding *) findings->pdata[i])->severity == INLAY_SEVERITY_ERROR)
      g_error ("%s", ((InlayFinding *) findings->pdata[i])->message);
}

static InlayDocument *
reopen (const InlayDocument *document)
{
  char *text = inlay_file_serialize (document);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  InlayDocument *copy = inlay_file_parse (inlay_nodes_get_registry (), bytes,
                                          inlay_document_get_path (document), findings);

  g_assert_cmpuint (findings->len, ==, 0);
  return copy;
}

/* Both as it stands and after saving. */
static void
assert_blue (const InlayDocument *document, float blue)
{
  g_autoptr (InlayDocument) reopened = reopen (document);
  const InlayProbePoint point = inlay_probe_point_on_patch (0.25f, 0.5f);

  for (guint i = 0; i < 2; i++) {
    g_autoptr (InlayProgram) program =
        test_compile (i == 0 ? document : reopened, INLAY_COMPILE_EDITABLE);
    InlayProbeResult result;

    assert_sound (i == 0 ? document : reopened);
    inlay_probe (program, INLAY_BACKEND_CPU, &point, 1, &result, NULL);
    g_assert_cmpfloat_with_epsilon (result.emission[2], blue, 1e-5);
    g_assert_cmpfloat_with_epsilon (result.emission[0], 1 - blue, 1e-5);
  }
}

static void
assert_serializes_as (const InlayDocument *document, const char *expected)
{
  g_autofree char *text = inlay_file_serialize (document);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_bypass (void)
{
  g_autoptr (InlayDocument) document = test_document (LABEL);

  assert_blue (document, 0.5f);
  inlay_document_set_bypassed (document, "mask", TRUE);
  assert_blue (document, 0.25f);
  /* The base keeps its colour. */
  inlay_document_set_bypassed (document, "label", TRUE);
  assert_blue (document, 0);
  inlay_document_undo (document);
  inlay_document_dissolve_node (document, "mask");
  g_assert_cmpstr (fixture_get_input (document, "label", "selector")->output, ==, "u");
  assert_blue (document, 0.25f);

  /* With nothing to hand on it counts as not set, and its missing file is no fault. */
  g_autoptr (InlayDocument) bare = test_document (
      "'nodes': {'art': {'type': 'image', 'bypass': true, 'inputs': {'file': 'gone.png'}},"
      "'ball': {'type': 'material', 'inputs': {'color': {'from': 'art'}}}}");

  g_assert_cmpint (fixture_resolve (bare, "ball", "color").kind, ==, INLAY_SOURCE_EMPTY);
}

static void
note_changes (InlayChange *all, InlayChange changes)
{
  *all |= changes;
}

static void
test_reroutes (void)
{
  g_autoptr (InlayDocument) document = test_document (LABEL);
  g_autoptr (InlayProgram) before = test_compile (document, INLAY_COMPILE_EDITABLE);
  InlayChange changes = 0;
  const char *bend = NULL;

  g_signal_connect_swapped (document, "changed", G_CALLBACK (note_changes), &changes);
  inlay_document_add_reroute (document, &(InlayInputRef){ "label", "selector" }, 1);
  for (int i = 0; i < 2000; i++)
    bend = inlay_document_add_reroute (document, &(InlayInputRef){ "ball", "reflectance" }, 1);
  g_assert_cmpint (changes, ==, INLAY_CHANGE_LAYOUT | INLAY_CHANGE_FILE);

  g_autoptr (InlayProgram) after = test_compile (document, INLAY_COMPILE_EDITABLE);

  g_assert_cmpint (inlay_program_compare (before, after), ==, INLAY_EQUAL);
  assert_blue (document, 0.5f);
  g_assert_false (inlay_document_can_link (document, bend, NULL, "ball", "color", NULL));
  g_assert_true (inlay_document_can_link (document, "glow", NULL, bend, "in", NULL));

  g_autoptr (InlayDocument) loop =
      test_broken_document ("'nodes': {'a': {'type': 'reroute', 'inputs': {'in': {'from': 'a'}}},"
                            "'ball': {'type': 'material', 'inputs': {'color': {'from': 'a'}}}}");

  g_assert_cmpint (fixture_resolve (loop, "ball", "color").kind, ==, INLAY_SOURCE_EMPTY);
}

static void
test_grouping (void)
{
  g_autoptr (InlayDocument) document = test_document (LABEL);
  g_autofree char *first = inlay_file_serialize (document);
  g_autoptr (GError) error = NULL;

  g_assert_null (inlay_document_make_group (document, INLAY_KEYS ("at", "label"), &error));
  assert_contains (error->message, "“mask”");
  g_assert_null (inlay_document_make_group (document, INLAY_KEYS ("ball"), NULL));

  g_assert_cmpstr (inlay_document_make_group (document, INLAY_KEYS ("mask", "label", "ball"), NULL),
                   ==, "group");
  g_assert_cmpuint (inlay_document_get_n_nodes (document), ==, 4);
  /* One output that feeds two inputs is one port. */
  g_assert_cmpuint (
      inlay_node_get_node_type (inlay_document_find_node (document, "group"))->n_inputs, ==, 2);
  assert_blue (document, 0.5f);

  g_hash_table_unref (inlay_document_ungroup (document, "group", NULL));
  assert_blue (document, 0.5f);
  g_assert_cmpuint (inlay_document_remove_unused_groups (document), ==, 1);
  assert_serializes_as (document, first);

  /* Without its port, the red would no longer become a grey. */
  g_autoptr (InlayDocument) converting =
      test_document ("'groups': {'grey': {'inputs': [{'name': 'in', 'type': 'float'}],"
                     " 'nodes': {'n': {'type': 'add', 'inputs': {'a': {'input': 'in'}}}},"
                     " 'outputs': [{'name': 'out', 'type': 'color', 'value': {'from': 'n'}}]}},"
                     "'nodes': {'g': {'type': 'grey', 'inputs': {'in': '#ff0000'}}}");

  g_assert_null (inlay_document_ungroup (converting, "g", NULL));
  inlay_document_set_input (converting, "g", "in", inlay_value_number (0.5));
  g_hash_table_unref (inlay_document_ungroup (converting, "g", NULL));
  g_assert_cmpfloat (fixture_get_input (converting, "n", "a")->numbers[0], ==, 0.5);
}

static void
test_port_declarations (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'groups': {'g': {'inputs': [{'name': 'a', 'type': 'float', 'default': 5}], 'outputs': ["
      "{'name': 'x', 'type': 'float', 'value': {'input': 'a'}}, {'name': 'y', 'type': 'float', "
      "'value': 1}]}},"
      "'nodes': {'i': {'type': 'g'}, 'n': {'type': 'add', 'inputs': {'a': {'from': 'i'}}}}");
  g_autoptr (InlayDocument) inside = inlay_document_enter_group (document, "g", NULL);
  const InlayNodeType *ports =
      inlay_node_get_node_type (inlay_document_find_node (inside, INLAY_GROUP_INPUTS));

  inlay_document_annotate_port (inside, INLAY_PORT_INPUT, "a", "max", inlay_value_number (2));
  g_assert_cmpfloat (ports->inputs[0].limits.high, ==, 2);
  g_assert_cmpfloat (
      inlay_node_get_node_type (inlay_document_find_node (document, "i"))->inputs[0].initial[0], ==,
      2);

  inlay_document_annotate_port (inside, INLAY_PORT_INPUT, "a", "type",
                                inlay_value_string ("color"));
  g_assert_cmpint (
      inlay_node_get_node_type (inlay_document_find_node (document, "i"))->inputs[0].type, ==,
      INLAY_DATA_COLOR);
  g_assert_null (
      inlay_node_get_node_type (inlay_document_find_node (document, "i"))->inputs[0].preset);

  inlay_document_move_port (inside, INLAY_PORT_OUTPUT, "x", -1);
  inlay_document_move_port (inside, INLAY_PORT_OUTPUT, "x", 1);
  g_assert_cmpstr (
      inlay_node_get_node_type (inlay_document_find_node (document, "i"))->outputs[0].name, ==,
      "y");
  g_assert_cmpstr (fixture_get_input (document, "n", "a")->output, ==, "x");
  inlay_document_undo (document);
  g_assert_cmpstr (
      inlay_node_get_node_type (inlay_document_find_node (document, "i"))->outputs[0].name, ==,
      "x");
  g_assert_null (fixture_get_input (document, "n", "a")->output);
}

static void
test_inside (void)
{
  g_autoptr (InlayDocument) document = test_document (LABEL);
  const char *instance = inlay_document_make_group (document, INLAY_KEYS ("mask", "label"), NULL);
  g_autoptr (InlayDocument) inside = inlay_document_enter_group (document, "group", NULL);
  const InlayNodeType *type =
      inlay_node_get_node_type (inlay_document_find_node (document, instance));

  /* A drag is one step, and leaves the types alone. */
  inlay_document_set_input (inside, "mask", "a", inlay_value_number (1));
  inlay_document_continue_step (inside);
  inlay_document_set_input (inside, "mask", "a", inlay_value_number (3));
  assert_blue (document, 0.75f);
  g_assert_true (inlay_node_get_node_type (inlay_document_find_node (document, instance)) == type);
  inlay_document_undo (inside);
  g_assert_cmpint (fixture_get_input (inside, "mask", "a")->kind, ==, INLAY_VALUE_PARAMETER);

  g_assert_cmpstr (inlay_document_expose_port (inside, INLAY_PORT_INPUT, "mask", "a", NULL), ==,
                   "a");
  assert_blue (document, 0.5f);
  inlay_document_set_input (inside, INLAY_GROUP_INPUTS, "a", inlay_value_number (3));
  assert_blue (document, 0.75f);
  inlay_document_set_input (document, instance, "a", inlay_value_number (1));
  g_assert_true (inlay_document_rename_port (inside, INLAY_PORT_INPUT, "a", "gain", NULL));
  g_assert_false (inlay_document_rename_port (inside, INLAY_PORT_INPUT, "gain", "b", NULL));
  g_assert_false (
      inlay_document_rename_port (inside, INLAY_PORT_OUTPUT, "reflectance", NULL, NULL));
  g_assert_true (inlay_document_rename_node (inside, "label", "sticker", NULL));
  assert_blue (document, 0.25f);

  /* Groups nest, and an outer input is handed down. */
  g_assert_cmpstr (inlay_document_make_group (inside, INLAY_KEYS ("mask"), NULL), ==, "group_2");
  assert_blue (document, 0.25f);
  g_assert_false (inlay_document_can_hold (inside, "group"));
  g_assert_true (inlay_document_rename_group (inside, "group_2", "scaled", NULL));
  g_assert_true (inlay_document_rename_port (inside, INLAY_PORT_INPUT, "gain", NULL, NULL));
  g_assert_cmpint (fixture_get_input (document, instance, "gain")->kind, ==, INLAY_VALUE_UNSET);
  assert_sound (document);

  while (inlay_document_can_undo (document))
    inlay_document_undo (document);
  g_assert_null (inlay_document_get_group_name (inside));
  g_assert_cmpuint (inlay_document_get_n_nodes (inside), ==, 0);
}

static InlayDocument *
copy_as_text (const InlayDocument *document, const char *const *nodes)
{
  g_autoptr (InlayDocument) fragment = inlay_document_extract (document, nodes);

  return reopen (fragment);
}

static void
test_paste (void)
{
  g_autofree char *library = test_write_file (
      "library.inlay",
      "{\"inlay\": 1, \"groups\": {\"tint\": {\"inputs\": [{\"name\": \"file\", \"type\": "
      "\"file\"}], \"outputs\": [{\"name\": \"out\", \"type\": \"float\", \"value\": 1}]}}}",
      -1);
  g_autofree char *elsewhere = test_scratch_path ("far/away.inlay");
  g_autofree char *folder = g_path_get_dirname (elsewhere);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) linked =
      inlay_file_load (inlay_nodes_get_registry (), library, findings, NULL);
  g_autoptr (InlayDocument) source = test_document (LABEL);
  /* Its namesakes differ. */
  g_autoptr (InlayDocument) target = test_document (
      "'parameters': {'gain': {'type': 'float', 'value': 9}}, 'nodes': {}, 'groups': {'group': "
      "{'outputs': [{'name': 'out', 'type': 'float', 'value': 1}]}}");

  inlay_document_make_group (source, INLAY_KEYS ("mask", "label"), NULL);
  inlay_document_add_node (source, inlay_document_link_group (source, linked, "tint", NULL), NULL);
  inlay_document_set_input (source, "tint", "file", inlay_value_string ("art.png"));
  g_mkdir_with_parents (folder, 0700);
  g_assert_true (inlay_file_save (target, elsewhere, NULL));

  g_autoptr (InlayDocument) fragment =
      copy_as_text (source, INLAY_KEYS ("at", "glow", "group", "ball", "tint"));

  for (int i = 0; i < 2; i++)
    g_hash_table_unref (inlay_document_merge (target, fragment, NULL));
  assert_blue (target, 0.5f);
  g_assert_cmpstr (fixture_get_input (target, "tint_2", "file")->text, ==, "../art.png");
  g_assert_cmpstr (fixture_get_input (target, "ball_2", "reflectance")->text, ==, "group_2");
  g_assert_cmpuint (inlay_document_get_n_parameters (target), ==, 2);
  g_assert_cmpuint (inlay_document_get_types (target)->n_types, ==,
                    inlay_nodes_get_registry ()->n_types + 3);

  g_autoptr (InlayDocument) inside = inlay_document_enter_group (source, "group", NULL);

  g_assert_null (inlay_document_merge (inside, fragment, NULL));
}

#define PICK(random, count) g_rand_int_range (random, 0, (int) (count))

static const InlayNode *
pick_node (const InlayDocument *document, GRand *random)
{
  return inlay_document_get_node (document, PICK (random, inlay_document_get_n_nodes (document)));
}

static void
drop_table (GHashTable *table)
{
  if (table != NULL)
    g_hash_table_unref (table);
}

/* What one random command may use. */
typedef struct {
  InlayDocument *document;
  const char *nodes[3];
  const InlayNodeType *type;
  const char *input;
  const char *word;
  double number;
} Choice;

static void
edit_nodes (const Choice *choice, int kind)
{
  InlayDocument *document = choice->document;
  const char *node = choice->nodes[0];

  if (kind == 0 && inlay_document_can_hold (document, choice->type->name))
    inlay_document_add_node (document, choice->type, NULL);
  else if (kind == 1)
    inlay_document_remove_node (document, node);
  else if (kind == 2)
    inlay_document_dissolve_node (document, node);
  else if (kind == 3)
    inlay_document_rename_node (document, node, choice->word, NULL);
  else if (kind == 4)
    inlay_document_move_node (document, node, choice->number, 1);
  else if (kind == 5)
    inlay_document_set_bypassed (document, node, choice->number < 0.5);
  else if (kind == 6)
    inlay_document_set_input (document, node, choice->input, inlay_value_number (choice->number));
  else if (kind == 7 && inlay_value_is_wire (fixture_get_input (document, node, choice->input)))
    inlay_document_add_reroute (document, &(InlayInputRef){ node, choice->input }, 1);
  else if (kind == 8)
    drop_table (inlay_document_duplicate (document, choice->nodes + 1));
  else
    inlay_document_link (document, choice->nodes[1], NULL, node, choice->input, NULL);
}

static void
edit_groups (const Choice *choice, int kind)
{
  InlayDocument *document = choice->document;
  const char *group = inlay_document_get_group_name (document);
  const InlayPortSide side = choice->number < 0.6 ? INLAY_PORT_INPUT : INLAY_PORT_OUTPUT;

  if (kind == 0)
    inlay_document_make_group (document, choice->nodes, NULL);
  else if (kind == 1)
    drop_table (inlay_document_ungroup (document, choice->nodes[0], NULL));
  else if (kind == 2)
    inlay_document_rename_group (document, choice->type->name, choice->word, NULL);
  else if (kind == 3 && group == NULL && choice->number < 0.3)
    inlay_document_remove_unused_groups (document);
  else if (kind <= 4 && group != NULL)
    inlay_document_expose_port (document, side, choice->nodes[0],
                                side == INLAY_PORT_INPUT ? choice->input : "value", NULL);
  else if (group != NULL)
    inlay_document_rename_port (document, side, choice->input, kind == 5 ? choice->word : NULL,
                                NULL);
}

static void
edit_the_rest (const Choice *choice, int kind)
{
  InlayDocument *document = choice->document;
  g_autoptr (InlayDocument) fragment = kind == 0 ? copy_as_text (document, choice->nodes) : NULL;

  if (kind == 0)
    drop_table (inlay_document_merge (document, fragment, NULL));
  else if (kind == 1)
    inlay_document_set_note (
        document, (InlayNote){ choice->word, choice->input, choice->number < 0.5, { 0, 0, 9, 9 } });
  else if (kind == 2)
    inlay_document_remove_note (document, choice->word);
  else if (kind == 3)
    inlay_document_declare_parameter (document, "gain", INLAY_DATA_FLOAT,
                                      inlay_value_number (choice->number));
  else if (kind == 4)
    inlay_document_set_scene_value (document, "camera/fov",
                                    inlay_value_number (choice->number + 9));
  else if (kind == 5)
    inlay_document_continue_step (document);
  else if (kind <= 7)
    inlay_document_undo (document);
  else
    inlay_document_redo (document);
}

static void
edit_at_random (InlayDocument *document, GRand *random)
{
  static const char *const words[] = { "a", "b.c", "value", "group_2", "ü \"x\"", "add" };
  static const char *const types[] = { "add", "mix", "decal", "noise", "matte", "material" };
  const InlayRegistry *all = inlay_document_get_types (document);
  const guint n_groups = all->n_types - inlay_nodes_get_registry ()->n_types;
  Choice choice = { document, .input = "a", .number = g_rand_double (random) };

  choice.word = words[PICK (random, G_N_ELEMENTS (words))];
  choice.type = n_groups > 0 && g_rand_boolean (random)
                    ? all->types[PICK (random, n_groups)]
                    : inlay_registry_find (all, types[PICK (random, G_N_ELEMENTS (types))]);
  if (inlay_document_get_n_nodes (document) < 4) {
    fixture_add (document, "add", NULL);
    return;
  }

  const InlayNode *node = pick_node (document, random);
  const InlayNodeType *type = inlay_node_get_node_type (node);

  choice.nodes[0] = inlay_node_get_name (node);
  choice.nodes[1] = inlay_node_get_name (pick_node (document, random));
  if (type != NULL && type->n_inputs > 0)
    choice.input = type->inputs[PICK (random, type->n_inputs)].name;

  const int kind = PICK (random, 36);

  if (inlay_document_get_n_nodes (document) > 24)
    edit_nodes (&choice, 1);
  else if (kind < 20)
    edit_nodes (&choice, kind);
  else if (kind < 27)
    edit_groups (&choice, kind - 20);
  else
    edit_the_rest (&choice, kind - 27);
}

static void
test_random_commands (void)
{
  g_autoptr (InlayDocument) document =
      test_broken_document ("'notes': {'odd': 7}, " LABEL ", 'layout': {'at': [1, 2]}");
  g_autoptr (InlayDocument) inside = NULL;
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  g_autofree char *first = inlay_file_serialize (document);
  guint n_inside = 0;

  inlay_document_add_node (document, &(InlayNodeType){ .name = "from_the_future" }, NULL);
  for (int i = 0; i < 6000; i++) {
    if (i % 20 == 0 || (inside != NULL && inlay_document_get_group_name (inside) == NULL)) {
      g_clear_object (&inside);
      inside = inlay_document_enter_group (
          document, inlay_document_get_types (document)->types[PICK (random, 3)]->name, NULL);
    }
    n_inside += inside != NULL && i % 2;
    edit_at_random (inside != NULL && i % 2 ? inside : document, random);

    /* Whatever comes of it can be checked and compiled. */
    g_autoptr (GPtrArray) findings = inlay_findings_new ();
    if (i % 50 == 0)
      inlay_check_document (document, assets, findings);
  }
  g_assert_cmpuint (n_inside, >, 1000);

  fixture_add (document, "add", NULL);
  g_autofree char *last = inlay_file_serialize (document);
  g_autoptr (InlayDocument) reopened = reopen (document);

  assert_serializes_as (reopened, last);
  while (inlay_document_can_undo (document))
    inlay_document_undo (document);
  assert_serializes_as (document, first);
  assert_blue (document, 0.5f);
  while (inlay_document_can_redo (document))
    inlay_document_redo (document);
  assert_serializes_as (document, last);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/editing/bypass", test_bypass);
  g_test_add_func ("/editing/reroutes", test_reroutes);
  g_test_add_func ("/editing/grouping", test_grouping);
  g_test_add_func ("/editing/inside", test_inside);
  g_test_add_func ("/editing/port-declarations", test_port_declarations);
  g_test_add_func ("/editing/paste", test_paste);
  g_test_add_func ("/editing/random-commands", test_random_commands);
  return test_run ();
}
