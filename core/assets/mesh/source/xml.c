#include "core/assets/mesh/source/xml.h"

/* The next element called @name after @node, in document order, that is below @top. */
static xmlNode *
find_next (const xmlNode *top, xmlNode *node, const char *name)
{
  while (node != NULL) {
    xmlNode *next = xmlFirstElementChild (node);

    for (; next == NULL && node != top; node = node->parent)
      next = xmlNextElementSibling (node);
    if (next != NULL && g_str_equal (next->name, name))
      return next;
    node = next;
  }
  return NULL;
}

xmlNode *
xml_find (xmlNode *top, const char *name)
{
  return find_next (top, top, name);
}

GPtrArray *
xml_find_all (xmlNode *top, const char *name)
{
  GPtrArray *found = g_ptr_array_new ();

  for (xmlNode *node = xml_find (top, name); node != NULL; node = find_next (top, node, name))
    g_ptr_array_add (found, node);
  return found;
}

GHashTable *
xml_index (xmlNode *top, const char *name, const char *attribute)
{
  GHashTable *index = g_hash_table_new (g_str_hash, g_str_equal);

  for (xmlNode *node = xml_find (top, name); node != NULL; node = find_next (top, node, name))
    g_hash_table_insert (index, (gpointer) xml_get_attribute (node, attribute), node);
  return index;
}

static const char *
first_text (const xmlNode *children)
{
  for (const xmlNode *node = children; node != NULL; node = node->next) {
    if (node->type == XML_TEXT_NODE && node->content != NULL && !xmlIsBlankNode (node))
      return (const char *) node->content;
  }
  return "";
}

const char *
xml_get_attribute (xmlNode *element, const char *name)
{
  const xmlAttr *attribute = element != NULL ? xmlHasProp (element, BAD_CAST name) : NULL;

  return first_text (attribute != NULL ? attribute->children : NULL);
}

const char *
xml_get_link (xmlNode *element, const char *name)
{
  const char *link = xml_get_attribute (element, name);

  return link + (link[0] == '#');
}

const char *
xml_get_text (xmlNode *element)
{
  return first_text (element != NULL ? element->children : NULL);
}

void
xml_set_attribute (xmlNode *element, const char *name, const char *value)
{
  xmlSetProp (element, BAD_CAST name, BAD_CAST value);
}

xmlNode *
xml_add_child (xmlNode *parent, const char *name)
{
  return xmlNewChild (parent, NULL, BAD_CAST name, NULL);
}

void
xml_remove_all (xmlNode *top, const char *name)
{
  g_autoptr (GPtrArray) found = xml_find_all (top, name);

  for (guint i = 0; i < found->len; i++)
    xmlUnlinkNode (g_ptr_array_index (found, i));
}
