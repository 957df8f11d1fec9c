#include "tests/ui/canvas/fixture.h"

#include "core/format/inlay-file.h"

#define INPUT(name_, type_, ...)                                                                   \
  {                                                                                                \
    .name = name_, .label = name_, .type = INLAY_DATA_##type_, __VA_ARGS__                         \
  }
#define SLOT(name_, type_, ...) INPUT (name_, type_, .flags = INLAY_INPUT_SLOT, __VA_ARGS__)
#define OUTPUT(name_, type_)                                                                       \
  {                                                                                                \
    name_, name_, INLAY_DATA_##type_                                                               \
  }
#define INPUTS(...)                                                                                \
  .inputs = (const InlayInput[]){ __VA_ARGS__ },                                                   \
  .n_inputs = G_N_ELEMENTS (((const InlayInput[]){ __VA_ARGS__ }))
#define OUTPUTS(...)                                                                               \
  .outputs = (const InlayOutput[]){ __VA_ARGS__ },                                                 \
  .n_outputs = G_N_ELEMENTS (((const InlayOutput[]){ __VA_ARGS__ }))

static const char *const wraps[] = { "repeat", "clamp", NULL };

static const InlayNodeType material = {
  .name = "material",
  .label = "Material",
  .family = INLAY_FAMILY_TREE,
  INPUTS (SLOT ("transparency", TRANSPARENCY), SLOT ("color", COLOR),
          SLOT ("reflectance", REFLECTANCE)),
};

static const InlayNodeType decal = {
  .name = "decal",
  .label = "Decal",
  .keywords = "sticker label mix",
  .family = INLAY_FAMILY_TREE,
  INPUTS (SLOT ("selector", FLOAT, .section = "Selector"),
          SLOT ("space", SPACE, .section = "Selector"),
          SLOT ("base", REFLECTANCE, .section = "Base"), SLOT ("color", COLOR, .section = "Decal"),
          SLOT ("top", REFLECTANCE, .section = "Decal")),
  OUTPUTS (OUTPUT ("reflectance", REFLECTANCE)),
};

static const InlayNodeType matte = {
  .name = "matte",
  .label = "Matte",
  .keywords = "diffuse paper",
  .family = INLAY_FAMILY_REFLECTANCE,
  INPUTS (SLOT ("color", COLOR)),
  OUTPUTS (OUTPUT ("reflectance", REFLECTANCE)),
};

static const InlayNodeType planar_space = {
  .name = "planar_space",
  .label = "Planar Projection",
  .family = INLAY_FAMILY_SPACE,
  INPUTS (INPUT ("size", VECTOR2, .initial = { 1, 0.5 }, .unit = INLAY_UNIT_METRES),
          INPUT ("max_angle", FLOAT, .initial = { 90 }, .unit = INLAY_UNIT_DEGREES),
          INPUT ("clip", BOOLEAN)),
  OUTPUTS (OUTPUT ("space", SPACE)),
};

static const InlayNodeType image = {
  .name = "image",
  .label = "Image",
  .keywords = "texture décor",
  .family = INLAY_FAMILY_PATTERN,
  INPUTS (INPUT ("file", FILE), INPUT ("wrap", CHOICE, .choices = wraps)),
  OUTPUTS (OUTPUT ("color", COLOR), OUTPUT ("alpha", FLOAT)),
};

static const InlayNodeType mix = {
  .name = "mix",
  .label = "Mix",
  .family = INLAY_FAMILY_MATHS,
  INPUTS (INPUT ("a", NUMERIC), INPUT ("b", NUMERIC), INPUT ("t", FLOAT, .initial = { 0.5 })),
  OUTPUTS (OUTPUT ("value", NUMERIC)),
};

const InlayRegistry *
fixture_get_registry (void)
{
  static const InlayNodeType *const types[] = { &material,     &decal, &matte,
                                                &planar_space, &image, &mix };
  static const InlayRegistry registry = { types, G_N_ELEMENTS (types) };

  return &registry;
}

static InlayDocument *
parse (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  InlayDocument *document = inlay_file_parse (fixture_get_registry (), bytes, NULL, findings);

  g_assert_nonnull (document);
  return document;
}

InlayDocument *
fixture_parse (const char *nodes, const char *layout)
{
  g_autofree char *text =
      g_strdup_printf ("{'inlay': 1, 'nodes': {%s}, 'layout': {%s}}", nodes, layout ? layout : "");

  return parse (g_strdelimit (text, "'", '"'));
}

InlayDocument *
fixture_reopen (const InlayDocument *document)
{
  g_autofree char *text = inlay_file_serialize (document);

  return parse (text);
}

InlayDocument *
fixture_stack_decals (guint count)
{
  g_autoptr (GString) nodes = g_string_new (NULL);

  g_string_printf (nodes,
                   "'d0': {'type': 'matte'}, 'ball': {'type': 'material', 'inputs': "
                   "{'reflectance': {'from': 'd%u'}}}",
                   count);
  for (guint i = 1; i <= count; i++) {
    g_string_append_printf (
        nodes,
        ", 'i%u': {'type': 'image'}, 's%u': {'type': 'planar_space'}, 'm%u': {'type': 'matte'}", i,
        i, i);
    g_string_append_printf (
        nodes,
        ", 'd%u': {'type': 'decal', 'inputs': {'selector': {'from': 'i%u.alpha'}, "
        "'space': {'from': 's%u'}, 'base': {'from': 'd%u'}, 'top': {'from': 'm%u'}}}",
        i, i, i, i - 1, i);
  }
  return fixture_parse (nodes->str, NULL);
}

CanvasDiagram *
fixture_draw (const InlayDocument *document)
{
  CanvasDiagram *diagram = canvas_diagram_new ();

  canvas_diagram_update (diagram, document);
  return diagram;
}

static CanvasSocket
find_socket (const CanvasDiagram *diagram, const char *node, CanvasRowKind kind, const char *port)
{
  CanvasSocket socket = { canvas_diagram_find_card (diagram, node), NULL };

  g_assert_nonnull (socket.card);
  socket.row = canvas_card_find_row (socket.card, kind, port);
  g_assert_nonnull (socket.row);
  return socket;
}

CanvasSocket
fixture_input (const CanvasDiagram *diagram, const char *node, const char *input)
{
  return find_socket (diagram, node, CANVAS_ROW_INPUT, input);
}

CanvasSocket
fixture_output (const CanvasDiagram *diagram, const char *node, const char *output)
{
  return find_socket (diagram, node, CANVAS_ROW_OUTPUT, output);
}

const char *
fixture_get_source (const InlayDocument *document, const char *node, const char *input)
{
  const InlayValue *value = inlay_node_get_input (inlay_document_find_node (document, node), input);

  return value->kind == INLAY_VALUE_LINK ? value->text : NULL;
}
