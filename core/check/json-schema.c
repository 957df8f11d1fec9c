#include "core/check/json-schema.h"

#include <glib/gi18n-lib.h>

#include "core/graph/document-private.h"
#include "core/output/json-build.h"

#define TRIPLE "{'type': 'array', 'items': {'type': 'number'}, 'minItems': 3, 'maxItems': 3}"
#define NUMBERS "{'type': ['number', 'array'], 'items': {'type': 'number'}, 'maxItems': 4}"
#define COLOR "{'anyOf': [" NUMBERS ", {'$ref': '#/definitions/hex'}]}"

/* What does not depend on the node types, with ' for ". */
static const char frame[] =
    "{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'Inlay document',"
    " 'type': 'object', 'required': ['inlay'],"
    " 'properties': {"
    "  'inlay': {},"
    "  'parameters': {'type': 'object', 'additionalProperties': {"
    "   'type': 'object', 'required': ['type', 'value'], 'properties': {'type': {}}}},"
    "  'groups': {'type': 'object', 'additionalProperties': {"
    "   'type': 'object', 'properties': {'nodes': {'$ref': '#/definitions/nodes'}}}},"
    "  'nodes': {'$ref': '#/definitions/nodes'},"
    "  'scene': {},"
    "  'layout': {'type': 'object', 'additionalProperties': {"
    "   'type': 'array', 'items': {'type': 'number'}, 'minItems': 2, 'maxItems': 2}}},"
    " 'propertyNames': {},"
    " 'if': {'required': ['groups']},"
    " 'else': {'required': ['nodes'], 'properties': {'nodes': {'additionalProperties': {"
    "  'properties': {'type': {'$ref': '#/definitions/built_in'}}}}}},"
    " 'definitions': {"
    "  'nodes': {'type': 'object', 'additionalProperties': {"
    "   'type': 'object', 'required': ['type'], 'additionalProperties': false,"
    "   'properties': {'type': {'anyOf': [{'$ref': '#/definitions/built_in'}, {'type': 'string'}]},"
    "    'inputs': {'type': 'object'}, 'bypass': {'type': 'boolean'}},"
    "   'allOf': []}},"
    "  'built_in': {},"
    "  'hex': {'type': 'string', 'pattern': '^#[0-9a-fA-F]{6}$'},"
    "  'stops': {'type': 'array', 'minItems': 1,"
    "   'items': {'type': 'array', 'items': [{'type': 'number'}], 'minItems': 2, 'maxItems': 2}},"
    "  'link': {'type': 'object', 'required': ['from'], 'additionalProperties': false,"
    "   'properties': {'from': {'type': 'string'}, 'output': {'type': 'string'}}},"
    "  'named': {'type': 'object', 'minProperties': 1, 'maxProperties': 1,"
    "   'additionalProperties': false,"
    "   'properties': {'parameter': {'type': 'string'}, 'input': {'type': 'string'}}}}}";

/* As core/graph/scene-settings.c reads it. Choices there are in either case, so they are only
 * suggested. */
static const char scene[] =
    "{'type': 'object', 'additionalProperties': false, 'properties': {"
    " 'objects': {'type': 'array', 'items': {"
    "  'type': 'object', 'additionalProperties': false, 'properties': {"
    "   'mesh': {'type': 'string'}, 'material': {'type': 'string'},"
    "   'materials': {'type': 'object', 'additionalProperties': {'type': 'string'}},"
    "   'position': " TRIPLE ", 'rotation': " TRIPLE ", 'scale': " NUMBERS ","
    "   'unit': {'type': 'string', 'examples': ['m', 'cm', 'mm', 'in', 'ft']},"
    "   'up_axis': {'type': 'string', 'examples': ['x', 'y', 'z']},"
    "   'draw': {'type': 'string', 'examples': ['triangles', 'lines', 'points']},"
    "   'smooth_angle': {'type': 'number', 'minimum': 0, 'maximum': 180},"
    "   'flip_normals': {'type': 'boolean'}}}},"
    " 'camera': {'type': 'object', 'additionalProperties': false, 'properties': {"
    "  'position': " TRIPLE ", 'target': " TRIPLE ", 'up': " TRIPLE ","
    "  'fov': {'type': 'number', 'minimum': 0.001, 'maximum': 179},"
    "  'height': {'type': 'number', 'exclusiveMinimum': 0}}},"
    " 'lights': {'type': 'array', 'items': {"
    "  'type': 'object', 'additionalProperties': false, 'properties': {"
    "   'type': {'type': 'string'}, 'color': " COLOR ","
    "   'intensity': {'type': 'number', 'minimum': 0}, 'direction': " TRIPLE ","
    "   'position': " TRIPLE ", 'target': " TRIPLE ", 'up': " TRIPLE ", 'size': " NUMBERS ","
    "   'angle': {'type': 'number', 'minimum': 0, 'maximum': 180},"
    "   'softness': {'type': 'number', 'minimum': 0, 'maximum': 1},"
    "   'radius': {'type': 'number', 'minimum': 0}}}},"
    " 'environment': {'type': 'object', 'additionalProperties': false, 'properties': {"
    "  'color': " COLOR ", 'file': {'type': 'string'}}},"
    " 'background': " COLOR ", 'backplate': {'type': 'string'}}}";

static json_object *
parse (const char *quoted)
{
  g_autofree char *text = g_strdelimit (g_strdup (quoted), "'", '"');

  return json_tokener_parse (text);
}

