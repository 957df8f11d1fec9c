#include "core/format/materialx/source.h"

#include <glib/gi18n-lib.h>

#include "core/graph/groups.h"

struct MxSource {
  GPtrArray *findings;
  GHashTable *reported;
  /* Of InlayXml. The first is the main file. */
  GPtrArray *files;
  /* From each root element to its file's interned path, and the set of those paths. */
  GHashTable *paths;
  GHashTable *loaded;
  GPtrArray *elements;
  /* From a parent, or NULL for the top level, to a table of its children by name. */
  GHashTable *children;
  /* From a category to an array of its nodedefs. */
  GHashTable *definitions;
  /* From a nodedef's name to a nodegraph or an implementation. */
  GHashTable *graphs;
};

const char *
mx_attribute (const xmlNode *element, const char *name)
{
  for (const xmlAttr *attribute = element->properties; attribute != NULL;
       attribute = attribute->next) {
    const xmlNode *text = attribute->children;

    if (g_str_equal (attribute->name, name) && text != NULL && text->content != NULL &&
        *text->content != '\0')
      return (const char *) text->content;
  }
  return NULL;
}

const char *
mx_inherited_attribute (const xmlNode *element, const char *name)
{
  const char *value = NULL;

  for (; value == NULL && element->type == XML_ELEMENT_NODE; element = element->parent)
    value = mx_attribute (element, name);
  return value;
}

/* Names are looked up without their namespaces. */
static const char *
unqualified (const char *name)
{
  const char *colon = strrchr (name, ':');

  return colon != NULL ? colon + 1 : name;
}

const char *
mx_name (const xmlNode *element)
{
  const char *name = mx_attribute (element, "name");

  return name != NULL ? name : (const char *) element->name;
}

const char *
mx_category (const xmlNode *element)
{
  const char *node = mx_is (element, "shaderref") ? mx_attribute (element, "node") : NULL;

  return unqualified (node != NULL ? node : (const char *) element->name);
}

gboolean
mx_is (const xmlNode *element, const char *tag)
{
  return g_str_equal (unqualified ((const char *) element->name), tag);
}

gboolean
mx_is_input (const xmlNode *element)
{
  return mx_is (element, "input") || mx_is (element, "parameter") || mx_is (element, "bindinput") ||
         mx_is (element, "bindparam");
}

static const char *
path_of (const MxSource *self, const xmlNode *element)
{
  return g_hash_table_lookup (self->paths, xmlDocGetRootElement (element->doc));
}

const char *
mx_source_get_included_file (const MxSource *self, const xmlNode *element)
{
  return element->doc != inlay_xml_get_root (self->files->pdata[0])->doc ? path_of (self, element)
                                                                         : NULL;
}

void
mx_source_report (MxSource *self, const xmlNode *element, InlayFindingKind kind, const char *format,
                  ...)
{
  InlaySite site = { .location = inlay_xml_locate (element) };
  const guint first = self->findings->len;
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!g_hash_table_add (self->reported, g_strdup_printf ("%p %s", (void *) element, message)))
    return;

  if (mx_is_input (element))
    site.input = g_intern_string (mx_name (element));
  site.node =
      g_intern_string (mx_attribute (site.input != NULL ? element->parent : element, "name"));
  inlay_findings_add (self->findings, kind, site, "%s", message);
  inlay_findings_attribute (self->findings, first, mx_source_get_included_file (self, element),
                            NULL);
}

static char *
resolve_beside (const MxSource *self, const xmlNode *element, char *name)
{
  g_autofree char *folder = g_path_get_dirname (path_of (self, element));

  return g_canonicalize_filename (g_strdelimit (name, "\\", '/'), folder);
}

char *
mx_source_resolve_path (const MxSource *self, const xmlNode *element, const char *name)
{
  const char *prefix = mx_inherited_attribute (element, "fileprefix");
  g_autofree char *joined = g_strconcat (prefix != NULL ? prefix : "", name, NULL);

  return resolve_beside (self, element, joined);
}

/* As in MaterialX, the first element of a name holds, so a file may be included by two others. */
static gboolean
index_element (MxSource *self, GHashTable *table, xmlNode *element)
{
  const char *name = mx_attribute (element, "name");
  const xmlNode *earlier = name != NULL ? g_hash_table_lookup (table, unqualified (name)) : NULL;

  if (name != NULL && earlier == NULL)
    g_hash_table_insert (table, (gpointer) unqualified (name), element);
  else if (earlier != NULL && earlier->doc == element->doc)
    mx_source_report (self, element, INLAY_FINDING_DUPLICATE_KEY,
                      _ ("The name “%s” is used already, on line %u."), name,
                      inlay_xml_locate (earlier).line);
  return earlier == NULL;
}

