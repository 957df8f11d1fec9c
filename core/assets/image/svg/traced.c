#include "core/assets/image/svg/traced.h"

#include "core/assets/image/svg/contours.h"

void
inlay_traced_free (InlayTraced *self)
{
  g_hash_table_unref (self->by_id);
  g_free (self->name);
  g_hash_table_unref (self->attributes);
  g_ptr_array_unref (self->children);
  g_free (self);
}

static InlayTraced *
element_new (const char *name, InlayTraced *parent)
{
  InlayTraced *self = g_new (InlayTraced, 1);

  *self = (InlayTraced){
    g_strdup (name), g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_traced_free), parent,
    parent != NULL ? g_hash_table_ref (parent->by_id)
                   : g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL)
  };
  if (parent != NULL)
    g_ptr_array_add (parent->children, self);
  return self;
}

const char *
inlay_traced_get (const InlayTraced *element, const char *name, const char *otherwise)
{
  const char *value = g_hash_table_lookup (element->attributes, name);

  return value != NULL ? value : otherwise;
}

gboolean
inlay_traced_has (const InlayTraced *element, const char *name, const char *value)
{
  return g_str_equal (inlay_traced_get (element, name, ""), value);
}

gboolean
inlay_traced_is (const InlayTraced *element, const char *name)
{
  return element != NULL && g_str_equal (element->name, name);
}

double
inlay_traced_get_number (const InlayTraced *element, const char *name, double otherwise)
{
  const char *value = inlay_traced_get (element, name, NULL);

  return value != NULL ? g_ascii_strtod (value, NULL) : otherwise;
}

GArray *
inlay_traced_get_numbers (const InlayTraced *element, const char *name)
{
  const char *text = inlay_traced_get (element, name, "");
  const char *bracket = strchr (text, '(');
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  if (bracket != NULL)
    text = bracket + 1;
  inlay_read_numbers (&text, G_MAXUINT, numbers);
  return numbers;
}

const InlayTraced *
inlay_traced_follow (const InlayTraced *element, const char *name)
{
  const char *mark = strchr (inlay_traced_get (element, name, ""), '#');
  g_autofree char *id = mark != NULL ? g_strndup (mark + 1, strcspn (mark + 1, ")")) : NULL;

  return id != NULL ? g_hash_table_lookup (element->by_id, id) : NULL;
}

static void
start_element (GMarkupParseContext *context, const char *name, const char **names,
               const char **values, gpointer data, GError **error)
{
  InlayTraced **open = data;
  InlayTraced *element = *open = element_new (name, *open);

  for (guint i = 0; names[i] != NULL; i++) {
    g_hash_table_insert (element->attributes, g_strdup (names[i]), g_strdup (values[i]));
    if (g_str_equal (names[i], "id"))
      g_hash_table_insert (element->by_id, g_strdup (values[i]), element);
  }

  g_auto (GStrv) properties = g_strsplit (inlay_traced_get (element, "style", ""), ";", -1);

  for (guint i = 0; properties[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (properties[i], ":", 2);

    if (g_strv_length (pair) == 2)
      g_hash_table_insert (element->attributes, g_strdup (g_strstrip (pair[0])),
                           g_strdup (g_strstrip (pair[1])));
  }
}

static void
end_element (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  InlayTraced **open = data;

  *open = (*open)->parent;
}

gboolean
inlay_traced_transform (const InlayTraced *element, const char *name, cairo_matrix_t *matrix)
{
  g_autoptr (GArray) numbers = inlay_traced_get_numbers (element, name);
  const double *m = (gconstpointer) numbers->data;

  if (numbers->len == 6)
    cairo_matrix_multiply (matrix, &(cairo_matrix_t){ m[0], m[1], m[2], m[3], m[4], m[5] }, matrix);
  return numbers->len == 6 || numbers->len == 0;
}

InlayTraced *
inlay_traced_parse (const GString *document)
{
  static const GMarkupParser parser = { .start_element = start_element,
                                        .end_element = end_element };
  g_autoptr (InlayTraced) root = element_new ("g", NULL);
  InlayTraced *open = root;
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &open, NULL);

  if (!g_markup_parse_context_parse (context, document->str, (gssize) document->len, NULL) ||
      !g_markup_parse_context_end_parse (context, NULL))
    return NULL;
  return g_steal_pointer (&root);
}
