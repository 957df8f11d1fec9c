#include "tests/core/graph/fixture.h"

#define LABEL                                                                                      \
  "{'inlay': 1, 'nodes': {"                                                                        \
  " 'art': {'type': 'image'},"                                                                     \
  " 'coat': {'type': 'paint', 'inputs': {'roughness': {'from': 'art.alpha'}}},"                    \
  " 'ball': {'type': 'material', 'inputs': {'reflectance': {'from': 'coat'}}}},"                   \
  " 'scene': {'objects': [{'material': 'ball'}, {'materials': {'a/b': 'ball'}}]},"                 \
  " 'layout': {'art': [3, 4]}}"

static void
gather_changes (InlayDocument *document, InlayChange changes, guint *gathered)
{
  *gathered |= changes;
}

static void
set_roughness (InlayDocument *document, double roughness)
{
  inlay_document_set_input (document, "coat", "roughness", inlay_value_number (roughness));
}

static double
get_roughness (const InlayDocument *document)
{
  return fixture_get_input (document, "coat", "roughness")->numbers[0];
}

static void
test_names (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (fixture_get_registry ());
  static const char *const sorted[] = { "Zinc", "add", "add_2", "add_3", "add_4", "étain" };

  g_assert_cmpstr (fixture_add (document, "add", "étain"), ==, "étain");
  g_assert_cmpstr (fixture_add (document, "add", NULL), ==, "add");
  g_assert_cmpstr (fixture_add (document, "add", NULL), ==, "add_2");
  g_assert_cmpstr (fixture_add (document, "paint", "add"), ==, "add_3");
  g_assert_cmpstr (fixture_add (document, "add", ""), ==, "add_4");
  fixture_add (document, "add", "Zinc");

  g_assert_cmpuint (inlay_document_get_n_nodes (document), ==, G_N_ELEMENTS (sorted));
  for (guint i = 0; i < G_N_ELEMENTS (sorted); i++)
    g_assert_true (inlay_node_get_name (inlay_document_get_node (document, i)) ==
                   g_intern_string (sorted[i]));
}

static void
test_remove (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);

  inlay_document_remove_node (document, "art");
  g_assert_null (inlay_document_find_node (document, "art"));
  g_assert_cmpint (fixture_get_input (document, "coat", "roughness")->kind, ==, INLAY_VALUE_UNSET);

  inlay_document_remove_node (document, "ball");
  g_assert_null (inlay_document_get_scene_value (document, "objects/0/material")->text);
  g_assert_null (inlay_document_get_scene_value (document, "objects/1/materials/a/b")->text);

  inlay_document_undo (document);
  inlay_document_undo (document);
  g_assert_false (inlay_document_can_undo (document));
  g_assert_cmpstr (fixture_get_input (document, "coat", "roughness")->output, ==, "alpha");
  g_assert_cmpstr (inlay_document_get_scene_value (document, "objects/1/materials/a/b")->text, ==,
                   "ball");
}

static void
assert_lists (const InlayDocument *document, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++)
    g_string_append_printf (names, "%s ",
                            inlay_node_get_name (inlay_document_get_node (document, i)));
  g_assert_cmpstr (names->str, ==, expected);
}

/* Nobody looks at the list while nodes go, come back, and come and go again. */
static void
test_remove_several (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);

  inlay_document_remove_nodes (document, (const char *[]){ "coat", "ghost", "art", NULL });
  g_assert_cmpint (fixture_get_input (document, "ball", "reflectance")->kind, ==,
                   INLAY_VALUE_UNSET);
  inlay_document_undo (document);
  inlay_document_remove_node (document, fixture_add (document, "add", "b"));
  fixture_add (document, "add", "zinc");
  fixture_add (document, "add", "a");
  assert_lists (document, "a art ball coat zinc ");
  g_assert_cmpstr (fixture_get_input (document, "coat", "roughness")->text, ==, "art");

  inlay_document_remove_nodes (document, (const char *[]){ "zinc", "a", "ball", NULL });
  assert_lists (document, "art coat ");
}

