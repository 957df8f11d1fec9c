#include "tests/core/graph/fixture.h"

#include "core/compile/lowering.h"

#define INPUTS(list) .inputs = (list), .n_inputs = G_N_ELEMENTS (list)
#define OUTPUTS(list) .outputs = (list), .n_outputs = G_N_ELEMENTS (list)

static const char *const wraps[] = { "repeat", "clamp", "mirror", NULL };

static const InlayInput material_inputs[] = {
  { "color", .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_SLOT },
  { "transparency", .type = INLAY_DATA_TRANSPARENCY, .flags = INLAY_INPUT_SLOT },
  { "reflectance", .type = INLAY_DATA_REFLECTANCE, .flags = INLAY_INPUT_SLOT },
};
static const InlayInput paint_inputs[] = {
  { "color", .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_SLOT },
  { "roughness", .type = INLAY_DATA_FLOAT, .initial = { 0.3 }, .limits = { 0, 1 } },
};
static const InlayInput image_inputs[] = {
  { "file", .type = INLAY_DATA_FILE, .optional_if = "optional" },
  { "wrap", .type = INLAY_DATA_CHOICE, .choices = wraps },
  { "optional", .type = INLAY_DATA_BOOLEAN },
  { "caption", .type = INLAY_DATA_TEXT },
};
static const InlayInput add_inputs[] = {
  { "a", .type = INLAY_DATA_NUMERIC },
  { "b", .type = INLAY_DATA_NUMERIC, .initial = { 2 } },
};
static const InlayInput place_inputs[] = {
  { "origin", .type = INLAY_DATA_VECTOR },
  { "size", .type = INLAY_DATA_VECTOR2, .initial = { 1, 1 } },
};

static const InlayOutput paint_outputs[] = { { "reflectance", .type = INLAY_DATA_REFLECTANCE } };
static const InlayOutput image_outputs[] = { { "color", .type = INLAY_DATA_COLOR },
                                             { "alpha", .type = INLAY_DATA_FLOAT } };
static const InlayOutput add_outputs[] = { { "value", .type = INLAY_DATA_NUMERIC } };
static const InlayOutput place_outputs[] = { { "position", .type = INLAY_DATA_VECTOR },
                                             { "uv", .type = INLAY_DATA_VECTOR2 } };

/* The checks compile every material. This one never looks at its inputs. */
static void
lower_material (InlayLowering *node, guint output, InlayTerm *result)
{
  *result = inlay_context_surface (node);
}

static const InlayNodeType material = { "material", INPUTS (material_inputs),
                                        .lower = lower_material };
static const InlayNodeType paint = { "paint", INPUTS (paint_inputs), OUTPUTS (paint_outputs) };
static const InlayNodeType image = { "image", INPUTS (image_inputs), OUTPUTS (image_outputs) };
static const InlayNodeType add = { "add", INPUTS (add_inputs), OUTPUTS (add_outputs) };
static const InlayNodeType place = { "place", INPUTS (place_inputs), OUTPUTS (place_outputs) };

const InlayRegistry *
fixture_get_registry (void)
{
  static const InlayNodeType *const types[] = { &material, &paint, &image, &add, &place };
  static const InlayRegistry registry = { types, G_N_ELEMENTS (types) };

  return &registry;
}

char *
fixture_json (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

InlayDocument *
fixture_parse (const char *text, GPtrArray *findings)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (fixture_json (text), strlen (text));
  g_autoptr (GPtrArray) unexpected = inlay_findings_new ();
  InlayDocument *document =
      inlay_file_parse (fixture_get_registry (), bytes, NULL, findings ? findings : unexpected);
  g_autofree char *summary = fixture_summarize (unexpected);

  g_assert_cmpstr (summary, ==, "");
  return document;
}

const char *
fixture_add (InlayDocument *document, const char *type, const char *name)
{
  return inlay_document_add_node (
      document, inlay_registry_find (inlay_document_get_registry (document), type), name);
}

void
fixture_link (InlayDocument *document, const char *from, const char *to, const char *input)
{
  g_autoptr (GError) error = NULL;

  inlay_document_link (document, from, NULL, to, input, &error);
  g_assert_no_error (error);
}

const InlayValue *
fixture_get_input (const InlayDocument *document, const char *node, const char *input)
{
  return inlay_node_get_input (inlay_document_find_node (document, node), input);
}

InlaySource
fixture_resolve (const InlayDocument *document, const char *node, const char *input)
{
  const InlayNode *found = inlay_document_find_node (document, node);
  InlaySource source;

  inlay_document_resolve_input (
      document, found, inlay_node_type_find_input (inlay_node_get_node_type (found), input),
      &source);
  return source;
}

char *
fixture_summarize (const GPtrArray *findings)
{
  GString *summary = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = g_ptr_array_index (findings, i);

    g_string_append_printf (summary, "%s%s %u:%u", i > 0 ? "; " : "", finding->code, finding->line,
                            finding->column);
    if (finding->node != NULL)
      g_string_append_printf (summary, " %s", finding->node);
    if (finding->input != NULL)
      g_string_append_printf (summary, ".%s", finding->input);
  }
  return g_string_free (summary, FALSE);
}
