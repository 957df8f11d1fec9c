#include "core/graph/commands.h"
#include "tests/support/shading.h"

static guint
count_ops (const InlayProgram *program, InlayOp op)
{
  guint count = 0;

  for (guint i = 0; i < program->n_instructions; i++)
    count += program->instructions[i].op == op;
  return count;
}

#define COLOR_FROM(node)                                                                           \
  "'nodes': {'m': {'type': 'material', 'inputs': {'color': {'from': '" node "'}}},"

static void
test_folding (void)
{
  g_autoptr (InlayDocument) document = test_document (
      COLOR_FROM ("sum") "'sum': {'type': 'add', 'inputs': {'a': {'from': 'step'}, 'b': 2}},"
                         "'step': {'type': 'smoothstep', 'inputs': {'x': 0.5}}}");
  g_autoptr (InlayProgram) final = test_compile (document, INLAY_COMPILE_FINAL);
  g_autoptr (InlayProgram) editable = test_compile (document, INLAY_COMPILE_EDITABLE);
  g_autofree char *text = inlay_program_to_string (final);

  g_assert_nonnull (strstr (text, "= constant 2.5\n"));
  g_assert_cmpuint (final->n_instructions, ==,
                    count_ops (final, INLAY_OP_CONSTANT) + 3 + INLAY_N_SURFACE_OUTPUTS);
  /* Arithmetic on values is done once, by the compiler, even while they can change. */
  g_assert_cmpuint (count_ops (editable, INLAY_OP_ADD) + count_ops (editable, INLAY_OP_MULTIPLY),
                    ==, 0);
  g_assert_cmpfloat (editable->table[0][0], ==, 2.5);
}

#define TWO_NOISES                                                                                 \
  COLOR_FROM ("mix")                                                                               \
  "'mix': {'type': 'mix', 'inputs': {'a': {'from': 'a'}, 'b': {'from': 'b'}, 't': %s}},"           \
  "'a': {'type': 'noise', 'inputs': {'frequency': 2}}, 'unused': {'type': 'noise'},"               \
  "'b': {'type': 'noise', 'inputs': {'frequency': %s}}}"

static guint
count_noises (const char *amount, const char *frequency, InlayCompileFlags flags)
{
  g_autoptr (InlayDocument) document = test_document (TWO_NOISES, amount, frequency);
  g_autoptr (InlayProgram) program = test_compile (document, flags);

  return count_ops (program, INLAY_OP_NOISE);
}

static void
test_duplicates_merge (void)
{
  g_assert_cmpuint (count_noises ("0.5", "3", INLAY_COMPILE_FINAL), ==, 2);
  g_assert_cmpuint (count_noises ("0.5", "2", INLAY_COMPILE_FINAL), ==, 1);
}

static void
test_dead_code (void)
{
  g_assert_cmpuint (count_noises ("0", "3", INLAY_COMPILE_FINAL), ==, 1);
  g_assert_cmpuint (count_noises ("0", "3", INLAY_COMPILE_EDITABLE), ==, 2);
}

static void
test_text_form (void)
{
  g_autoptr (InlayDocument) document = test_document (COLOR_FROM (
      "twice") "'twice': {'type': 'multiply', 'inputs': {'a': {'from': 'at.v'}, 'b': 2}},"
               "'at': {'type': 'coordinates'}}");
  g_autoptr (InlayProgram) program = test_compile (document, INLAY_COMPILE_FINAL);
  g_autofree char *text = inlay_program_to_string (program);

  g_assert_true (
      g_regex_match_simple ("float (%\\d+) = input uv.v\n.*float (%\\d+) = constant 2\n.*"
                            "float (%\\d+) = multiply \\1 \\2\n.*output glow.b \\3\n",
                            text, G_REGEX_DOTALL, 0));
}

static void
test_opaque (void)
{
  static const struct {
    const char *inputs;
    gboolean opaque;
  } cases[] = {
    { "'decal_transparency': {'from': 'n'}, 'color_mode': 'over'", TRUE },
    { "'transparency_mode': 'mix'", TRUE },
    { "'decal_transparency': {'from': 'n'}, 'transparency_mode': 'mix'", FALSE },
    { "'base_transparency': 0.5", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd'}}},"
        "'n': {'type': 'noise'}, 'd': {'type': 'decal', 'inputs': {'selector': {'from': 'n'}, "
        "%s}}}",
        cases[i].inputs);
    g_autoptr (InlayProgram) program = test_compile (document, INLAY_COMPILE_EDITABLE);

    g_assert_cmpint (program->opaque, ==, cases[i].opaque);
  }
}

static void
test_shadow_program (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'color': {'from': 'n'}, 'transparency': 0.5,"
      "'reflectance': {'from': 'p'}}}, 'n': {'type': 'noise'}, 'p': {'type': 'pbr'}}");
  g_autoptr (InlayProgram) program = test_compile (document, INLAY_COMPILE_EDITABLE);
  g_autoptr (InlayProgram) shadow = inlay_program_keep_transparency (program);

  g_assert_true (program->has_leaves);
  g_assert_false (shadow->has_leaves || shadow->opaque);
  g_assert_cmpuint (count_ops (shadow, INLAY_OP_NOISE), ==, 0);
}

