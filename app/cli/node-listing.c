#include "app/cli/node-listing.h"

#include <glib/gi18n.h>

#include "core/output/json-build.h"

/* How many numbers a plain value of @type has; 0 if it is not numbers. */
static guint
count_numbers (InlayDataType type)
{
  switch (type) {
  case INLAY_DATA_FLOAT:
  case INLAY_DATA_NUMERIC:
  case INLAY_DATA_TRANSPARENCY:
  case INLAY_DATA_DISPLACEMENT:
    return 1;
  case INLAY_DATA_VECTOR2:
    return 2;
  case INLAY_DATA_VECTOR:
  case INLAY_DATA_COLOR:
    return 3;
  default:
    return 0;
  }
}

/* As a document would write it; null if the type has no initial value. */
static json_object *
initial_to_json (const InlayInput *input)
{
  const float numbers[] = { input->initial[0], input->initial[1], input->initial[2] };
  guint n_numbers = count_numbers (input->type);

  if (input->type == INLAY_DATA_BOOLEAN)
    return json_object_new_boolean (input->initial[0] != 0);
  if (input->type == INLAY_DATA_CHOICE)
    return inlay_json_string (input->choices[(guint) input->initial[0]]);
  if (input->type == INLAY_DATA_RAMP || input->type == INLAY_DATA_CURVE)
    return json_tokener_parse ("[[0, 0], [1, 1]]");
  return n_numbers > 0 ? cli_json_floats (numbers, n_numbers) : NULL;
}

static gboolean
has_range (InlayRange range)
{
  return range.low != 0 || range.high != 0;
}

static json_object *
range_to_json (InlayRange range)
{
  return has_range (range) ? cli_json_floats ((float[]){ range.low, range.high }, 2) : NULL;
}

static json_object *
strings_to_json (const char *const *strings)
{
  json_object *list = json_object_new_array ();

  for (; strings != NULL && *strings != NULL; strings++)
    json_object_array_add (list, inlay_json_string (*strings));
  return list;
}

static json_object *
translated_to_json (const char *text)
{
  return text != NULL ? inlay_json_string (_ (text)) : NULL;
}

static json_object *
new_named_json (const char *name, const char *label)
{
  json_object *json = json_object_new_object ();

  json_object_object_add (json, "name", inlay_json_string (name));
  json_object_object_add (json, "label", translated_to_json (label));
  return json;
}

static const char *
unit_name (InlayUnit unit)
{
  switch (unit) {
  case INLAY_UNIT_NONE:
    break;
  case INLAY_UNIT_METRES:
    return N_ ("metres");
  case INLAY_UNIT_DEGREES:
    return N_ ("degrees");
  }
  return NULL;
}

static void
add_flag (json_object *json, const char *key, const InlayInput *input, InlayInputFlags flag)
{
  json_object_object_add (json, key, json_object_new_boolean ((input->flags & flag) != 0));
}

static json_object *
input_to_json (const InlayInput *input)
{
  json_object *json = new_named_json (input->name, input->label);
  gboolean is_slot = input->flags & INLAY_INPUT_SLOT;

  json_object_object_add (json, "type", inlay_json_string (inlay_data_type_name (input->type)));
  json_object_object_add (json, "help", translated_to_json (input->help));
  json_object_object_add (json, "section", translated_to_json (input->section));
  json_object_object_add (json, "default", is_slot ? NULL : initial_to_json (input));
  json_object_object_add (json, "initial", initial_to_json (input));
  json_object_object_add (json, "limits", range_to_json (input->limits));
  json_object_object_add (json, "usual", range_to_json (input->usual));
  json_object_object_add (json, "unit", inlay_json_string (unit_name (input->unit)));
  json_object_object_add (json, "choices", strings_to_json (input->choices));
  json_object_object_add (json, "optional_if", inlay_json_string (input->optional_if));
  add_flag (json, "slot", input, INLAY_INPUT_SLOT);
  add_flag (json, "raw", input, INLAY_INPUT_RAW);
  add_flag (json, "passes_use", input, INLAY_INPUT_PASSES_USE);
  add_flag (json, "whole", input, INLAY_INPUT_WHOLE);
  return json;
}

static json_object *
output_to_json (const InlayOutput *output)
{
  json_object *json = new_named_json (output->name, output->label);

  json_object_object_add (json, "type", inlay_json_string (inlay_data_type_name (output->type)));
  return json;
}

json_object *
cli_node_type_to_json (const InlayNodeType *type)
{
  json_object *json = new_named_json (type->name, type->label);
  json_object *inputs = json_object_new_array ();
  json_object *outputs = json_object_new_array ();
  g_auto (GStrv) keywords =
      type->keywords != NULL ? g_strsplit (_ (type->keywords), " ", -1) : NULL;

  for (guint i = 0; i < type->n_inputs; i++)
    json_object_array_add (inputs, input_to_json (&type->inputs[i]));
  for (guint i = 0; i < type->n_outputs; i++)
    json_object_array_add (outputs, output_to_json (&type->outputs[i]));
  json_object_object_add (json, "family", inlay_json_string (inlay_family_label (type->family)));
  json_object_object_add (json, "help", translated_to_json (type->help));
  json_object_object_add (json, "keywords", strings_to_json ((const char *const *) keywords));
  json_object_object_add (json, "inputs", inputs);
  json_object_object_add (json, "outputs", outputs);
  return json;
}

