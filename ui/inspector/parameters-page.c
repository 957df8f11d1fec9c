#include "ui/inspector/parameters-page.h"

#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "core/graph/parameter-commands.h"
#include "ui/common/dialogs.h"
#include "ui/inspector/editors.h"
#include "ui/session/edits.h"

typedef struct {
  InlayDocument *document;
  /* The one whose declaration is shown. Interned; it may be gone. */
  const char *chosen;
  /* NULL on the page of all parameters. */
  const char *const *decal;
} Page;

static const InlayDataType types[] = { INLAY_DATA_FLOAT,   INLAY_DATA_COLOR, INLAY_DATA_VECTOR,
                                       INLAY_DATA_BOOLEAN, INLAY_DATA_TEXT,  INLAY_DATA_FILE };

static InlayValue
get_first_value (InlayDataType type)
{
  if (type == INLAY_DATA_BOOLEAN)
    return inlay_value_boolean (FALSE);
  if (type == INLAY_DATA_TEXT || type == INLAY_DATA_FILE)
    return inlay_value_string ("");
  return inlay_value_numbers ((double[]){ 0.5, 0.5, 0.5 }, inlay_count_numbers (type));
}

static void
add_cb (InlayFieldList *form, gpointer data)
{
  Page *page = data;

  page->chosen = inlay_document_add_parameter (page->document, "parameter", INLAY_DATA_FLOAT,
                                               get_first_value (INLAY_DATA_FLOAT));
}

static void
remove_cb (InlayFieldList *form, gpointer data)
{
  Page *page = data;

  inlay_document_remove_parameter (page->document, page->chosen);
}

static void
value_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value, gpointer data)
{
  inlay_document_set_parameter (((Page *) data)->document, input->name,
                                value.kind != INLAY_VALUE_UNSET ? value : inlay_value_string (""));
}

static void
chosen_cb (InlayFieldList *form, const InlayInput *input, InlayValue value, gpointer data)
{
  ((Page *) data)->chosen = value.text;
}

static void
name_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value, gpointer data)
{
  Page *page = data;
  g_autofree char *name = g_strstrip (g_strdup (value.text));
  g_autoptr (GError) error = NULL;

  if (inlay_document_rename_parameter (page->document, page->chosen, name, &error))
    page->chosen = g_intern_string (name);
  else
    inlay_toast (GTK_WIDGET (form), error->message);
}

static void
type_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value, gpointer data)
{
  Page *page = data;

  inlay_document_begin_group (page->document);
  inlay_document_annotate_parameter (page->document, page->chosen, "min", (InlayValue){ 0 });
  inlay_document_annotate_parameter (page->document, page->chosen, "max", (InlayValue){ 0 });
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (value.text, input->choices[i]))
      inlay_document_declare_parameter (page->document, page->chosen, types[i],
                                        get_first_value (types[i]));
  inlay_document_end_group (page->document);
}

/* A value left outside its new range would make the document invalid. */
static void
keep_within_limits (InlayDocument *document, const char *name)
{
  InlayParameter parameter;

  if (!inlay_document_find_parameter (document, name, &parameter) ||
      parameter.value.kind != INLAY_VALUE_NUMBERS || parameter.limits.low >= parameter.limits.high)
    return;
  for (guint i = 0; i < parameter.value.n_numbers; i++)
    parameter.value.numbers[i] =
        CLAMP (parameter.value.numbers[i], parameter.limits.low, parameter.limits.high);
  inlay_document_set_parameter (document, name, parameter.value);
}

/* The field is named for its key. Empty help is no help. */
static void
annotation_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value,
                      gpointer data)
{
  Page *page = data;

  if (value.kind == INLAY_VALUE_STRING && *value.text == '\0')
    value = (InlayValue){ 0 };
  inlay_document_begin_group (page->document);
  inlay_document_annotate_parameter (page->document, page->chosen, input->name, value);
  keep_within_limits (page->document, page->chosen);
  inlay_document_end_group (page->document);
}

