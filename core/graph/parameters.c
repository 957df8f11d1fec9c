#include <glib/gi18n-lib.h>

#include "core/graph/document-private.h"
#include "core/graph/schema.h"
#include "core/graph/suggestion.h"

const char *const *
inlay_parameter_get_type_names (void)
{
  static const char *const names[] = {
    "float", "color", "vector", "boolean", "text", "file", NULL
  };

  return names;
}

InlayParameter
inlay_parameter_from_entry (const InlayEntry *entry)
{
  const InlayValue *type = inlay_entry_get_value (entry, "type");
  const char *name = type->kind == INLAY_VALUE_STRING ? type->text : "";
  InlayParameter parameter = { .name = entry->key,
                               .value = *inlay_entry_get_value (entry, "value") };

  if (g_str_equal (name, "colour"))
    name = "color";
  parameter.has_type = g_strv_contains (inlay_parameter_get_type_names (), name);
  while (parameter.has_type && !g_str_equal (inlay_data_type_name (parameter.type), name))
    parameter.type++;
  parameter.limits = inlay_read_limits (&(InlayReporter){ 0 }, entry, parameter.type);
  parameter.help = inlay_read_text (&(InlayReporter){ 0 }, entry, "help");
  return parameter;
}

static const InlayEntry *
get_parameters (const InlayDocument *self)
{
  return inlay_entry_get_map (self->root, "parameters");
}

guint
inlay_document_get_n_parameters (const InlayDocument *self)
{
  const InlayEntry *parameters = get_parameters (self);

  return parameters != NULL ? parameters->n_children : 0;
}

InlayParameter
inlay_document_get_parameter (const InlayDocument *self, guint index)
{
  g_return_val_if_fail (index < inlay_document_get_n_parameters (self), (InlayParameter){ 0 });

  return inlay_parameter_from_entry (get_parameters (self)->children[index]);
}

gboolean
inlay_document_find_parameter (const InlayDocument *self, const char *name,
                               InlayParameter *parameter)
{
  const InlayEntry *entry = inlay_entry_get (get_parameters (self), name);

  if (entry != NULL && parameter != NULL)
    *parameter = inlay_parameter_from_entry (entry);
  return entry != NULL;
}

InlayFault
inlay_parameter_read (const InlayParameter *parameter, InlaySource *source)
{
  InlayInput input = { .type = parameter->type, .limits = parameter->limits };
  InlayFault fault;

  /* There is no 2D type, so a vector also serves for sizes and offsets. */
  if (input.type == INLAY_DATA_VECTOR && parameter->value.n_numbers == 2)
    input.type = INLAY_DATA_VECTOR2;

  fault = inlay_input_read_value (&input, &parameter->value, source);
  if (input.type == INLAY_DATA_FLOAT && source->type != INLAY_DATA_FLOAT)
    return INLAY_FAULT_WRONG_TYPE;
  source->type = input.type;
  return fault;
}

gboolean
inlay_parameter_resolve (const InlayParameter *parameter, InlaySource *source)
{
  return parameter->has_type && inlay_parameter_read (parameter, source) == INLAY_FAULT_NONE;
}

char *
inlay_document_suggest_parameter (const InlayDocument *self, const char *name)
{
  g_autofree const char **names = NULL;

  if (inlay_document_get_n_parameters (self) == 0)
    return g_strdup (_ ("The document declares no parameters."));

  names = inlay_entry_get_keys (get_parameters (self));
  return inlay_suggest (name, names);
}

/* "1", "1,2,3" or "[1, 2, 3]". Anything else is INLAY_VALUE_UNSET. */
static InlayValue
parse_numbers (const char *text)
{
  gsize length = strlen (text);
  gboolean bracketed = text[0] == '[' && text[length - 1] == ']';
  g_autofree char *list = bracketed ? g_strndup (text + 1, length - 2) : g_strdup (text);
  g_auto (GStrv) parts = g_strsplit (list, ",", -1);
  guint n_numbers = g_strv_length (parts);
  double numbers[3];

  if (n_numbers == 0 || n_numbers > G_N_ELEMENTS (numbers))
    return (InlayValue){ .kind = INLAY_VALUE_UNSET };

  for (guint i = 0; i < n_numbers; i++) {
    char *end;

    numbers[i] = g_ascii_strtod (g_strstrip (parts[i]), &end);
    if (end == parts[i] || *end != '\0')
      return (InlayValue){ .kind = INLAY_VALUE_UNSET };
  }
  return inlay_value_numbers (numbers, n_numbers);
}

static InlayValue
parse_boolean (const char *text)
{
  if (g_ascii_strcasecmp (text, "true") == 0 || g_str_equal (text, "1"))
    return inlay_value_boolean (TRUE);
  if (g_ascii_strcasecmp (text, "false") == 0 || g_str_equal (text, "0"))
    return inlay_value_boolean (FALSE);
  return (InlayValue){ .kind = INLAY_VALUE_UNSET };
}

static InlayValue
parse_value (InlayDataType type, const char *text)
{
  g_autofree char *word = NULL;

  if (type == INLAY_DATA_FILE && *text != '\0') {
    g_autofree char *folder = g_get_current_dir ();
    g_autofree char *path = inlay_resolve_path (folder, text);

    return inlay_value_string (path);
  }
  if (type == INLAY_DATA_FILE || type == INLAY_DATA_TEXT)
    return inlay_value_string (text);

  word = g_strstrip (g_strdup (text));
  if (type == INLAY_DATA_BOOLEAN)
    return parse_boolean (word);
  return word[0] == '#' ? inlay_value_string (word) : parse_numbers (word);
}

gboolean
inlay_document_assign_parameter (InlayDocument *self, const char *assignment, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (assignment, "=", 2);
  InlayParameter parameter;
  InlaySource source;
  InlayFault fault;

  if (g_strv_length (parts) != 2) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("“%s” is not of the form NAME=VALUE"), assignment);
    return FALSE;
  }
  if (!inlay_document_find_parameter (self, parts[0], &parameter) &&
      !inlay_document_find_parameter (self, g_strstrip (parts[0]), &parameter)) {
    g_autofree char *suggestion = inlay_document_suggest_parameter (self, parts[0]);

    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("There is no parameter called “%s”. %s"), parts[0], suggestion);
    return FALSE;
  }
  /* The checks report a parameter without a type, with its line. */
  if (!parameter.has_type)
    return TRUE;

  parameter.value = parse_value (parameter.type, parts[1]);
  fault = inlay_parameter_read (&parameter, &source);
  if (fault == INLAY_FAULT_OUT_OF_RANGE) {
    g_autofree char *wanted = inlay_describe_limits (parameter.limits);

    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                 _ ("The parameter “%s” must be %s, not %s"), parts[0], wanted, parts[1]);
    return FALSE;
  }
  if (fault != INLAY_FAULT_NONE) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                 _ ("The parameter “%s” takes %s, not “%s”"), parts[0],
                 inlay_describe_values_of (parameter.type), parts[1]);
    return FALSE;
  }
  self->has_assigned_path |= parameter.type == INLAY_DATA_FILE;
  inlay_document_set_parameter (self, parameter.name, parameter.value);
  return TRUE;
}