/* An editor draws these, so each must come out as if the faulty input were not set. */
static void
test_broken (void)
{
  g_autoptr (InlayDocument) document = test_broken_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd'},"
      "  'displacement': {'from': 'loop'}, 'transparency': {'from': 'gone'}}},"
      "'loop': {'type': 'add', 'inputs': {'a': {'from': 'loop'}, 'b': 2}},"
      "'odd': {'type': 'unheard_of'}, 'art': {'type': 'image', 'inputs': {'file': 'gone.png'}},"
      "'d': {'type': 'decal', 'inputs': {'selector': 0.5, 'base_reflectance': {'from': 'd'},"
      "  'decal_reflectance': {'from': 'd'}, 'base_color': [1, 0, 0], 'decal_color': {'from': "
      "'art'},"
      "  'decal_texture_space': {'from': 'odd'}, 'base_relief': 'much'}}}");
  g_autoptr (GArray) ways = test_probe_at (document, 0, 0);

  assert_probed (ways, emission, 1, 0.5f, 0.5f);
  assert_probed (ways, opacity, 1, 1, 1);
}

/* n0 links to n1, and so on, through the input @first, and @second too unless that is NULL. */
static InlayDocument *
make_chain (const char *slot, const char *type, const char *first, const char *second, guint length)
{
  g_autoptr (GString) nodes = g_string_new (NULL);

  for (guint i = 0; i < length; i++) {
    g_string_append_printf (nodes, "'n%u': {'type': '%s', 'inputs': {'%s': {'from': 'n%u'}", i,
                            type, first, i + 1);
    if (second != NULL)
      g_string_append_printf (nodes, ", '%s': {'from': 'n%u'}", second, i + 1);
    g_string_append (nodes, "}},");
  }
  return test_broken_document ("'nodes': {'m': {'type': 'material', 'inputs': {'%s': {'from': "
                               "'n0'}}}, %s 'n%u': {'type': '%s'}}",
                               slot, nodes->str, length,
                               g_str_equal (type, "decal") ? "pbr" : "noise");
}

static void
check_limit (InlayDocument *chain, int code)
{
  g_autoptr (InlayDocument) document = chain;
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayProgram) program = inlay_compile_material (
      document, inlay_document_get_first_material (document), assets, INLAY_COMPILE_FINAL, &error);

  if (code < 0)
    g_assert_no_error (error);
  else
    g_assert_error (error, INLAY_COMPILE_ERROR, code);
  g_assert_true ((program != NULL) == (code < 0));
}

/* Validation measures a program without reading its images, and must come to the same size. */
static void
test_size_without_images (void)
{
  test_write_image ("dot.png", 1, 1, (const float[]){ 1, 1, 1, 1 });

  g_autoptr (InlayDocument) document =
      test_document (COLOR_FROM ("art") "'art': {'type': 'image', 'inputs': {'file': 'dot.png'}}}");
  g_autoptr (InlayProgram) real = test_compile (document, INLAY_COMPILE_EDITABLE);
  g_autoptr (InlayProgram) measured = test_compile (document, INLAY_COMPILE_WITHOUT_IMAGES);

  g_assert_cmpuint (measured->n_textures, ==, 0);
  g_assert_cmpuint (measured->n_instructions, ==, real->n_instructions);
}

static void
test_limits (void)
{
  check_limit (make_chain ("displacement", "add", "a", "b", 2040), -1);
  check_limit (make_chain ("displacement", "add", "a", NULL, 5000), -1);
  check_limit (make_chain ("reflectance", "decal", "base_reflectance", NULL, 5000), -1);
  check_limit (make_chain ("reflectance", "decal", "decal_reflectance", NULL, 510), -1);
  check_limit (make_chain ("reflectance", "decal", "decal_reflectance", NULL, 520),
               INLAY_COMPILE_ERROR_TOO_DEEP);
  check_limit (make_chain ("reflectance", "decal", "decal_reflectance", "base_reflectance", 6), -1);
  check_limit (make_chain ("reflectance", "decal", "decal_reflectance", "base_reflectance", 60),
               INLAY_COMPILE_ERROR_TOO_LARGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/compile/folding", test_folding);
  g_test_add_func ("/compile/duplicates-merge", test_duplicates_merge);
  g_test_add_func ("/compile/dead-code", test_dead_code);
  g_test_add_func ("/compile/text-form", test_text_form);
  g_test_add_func ("/compile/opaque", test_opaque);
  g_test_add_func ("/compile/shadow-program", test_shadow_program);
  g_test_add_func ("/compile/broken", test_broken);
  g_test_add_func ("/compile/size-without-images", test_size_without_images);
  g_test_add_func ("/compile/limits", test_limits);
  return test_run ();
}
