/* What node types have to say of their own values. */
#include <glib/gi18n-lib.h>

#include "core/check/rules.h"

static gboolean
resolve_named (const InlayCheck *check, const InlayNode *node, const char *name,
               InlaySource *source)
{
  const int index = inlay_node_type_find_input (node->type, name);

  if (index >= 0)
    inlay_document_resolve_input (check->document, node, index, source);
  return index >= 0;
}

/* The slots that hold a reflectance, each with the one that gives it its colour. */
static const struct {
  const char *reflectance;
  const char *color;
} branches[] = {
  { "reflectance", "color" },
  { "base_reflectance", "base_color" },
  { "decal_reflectance", "decal_color" },
};

/* Black where it is not known. */
static InlayKnownValue
get_known (const InlaySource *source)
{
  InlayKnownValue known = { { 0 } };

  if (source->kind == INLAY_SOURCE_VALUE)
    memcpy (known.numbers, source->numbers, sizeof source->numbers);
  return known;
}

static gboolean
is_in_tree (const InlayNode *node)
{
  return node->type != NULL && node->type->group == NULL && node->type->family == INLAY_FAMILY_TREE;
}

/* The input that says how much light a reflectance gives back, or -1. */
static int
find_albedo (const InlayNodeType *type)
{
  return type->group == NULL && type->family == INLAY_FAMILY_REFLECTANCE &&
                 !g_str_equal (type->name, "constant")
             ? inlay_node_type_find_input (type, "color")
             : -1;
}

static gboolean
has_advice (const InlayNodeType *type)
{
  return type != NULL && (type->advise != NULL || find_albedo (type) >= 0);
}

/* Some reflectances cut a colour off at 1, which hides one that was written from 0 to 255. */
static char *
advise_on_albedo (const char *name, const double *color)
{
  const double most = MAX (color[0], MAX (color[1], color[2]));

  if (most <= 1.001)
    return NULL;
  return g_strdup_printf (
      _ ("The colour of “%s” reaches %.4g, but no surface gives back more light "
         "than it gets. Keep it to 1, or write it like “#ff8000”."),
      name, most);
}

/* From each node that gives advice to the colour that its material or decal hands it. */
static GHashTable *
find_inherited_colors (const InlayCheck *check)
{
  GHashTable *colors = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < inlay_document_get_n_nodes (check->document); i++) {
    const InlayNode *node = inlay_document_get_node (check->document, i);

    for (guint j = 0; is_in_tree (node) && j < G_N_ELEMENTS (branches); j++) {
      InlaySource link;
      InlaySource color;

      if (!resolve_named (check, node, branches[j].reflectance, &link) || link.node == NULL ||
          !has_advice (link.node->type) || !resolve_named (check, node, branches[j].color, &color))
        continue;

      const gboolean white = color.kind == INLAY_SOURCE_EMPTY && inlay_node_is_material (node);
      const InlayKnownValue known = white ? (InlayKnownValue){ { 1, 1, 1 } } : get_known (&color);

      g_hash_table_insert (colors, (gpointer) link.node, g_memdup2 (&known, sizeof known));
    }
  }
  return colors;
}

static void
advise (const InlayCheck *check, const InlayNode *node, const InlayKnownValue *inherited)
{
  const InlayReporter reporter = { check->findings, inlay_node_get_name (node), NULL };
  g_autofree InlayKnownValue *values = g_new0 (InlayKnownValue, node->type->n_inputs);

  for (guint i = 0; i < node->type->n_inputs; i++) {
    InlaySource source;

    inlay_document_resolve_input (check->document, node, i, &source);
    if (source.kind == INLAY_SOURCE_EMPTY && node->type->inputs[i].type == INLAY_DATA_COLOR &&
        inherited != NULL)
      values[i] = *inherited;
    else
      values[i] = get_known (&source);
  }

  g_autofree char *advice =
      node->type->advise != NULL
          ? node->type->advise (reporter.node, values)
          : advise_on_albedo (reporter.node, values[find_albedo (node->type)].numbers);

  if (advice != NULL)
    inlay_report (&reporter, INLAY_FINDING_IMPLAUSIBLE_VALUES, node->state.entry, "%s", advice);
}

void
inlay_check_advice (const InlayCheck *check)
{
  g_autoptr (GHashTable) colors = find_inherited_colors (check);

  for (guint i = 0; i < inlay_document_get_n_nodes (check->document); i++) {
    const InlayNode *node = inlay_document_get_node (check->document, i);

    if (has_advice (node->type) && !inlay_node_is_bypassed (node))
      advise (check, node, g_hash_table_lookup (colors, node));
  }
}