static void
test_rename (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);
  g_autoptr (GError) error = NULL;
  double x;
  double y;

  g_assert_true (inlay_document_rename_node (document, "art", "logo v1.2", NULL));
  g_assert_cmpstr (fixture_get_input (document, "coat", "roughness")->text, ==, "logo v1.2");
  g_assert_cmpstr (fixture_get_input (document, "coat", "roughness")->output, ==, "alpha");
  g_assert_true (
      inlay_node_get_position (inlay_document_find_node (document, "logo v1.2"), &x, &y));
  g_assert_true (x == 3 && y == 4);

  g_assert_true (inlay_document_rename_node (document, "ball", "orb", NULL));
  g_assert_cmpstr (inlay_document_get_scene_value (document, "objects/0/material")->text, ==,
                   "orb");
  g_assert_cmpstr (inlay_document_get_scene_value (document, "objects/1/materials/a/b")->text, ==,
                   "orb");

  g_assert_false (inlay_document_rename_node (document, "orb", "", NULL));
  g_assert_false (inlay_document_rename_node (document, "orb", "coat", &error));
  g_assert_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME);
}

static void
test_refused_links (void)
{
  static const struct {
    const char *from, *output, *to, *input;
    InlayDocumentError code;
  } cases[] = {
    { "ghost", NULL, "coat", "color", INLAY_DOCUMENT_ERROR_NAME },
    { "ball", NULL, "coat", "color", INLAY_DOCUMENT_ERROR_NAME },
    { "art", "depth", "coat", "color", INLAY_DOCUMENT_ERROR_NAME },
    { "art", NULL, "coat", "gloss", INLAY_DOCUMENT_ERROR_NAME },
    { "coat", NULL, "first", "b", INLAY_DOCUMENT_ERROR_TYPE },
    { "first", NULL, "art", "optional", INLAY_DOCUMENT_ERROR_TYPE },
    { "second", NULL, "coat", "roughness", INLAY_DOCUMENT_ERROR_TYPE },
    { "second", NULL, "second", "b", INLAY_DOCUMENT_ERROR_CYCLE },
    { "second", NULL, "first", "b", INLAY_DOCUMENT_ERROR_CYCLE },
  };
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);

  fixture_link (document, fixture_add (document, "place", NULL),
                fixture_add (document, "add", "first"), "a");
  fixture_link (document, "first", fixture_add (document, "add", "second"), "a");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_false (inlay_document_link (document, cases[i].from, cases[i].output, cases[i].to,
                                         cases[i].input, &error));
    g_assert_error (error, INLAY_DOCUMENT_ERROR, (int) cases[i].code);
  }
}

static void
test_no_change (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);
  guint changes = 0;

  g_signal_connect (document, "changed", G_CALLBACK (gather_changes), &changes);
  inlay_document_move_node (document, "art", 3, 4);
  inlay_document_set_input (document, "art", "file", (InlayValue){ 0 });
  inlay_document_link (document, "coat", "reflectance", "ball", "reflectance", NULL);
  inlay_document_rename_node (document, "art", "art", NULL);
  inlay_document_set_scene_value (document, "camera/fov", (InlayValue){ 0 });
  inlay_document_set_scene_value (document, "objects/0/material", inlay_value_string ("ball"));

  g_assert_cmpuint (changes, ==, 0);
  g_assert_false (inlay_document_can_undo (document));
  g_assert_false (inlay_document_is_modified (document));
}