/* Takes @json. */
static char *
json_to_text (json_object *json)
{
  char *text = g_strdup (json_object_to_json_string_ext (json, JSON_C_TO_STRING_PLAIN));

  json_object_put (json);
  return text;
}

static char *
describe_default (const InlayInput *input)
{
  json_object *initial;

  if (input->flags & INLAY_INPUT_SLOT)
    return g_strdup (_ ("empty"));
  initial = initial_to_json (input);
  return initial != NULL ? json_to_text (initial) : g_strdup (_ ("none"));
}

/* An end that no float reaches is open. */
static char *
describe_limits (InlayRange limits)
{
  g_autofree char *low = json_to_text (inlay_json_new_float (limits.low));
  g_autofree char *high = json_to_text (inlay_json_new_float (limits.high));

  if (limits.high >= G_MAXFLOAT)
    return g_strdup_printf (_ ("%s or more"), low);
  if (limits.low <= -G_MAXFLOAT)
    return g_strdup_printf (_ ("%s or less"), high);
  return g_strdup_printf (_ ("%s to %s"), low, high);
}

/* The type with what narrows it: "float, 0 to 180, degrees". */
static char *
describe_values (const InlayInput *input)
{
  GString *text = g_string_new (inlay_data_type_name (input->type));

  for (guint i = 0; input->choices != NULL && input->choices[i] != NULL; i++)
    g_string_append_printf (text, "%s %s", i == 0 ? ":" : ",", input->choices[i]);
  if (has_range (input->limits)) {
    g_autofree char *limits = describe_limits (input->limits);

    g_string_append_printf (text, ", %s", limits);
  }
  if (input->unit != INLAY_UNIT_NONE)
    g_string_append_printf (text, ", %s", _ (unit_name (input->unit)));
  return g_string_free (text, FALSE);
}

static const char *
translate (const char *text)
{
  return text != NULL ? _ (text) : "";
}

static gboolean
starts_family (const InlayRegistry *registry, guint index)
{
  return index == 0 || registry->types[index]->family != registry->types[index - 1]->family;
}

void
cli_print_node_index (const InlayRegistry *registry)
{
  for (guint i = 0; i < registry->n_types; i++) {
    const InlayNodeType *type = registry->types[i];

    if (starts_family (registry, i))
      printf ("%s%s\n", i > 0 ? "\n" : "", inlay_family_label (type->family));
    printf ("  %-14s %s\n", type->name, translate (type->help));
  }
}

void
cli_print_node_type (const InlayNodeType *type)
{
  printf ("%s: %s\n", type->name, translate (type->help));
  if (type->n_inputs > 0)
    printf ("\n%s\n", _ ("Inputs:"));
  for (guint i = 0; i < type->n_inputs; i++) {
    const InlayInput *input = &type->inputs[i];
    g_autofree char *values = describe_values (input);
    g_autofree char *initial = describe_default (input);

    printf ("  %s (%s) = %s\n", input->name, values, initial);
    if (input->help != NULL)
      printf ("      %s\n", _ (input->help));
  }
  if (type->n_outputs > 0)
    printf ("\n%s\n", _ ("Outputs:"));
  for (guint i = 0; i < type->n_outputs; i++)
    printf ("  %s (%s)\n", type->outputs[i].name, inlay_data_type_name (type->outputs[i].type));
}

static void
print_input_row (const InlayInput *input)
{
  g_autofree char *values = describe_values (input);
  g_autofree char *initial = describe_default (input);
  g_autoptr (GString) help = g_string_new (translate (input->help));

  g_string_replace (help, "|", "\\|", 0);
  printf ("| `%s` | %s | %s | %s |\n", input->name, values, initial, help->str);
}

static void
print_reference_entry (const InlayNodeType *type)
{
  printf ("\n### `%s`\n\n%s\n", type->name, translate (type->help));
  if (type->n_inputs > 0)
    printf ("\n%s\n| --- | --- | --- | --- |\n", _ ("| Input | Takes | Default | Meaning |"));
  for (guint i = 0; i < type->n_inputs; i++)
    print_input_row (&type->inputs[i]);

  if (type->n_outputs > 0)
    printf ("\n%s", _ ("Outputs:"));
  for (guint i = 0; i < type->n_outputs; i++)
    printf (" `%s` (%s)%s", type->outputs[i].name, inlay_data_type_name (type->outputs[i].type),
            i + 1 < type->n_outputs ? "," : ".\n");
}

void
cli_print_node_reference (const InlayRegistry *registry)
{
  puts (_ ("# Nodes\n\n"
           "This page comes from the nodes’ descriptors. To refresh it:\n\n"
           "    LC_ALL=C build-aux/run nodes --format markdown > docs/nodes.md\n\n"
           "An input whose default is “empty” is a slot: leaving it empty differs from any value.\n"
           "A link that names no output takes the first."));
  for (guint i = 0; i < registry->n_types; i++) {
    if (starts_family (registry, i))
      printf ("\n## %s\n", inlay_family_label (registry->types[i]->family));
    print_reference_entry (registry->types[i]);
  }
}