static json_object *
refer_to (const char *definition)
{
  g_autofree char *pointer = g_strconcat ("#/definitions/", definition, NULL);

  return INLAY_JSON_OBJECT ({ "$ref", inlay_json_string (pointer) });
}

static json_object *
of_type (const char *type)
{
  return INLAY_JSON_OBJECT ({ "type", inlay_json_string (type) });
}

static json_object *
list_names (const char *const *names)
{
  json_object *list = json_object_new_array ();

  for (; *names != NULL; names++)
    json_object_array_add (list, inlay_json_string (*names));
  return list;
}

static void
add_limit (json_object *schema, const char *key, double limit)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (ABS (limit) < G_MAXFLOAT)
    json_object_object_add (schema, key,
                            json_object_new_double_s (limit, inlay_format_number (limit, digits)));
}

static json_object *
describe_numbers (const InlayInput *input, guint count)
{
  json_object *number = of_type ("number");

  if (input->limits.low != 0 || input->limits.high != 0) {
    add_limit (number, "minimum", input->limits.low);
    add_limit (number, "maximum", input->limits.high);
  }
  if (count == 1)
    return number;
  return INLAY_JSON_OBJECT ({ "type", inlay_json_string ("array") }, { "items", number },
                            { "minItems", json_object_new_int64 (count) },
                            { "maxItems", json_object_new_int64 (count) });
}

/* The reader is asked, so that the two cannot disagree. */
static gboolean
takes (const InlayInput *input, InlayValue value)
{
  return inlay_input_read_value (input, &value, &(InlaySource){ 0 }) != INLAY_FAULT_WRONG_TYPE;
}

static json_object *
describe_input (const InlayInput *input)
{
  json_object *forms = json_object_new_array ();

  for (guint count = 1; count <= 3; count++)
    if (takes (input, inlay_value_numbers ((double[3]){ 0 }, count)))
      json_object_array_add (forms, describe_numbers (input, count));

  if (input->type == INLAY_DATA_CHOICE)
    json_object_array_add (forms, INLAY_JSON_OBJECT ({ "enum", list_names (input->choices) }));
  else if (takes (input, inlay_value_string ("text")))
    json_object_array_add (forms, of_type ("string"));
  else if (takes (input, inlay_value_string ("#000000")))
    json_object_array_add (forms, refer_to ("hex"));

  if (takes (input, inlay_value_boolean (TRUE)))
    json_object_array_add (forms, of_type ("boolean"));
  if (takes (input, inlay_value_stops (inlay_stops_get_identity ())))
    json_object_array_add (forms, refer_to ("stops"));
  if (inlay_input_takes_links (input))
    json_object_array_add (forms, refer_to ("link"));
  json_object_array_add (forms, refer_to ("named"));
  return INLAY_JSON_OBJECT (
      { "description", inlay_json_string (input->help != NULL ? _ (input->help) : "") },
      { "anyOf", forms });
}

static json_object *
with_property (const char *key, json_object *schema)
{
  return INLAY_JSON_OBJECT ({ "properties", INLAY_JSON_OBJECT ({ key, schema }) });
}

static json_object *
describe_type (const InlayNodeType *type)
{
  json_object *inputs = json_object_new_object ();
  json_object *condition =
      with_property ("type", INLAY_JSON_OBJECT ({ "const", inlay_json_string (type->name) }));

  for (guint i = 0; i < type->n_inputs; i++)
    json_object_object_add (inputs, type->inputs[i].name, describe_input (&type->inputs[i]));

  json_object *consequence = with_property (
      "inputs", INLAY_JSON_OBJECT ({ "properties", inputs },
                                   { "additionalProperties", json_object_new_boolean (FALSE) }));

  json_object_object_add (condition, "required", list_names (INLAY_KEYS ("type")));
  json_object_object_add (consequence, "description", inlay_json_string (_ (type->help)));
  return INLAY_JSON_OBJECT ({ "if", condition }, { "then", consequence });
}

static json_object *
list_parameter_types (void)
{
  json_object *names = list_names (inlay_parameter_get_type_names ());

  json_object_array_add (names, inlay_json_string ("colour"));
  return names;
}

char *
inlay_json_schema_new (const InlayRegistry *registry)
{
  json_object *schema = parse (frame);
  json_object *names = json_object_new_array ();
  json_object *types = json_object_new_array ();

  for (guint i = 0; i < registry->n_types; i++) {
    json_object_array_add (names, inlay_json_string (registry->types[i]->name));
    json_object_array_add (types, describe_type (registry->types[i]));
  }
  json_object_array_add (names, inlay_json_string (inlay_reroute_node.name));
  json_pointer_set (&schema, "/definitions/built_in/enum", names);
  json_pointer_set (&schema, "/definitions/nodes/additionalProperties/allOf", types);
  json_pointer_set (&schema, "/properties/scene", parse (scene));
  json_pointer_set (&schema, "/properties/scene/properties/lights/items/properties/type/examples",
                    list_names (inlay_light_type_get_names ()));
  json_pointer_set (&schema, "/propertyNames/enum", list_names (INLAY_SECTIONS));
  json_pointer_set (&schema, "/properties/inlay/const", json_object_new_int (INLAY_FORMAT_VERSION));
  json_pointer_set (&schema, "/properties/parameters/additionalProperties/properties/type/enum",
                    list_parameter_types ());
  return inlay_json_finish (schema);
}