static void
test_announcements (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);
  guint changes = 0;

  g_signal_connect (document, "changed", G_CALLBACK (gather_changes), &changes);
  inlay_document_move_node (document, "art", 0, 0);
  g_assert_cmpuint (changes, ==, INLAY_CHANGE_LAYOUT | INLAY_CHANGE_FILE);

  changes = 0;
  set_roughness (document, 0.1);
  g_assert_cmpuint (changes, ==, INLAY_CHANGE_VALUES | INLAY_CHANGE_STRUCTURE);

  changes = 0;
  set_roughness (document, 0.2);
  inlay_document_undo (document);
  g_assert_cmpuint (changes, ==, INLAY_CHANGE_VALUES);

  changes = 0;
  inlay_document_set_scene_value (document, "camera/fov", inlay_value_number (20));
  g_assert_cmpuint (changes, ==, INLAY_CHANGE_SCENE);
  g_assert_false (inlay_document_can_redo (document));
}

static void
test_frozen_changes (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);
  guint changes = 0;

  g_signal_connect (document, "changed", G_CALLBACK (gather_changes), &changes);
  inlay_document_freeze_changes (document);
  inlay_document_move_node (document, "art", 0, 0);
  inlay_document_freeze_changes (document);
  inlay_document_set_scene_value (document, "camera/fov", inlay_value_number (20));
  inlay_document_thaw_changes (document);
  g_assert_cmpuint (changes, ==, 0);
  inlay_document_thaw_changes (document);
  g_assert_cmpuint (changes, ==, INLAY_CHANGE_LAYOUT | INLAY_CHANGE_SCENE | INLAY_CHANGE_FILE);

  changes = 0;
  inlay_document_freeze_changes (document);
  inlay_document_thaw_changes (document);
  g_assert_cmpuint (changes, ==, 0);
}

static void
test_groups (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);

  inlay_document_begin_group (document);
  fixture_add (document, "add", NULL);
  inlay_document_begin_group (document);
  set_roughness (document, 0.5);
  inlay_document_end_group (document);
  inlay_document_remove_node (document, "art");
  inlay_document_end_group (document);

  inlay_document_undo (document);
  g_assert_false (inlay_document_is_modified (document));
  g_assert_null (inlay_document_find_node (document, "add"));
  inlay_document_redo (document);
  g_assert_cmpfloat (get_roughness (document), ==, 0.5);
  g_assert_null (inlay_document_find_node (document, "art"));
}

static void
test_drag (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);

  set_roughness (document, 0.25);

  /* The drag starts where the value stands, and must still be a step of its own. */
  set_roughness (document, 0.25);
  for (int i = 2; i <= 8; i++) {
    inlay_document_continue_step (document);
    set_roughness (document, i / 8.0);
  }

  inlay_document_undo (document);
  g_assert_cmpfloat (get_roughness (document), ==, 0.25);
  inlay_document_redo (document);
  g_assert_cmpfloat (get_roughness (document), ==, 1.0);
}

static void
test_copy (void)
{
  InlayDocument *document = fixture_parse (LABEL, NULL);
  g_autoptr (InlayDocument) copy = NULL;

  set_roughness (document, 0.5);
  copy = inlay_document_copy (document);
  set_roughness (document, 0.75);
  g_assert_finalize_object (document);

  g_assert_cmpfloat (get_roughness (copy), ==, 0.5);
  g_assert_false (inlay_document_can_undo (copy));
}