static void
add_element (MxSource *self, xmlNode *element)
{
  const char *category = mx_attribute (element, "node");
  const char *definition = mx_attribute (element, "nodedef");

  if (!index_element (self, g_hash_table_lookup (self->children, NULL), element))
    return;
  g_ptr_array_add (self->elements, element);
  if (mx_is (element, "nodedef") && category != NULL) {
    category = unqualified (category);
    if (!g_hash_table_contains (self->definitions, category))
      g_hash_table_insert (self->definitions, (gpointer) category, g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (self->definitions, category), element);
  } else if (definition != NULL &&
             (mx_is (element, "nodegraph") || mx_attribute (element, "nodegraph") != NULL)) {
    g_hash_table_insert (self->graphs, (gpointer) unqualified (definition), element);
  }
}

static gboolean add_file (MxSource *self, const char *path, GError **error);

/* What those define is built in. */
static gboolean
names_standard_library (const char *name)
{
  return g_regex_match_simple ("(^|/)((std|pbr|npr|cm)lib(/|_defs|_ng)|bxdf/)", name, 0, 0);
}

static void
include (MxSource *self, const xmlNode *element)
{
  const char *href = mx_attribute (element, "href");
  g_autofree char *name = g_strdup (href != NULL ? href : "");
  g_autofree char *path = resolve_beside (self, element, name);
  g_autoptr (GError) error = NULL;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    if (!names_standard_library (name))
      mx_source_report (self, element, INLAY_FINDING_MISSING_INCLUDE,
                        _ ("Cannot include “%s”: there is no such file beside this one."), name);
  } else if (self->files->len > INLAY_MAX_LINKED_FILES) {
    mx_source_report (self, element, INLAY_FINDING_MISSING_INCLUDE,
                      _ ("Cannot include “%s”: the limit is %d files."), name,
                      INLAY_MAX_LINKED_FILES);
  } else if (!add_file (self, path, &error) && error != NULL) {
    mx_source_report (self, element, INLAY_FINDING_MISSING_INCLUDE, _ ("Cannot include “%s”: %s"),
                      name, error->message);
  }
}

static gboolean
check_root (MxSource *self, const xmlNode *root)
{
  const char *version = mx_attribute (root, "version");

  if (!mx_is (root, "materialx"))
    mx_source_report (self, root, INLAY_FINDING_NOT_A_DOCUMENT,
                      _ ("This is not MaterialX: it starts with <%s>, not <materialx>."),
                      (const char *) root->name);
  else if (version != NULL && !g_str_has_prefix (version, "1."))
    mx_source_report (self, root, INLAY_FINDING_UNSUPPORTED_VERSION,
                      _ ("This is MaterialX %s. Inlay reads versions up to 1.39."), version);
  else
    return TRUE;
  return FALSE;
}

/* MaterialX writes the tokens of a file name with bare angle brackets, which XML forbids. */
static InlayXml *
read_file (const char *path, GPtrArray *findings, GError **error)
{
  static const char *const tokens[] = { "<UDIM>", "<UVTILE>" };
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);

  if (file == NULL)
    return NULL;

  const gsize size = g_mapped_file_get_length (file);
  g_autofree char *text =
      size <= INLAY_MAX_XML_SIZE ? g_memdup2 (g_mapped_file_get_contents (file), size) : NULL;

  for (guint i = 0; text != NULL && i < G_N_ELEMENTS (tokens); i++) {
    const gsize length = strlen (tokens[i]);

    for (char *at = text;
         (at = memmem (at, size - (gsize) (at - text), tokens[i], length)) != NULL;) {
      at[0] = '[';
      at[length - 1] = ']';
    }
  }
  return inlay_xml_parse (text, size, findings);
}