static void
describe_declaration (InlayFieldList *form, const InlayParameter *parameter,
                      const char *const *names)
{
  const char *labels[G_N_ELEMENTS (types) + 1] = { NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    labels[i] = inlay_data_type_label (types[i]);

  inlay_field_list_add_section (form, _ ("Declaration"));
  inlay_field_list_add_button (form, "remove-parameter", "list-remove-symbolic",
                               _ ("Remove This Parameter"), remove_cb);
  inlay_field_list_add_text (form, (InlayInput){ "chosen", N_ ("Parameter"), .choices = names },
                             parameter->name, chosen_cb);
  inlay_field_list_add_text (form, (InlayInput){ .name = "name", .label = N_ ("Name") },
                             parameter->name, name_edited_cb);
  inlay_field_list_add_text (form, (InlayInput){ "type", N_ ("Type"), .choices = labels },
                             parameter->has_type ? inlay_data_type_label (parameter->type) : NULL,
                             type_edited_cb);
  if (parameter->type < INLAY_DATA_NUMERIC)
    inlay_field_list_add_limits (form, parameter->limits, annotation_edited_cb);
  inlay_field_list_add_text (form, (InlayInput){ .name = "help", .label = N_ ("Help") },
                             parameter->help, annotation_edited_cb);
}

/* @uses maps each parameter's interned name to an input that uses it. */
static void
note_uses (GHashTable *uses, const InlayNode *node)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);

  for (guint i = 0; type != NULL && i < type->n_inputs; i++) {
    const InlayValue *value = inlay_node_get_input (node, type->inputs[i].name);

    if (value->kind == INLAY_VALUE_PARAMETER)
      g_hash_table_insert (uses, (gpointer) value->text, (gpointer) &type->inputs[i]);
  }
}

static GHashTable *
find_parameter_uses (const InlayDocument *document)
{
  GHashTable *uses = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++)
    note_uses (uses, inlay_document_get_node (document, i));
  return uses;
}

/* A parameter borrows its unit from an input that uses it, and any range that it lacks. */
static void
describe_value (InlayFieldList *form, const InlayParameter *parameter, const InlayInput *use)
{
  InlayInput input = { .name = parameter->name, .help = parameter->help, .type = parameter->type };

  if (use != NULL) {
    input.flags = use->flags & (INLAY_INPUT_WHOLE | INLAY_INPUT_FONT);
    input.limits = use->limits;
    input.usual = use->usual;
    input.unit = use->unit;
  }
  inlay_input_narrow (&input, parameter->limits);
  inlay_field_list_add_field (form, &input, inlay_field_state_for_parameter (parameter),
                              value_edited_cb);
}

static void
describe (InlayFieldList *form, gpointer data)
{
  Page *page = data;
  const guint n_parameters = inlay_document_get_n_parameters (page->document);
  g_autoptr (GHashTable) uses = find_parameter_uses (page->document);
  g_autofree const char **names = g_new0 (const char *, n_parameters + 1);
  InlayParameter parameter;

  inlay_field_list_add_section (form, _ ("Values"));
  inlay_field_list_add_button (form, "add-parameter", "list-add-symbolic", _ ("Add a Parameter"),
                               add_cb);
  if (n_parameters == 0) {
    inlay_field_list_add_note (
        form, _ ("A parameter is a named value that inputs share, and that scripts "
                 "can set. The star beside a node’s input makes one."));
    return;
  }

  for (guint i = 0; i < n_parameters; i++) {
    parameter = inlay_document_get_parameter (page->document, i);
    names[i] = parameter.name;
    if (parameter.has_type)
      describe_value (form, &parameter, g_hash_table_lookup (uses, parameter.name));
  }
  if (page->chosen == NULL || !inlay_document_find_parameter (page->document, page->chosen, NULL))
    page->chosen = names[0];
  inlay_document_find_parameter (page->document, page->chosen, &parameter);
  describe_declaration (form, &parameter, names);
}

InlayFieldList *
inlay_parameters_page_new (InlayDocument *document)
{
  return inlay_field_list_new (document, describe,
                               g_memdup2 (&(Page){ .document = document }, sizeof (Page)), g_free);
}

static void
describe_for_decal (InlayFieldList *form, gpointer data)
{
  const Page *page = data;
  const InlayNode *decal = inlay_document_find_node (page->document, *page->decal);
  g_autoptr (GHashTable) uses = g_hash_table_new (NULL, NULL);

  if (decal == NULL)
    return;

  g_autoptr (GPtrArray) names = inlay_document_list_upstream (page->document, decal, decal);

  /* The decal's own inputs have their fields already. */
  for (guint i = 1; i < names->len; i++)
    note_uses (uses, inlay_document_find_node (page->document, names->pdata[i]));
  if (g_hash_table_size (uses) > 0)
    inlay_field_list_add_section (form, _ ("Parameters"));
  for (guint i = 0; i < inlay_document_get_n_parameters (page->document); i++) {
    const InlayParameter parameter = inlay_document_get_parameter (page->document, i);

    if (parameter.has_type && g_hash_table_contains (uses, parameter.name))
      describe_value (form, &parameter, g_hash_table_lookup (uses, parameter.name));
  }
}

InlayFieldList *
inlay_decal_parameters_new (InlayDocument *document, const char *const *decal)
{
  return inlay_field_list_new (document, describe_for_decal,
                               g_memdup2 (&(Page){ document, .decal = decal }, sizeof (Page)),
                               g_free);
}
