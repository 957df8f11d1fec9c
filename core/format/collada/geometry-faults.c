#include "core/format/collada/geometry-faults.h"

#include "core/assets/mesh/source/xml.h"

#define BLANKS " \t\r\n"

static gboolean
is (const xmlNode *element, const char *name)
{
  return g_str_equal (element->name, name);
}

static guint64
get_number (xmlNode *element, const char *attribute)
{
  return g_ascii_strtoull (xml_get_attribute (element, attribute), NULL, 10);
}

static guint64
count_words (xmlNode *element)
{
  const char *at = xml_get_text (element);
  guint64 count = 0;

  for (; *(at += strspn (at, BLANKS)) != '\0'; at += strcspn (at, BLANKS))
    count++;
  return count;
}

static void
index_ids (xmlNode *element, GHashTable *ids)
{
  g_hash_table_insert (ids, (gpointer) xml_get_attribute (element, "id"), element);
  for (xmlNode *child = xmlFirstElementChild (element); child != NULL;
       child = xmlNextElementSibling (child))
    index_ids (child, ids);
}

static xmlNode *
follow (xmlNode *element, GHashTable *ids)
{
  return g_hash_table_lookup (ids, xml_get_link (element, "source"));
}

/* How many values an <input> can choose from. */
static guint64
count_values (xmlNode *input, GHashTable *ids)
{
  xmlNode *source = follow (input, ids);

  if (source != NULL && is (source, "vertices"))
    source = follow (xml_find (source, "input"), ids);
  return get_number (xml_find (source, "accessor"), "count");
}

static gboolean
are_indices_wrong (xmlNode *indices, GHashTable *ids)
{
  xmlNode *primitive = indices->parent;
  /* For each place in a corner, the count that its index must be below. */
  guint64 limits[16];
  guint64 stride = 1, count = 0;
  const char *at = xml_get_text (indices);
  char *end;

  memset (limits, 0xff, sizeof limits);
  for (xmlNode *input = xmlFirstElementChild (primitive); input != NULL && is (input, "input");
       input = xmlNextElementSibling (input)) {
    const guint64 offset = get_number (input, "offset");

    if (offset >= G_N_ELEMENTS (limits))
      return FALSE;
    limits[offset] = MIN (limits[offset], count_values (input, ids));
    stride = MAX (stride, offset + 1);
  }
  for (; *(at += strspn (at, BLANKS)) != '\0'; at = end)
    if (g_ascii_strtoull (at, &end, 10) >= limits[count++ % stride] || end == at)
      return TRUE;
  return count % stride != 0 ||
         (is (primitive, "triangles") && count != 3 * stride * get_number (primitive, "count"));
}

static gboolean
is_wrong (xmlNode *element, GHashTable *ids)
{
  if (is (element, "input") || is (element, "accessor"))
    return follow (element, ids) == NULL;
  if (is (element, "float_array"))
    return count_words (element) < get_number (element, "count");
  return is (element, "p") && are_indices_wrong (element, ids);
}

static xmlNode *
find_fault (xmlNode *element, GHashTable *ids)
{
  xmlNode *fault = is_wrong (element, ids) ? element : NULL;

  for (xmlNode *child = xmlFirstElementChild (element); child != NULL && fault == NULL;
       child = xmlNextElementSibling (child))
    fault = find_fault (child, ids);
  return fault;
}

xmlNode *
inlay_collada_find_geometry_fault (xmlNode *geometries)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);

  index_ids (geometries, ids);
  return find_fault (geometries, ids) ?: geometries;
}