static gboolean
add_file (MxSource *self, const char *path, GError **error)
{
  const guint first = self->findings->len;

  path = g_intern_string (path);
  if (!g_hash_table_add (self->loaded, (gpointer) path))
    return TRUE;

  InlayXml *file = read_file (path, self->findings, error);

  if (self->files->len > 0)
    inlay_findings_attribute (self->findings, first, path, NULL);
  if (file == NULL)
    return FALSE;
  g_ptr_array_add (self->files, file);
  g_hash_table_insert (self->paths, inlay_xml_get_root (file), (gpointer) path);
  if (!check_root (self, inlay_xml_get_root (file)))
    return FALSE;

  MX_FOR_CHILDREN (child, inlay_xml_get_root (file)) {
    if (mx_is (child, "include"))
      include (self, child);
    else
      add_element (self, child);
  }
  return TRUE;
}

MxSource *
mx_source_load (const char *path, GPtrArray *findings, GError **error)
{
  g_autoptr (MxSource) self = g_new0 (MxSource, 1);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  self->findings = findings;
  self->reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_xml_free);
  self->paths = g_hash_table_new (NULL, NULL);
  self->loaded = g_hash_table_new (NULL, NULL);
  self->elements = g_ptr_array_new ();
  self->children = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  self->definitions =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->graphs = g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_insert (self->children, NULL, g_hash_table_new (g_str_hash, g_str_equal));
  return add_file (self, absolute, error) ? g_steal_pointer (&self) : NULL;
}

void
mx_source_free (MxSource *self)
{
  g_hash_table_unref (self->graphs);
  g_hash_table_unref (self->definitions);
  g_hash_table_unref (self->children);
  g_ptr_array_unref (self->elements);
  g_hash_table_unref (self->loaded);
  g_hash_table_unref (self->paths);
  g_ptr_array_unref (self->files);
  g_hash_table_unref (self->reported);
  g_free (self);
}

const GPtrArray *
mx_source_get_elements (const MxSource *self)
{
  return self->elements;
}

xmlNode *
mx_source_find (MxSource *self, const xmlNode *parent, const char *name)
{
  GHashTable *table = g_hash_table_lookup (self->children, parent);

  if (table == NULL) {
    table = g_hash_table_new (g_str_hash, g_str_equal);
    g_hash_table_insert (self->children, (gpointer) parent, table);
    MX_FOR_CHILDREN (child, parent)
      index_element (self, table, child);
  }
  return name != NULL ? g_hash_table_lookup (table, unqualified (name)) : NULL;
}

/* How well @definition suits @node. Its outputs count most, then its version, then its inputs. */
static guint
rate_definition (MxSource *self, const xmlNode *definition, const xmlNode *node)
{
  const char *type = mx_attribute (definition, "type");
  const char *version = mx_attribute (node, "version");
  gboolean inputs_match = TRUE;
  guint n_outputs = 0;

  MX_FOR_CHILDREN (child, definition)
    if (mx_is (child, "output"))
      type = n_outputs++ == 0 ? mx_attribute (child, "type") : "multioutput";
  MX_FOR_CHILDREN (input, node) {
    const xmlNode *declared = mx_source_find (self, definition, mx_name (input));

    inputs_match &= declared != NULL &&
                    g_strcmp0 (mx_attribute (declared, "type"), mx_attribute (input, "type")) == 0;
  }

  const gboolean version_matches =
      version != NULL ? g_strcmp0 (version, mx_attribute (definition, "version")) == 0
                      : mx_attribute (definition, "version") == NULL ||
                            g_strcmp0 (mx_attribute (definition, "isdefaultversion"), "true") == 0;

  if (type != NULL && g_strcmp0 (type, mx_attribute (node, "type")) != 0)
    return 0;
  return 1 + 2 * version_matches + inputs_match;
}

xmlNode *
mx_source_find_definition (MxSource *self, const xmlNode *node)
{
  const GPtrArray *candidates = g_hash_table_lookup (self->definitions, mx_category (node));
  xmlNode *best = mx_source_find (self, NULL, mx_attribute (node, "nodedef"));
  guint best_rating = 0;

  if (best != NULL && mx_is (best, "nodedef"))
    return best;
  best = NULL;
  for (guint i = 0; candidates != NULL && i < candidates->len; i++) {
    const guint rating = rate_definition (self, candidates->pdata[i], node);

    if (rating > best_rating) {
      best = candidates->pdata[i];
      best_rating = rating;
    }
  }
  return best;
}

xmlNode *
mx_source_find_graph (MxSource *self, const xmlNode *definition)
{
  xmlNode *graph = g_hash_table_lookup (self->graphs, unqualified (mx_name (definition)));

  if (graph != NULL && !mx_is (graph, "nodegraph"))
    graph = mx_source_find (self, NULL, mx_attribute (graph, "nodegraph"));
  return graph;
}