static void
edit_at_random (InlayDocument *document, GRand *random)
{
  const InlayRegistry *registry = inlay_document_get_registry (document);
  int n_nodes = (int) inlay_document_get_n_nodes (document);
  const InlayNode *node = inlay_document_get_node (document, g_rand_int_range (random, 0, n_nodes));
  const char *name = inlay_node_get_name (node);
  const char *other = inlay_node_get_name (
      inlay_document_get_node (document, g_rand_int_range (random, 0, n_nodes)));
  const InlayNodeType *type = inlay_node_get_node_type (node);
  const char *input = type->inputs[g_rand_int (random) % type->n_inputs].name;
  g_autofree char *word = g_strdup_printf ("n.%d", g_rand_int_range (random, 0, 50));

  switch (g_rand_int_range (random, 0, n_nodes > 3 ? 12 : 1)) {
  case 0:
  case 1:
    inlay_document_add_node (document, registry->types[g_rand_int (random) % registry->n_types],
                             NULL);
    break;
  case 2:
    inlay_document_remove_node (document, name);
    break;
  case 3:
    inlay_document_rename_node (document, name, word, NULL);
    break;
  case 4:
    inlay_document_move_node (document, name, g_rand_double (random), 0);
    break;
  case 5:
    inlay_document_continue_step (document);
    inlay_document_set_input (document, name, input, inlay_value_number (g_rand_double (random)));
    break;
  case 6:
    inlay_document_set_scene_value (document, "objects/2/material", inlay_value_string (name));
    break;
  case 7:
    inlay_document_declare_parameter (document, word, INLAY_DATA_TEXT, inlay_value_string (name));
    break;
  case 8:
    inlay_document_undo (document);
    break;
  default:
    inlay_document_link (document, other, NULL, name, input, NULL);
  }
}

static void
assert_no_dangling_links (const InlayDocument *document)
{
  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);

    for (guint j = 0; j < inlay_node_get_n_set_inputs (node); j++) {
      const InlayValue *value = inlay_node_get_set_input (node, j, NULL);

      if (value->kind == INLAY_VALUE_LINK)
        g_assert_nonnull (inlay_document_find_node (document, value->text));
    }
  }
}

static void
assert_serializes_as (const InlayDocument *document, const char *expected)
{
  g_autofree char *text = inlay_file_serialize (document);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_random_edits (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (LABEL, NULL);
  g_autoptr (InlayDocument) reloaded = NULL;
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autofree char *first = inlay_file_serialize (document);
  g_autofree char *last = NULL;

  for (int i = 0; i < 3000; i++) {
    edit_at_random (document, random);
    assert_no_dangling_links (document);
  }
  fixture_add (document, "add", NULL);
  last = inlay_file_serialize (document);
  reloaded = fixture_parse (last, NULL);
  assert_serializes_as (reloaded, last);

  while (inlay_document_can_undo (document))
    inlay_document_undo (document);
  assert_serializes_as (document, first);
  g_assert_false (inlay_document_is_modified (document));

  while (inlay_document_can_redo (document))
    inlay_document_redo (document);
  assert_serializes_as (document, last);
}

static void
test_long_chain (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (fixture_get_registry ());
  const char *first = fixture_add (document, "add", NULL);
  const char *last = first;

  for (int i = 1; i < 10000; i++) {
    const char *next = fixture_add (document, "add", NULL);

    fixture_link (document, last, next, "a");
    last = next;
  }
  g_assert_cmpstr (last, ==, "add_10000");
  g_assert_false (inlay_document_can_link (document, last, NULL, first, "a", NULL));
  g_assert_cmpint (fixture_resolve (document, last, "a").type, ==, INLAY_DATA_FLOAT);

  fixture_link (document, fixture_add (document, "place", NULL), first, "a");
  g_assert_cmpint (fixture_resolve (document, last, "a").type, ==, INLAY_DATA_VECTOR);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/commands/names", test_names);
  g_test_add_func ("/commands/remove", test_remove);
  g_test_add_func ("/commands/remove-several", test_remove_several);
  g_test_add_func ("/commands/rename", test_rename);
  g_test_add_func ("/commands/refused-links", test_refused_links);
  g_test_add_func ("/commands/no-change", test_no_change);
  g_test_add_func ("/commands/announcements", test_announcements);
  g_test_add_func ("/commands/frozen-changes", test_frozen_changes);
  g_test_add_func ("/commands/groups", test_groups);
  g_test_add_func ("/commands/drag", test_drag);
  g_test_add_func ("/commands/copy", test_copy);
  g_test_add_func ("/commands/random-edits", test_random_edits);
  g_test_add_func ("/commands/long-chain", test_long_chain);
  return g_test_run ();
}
