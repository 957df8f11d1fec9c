#include "core/assets/image/svg/elements.h"

#include <libxml/parser.h>

#include "core/assets/image/svg/contours.h"

xmlDoc *
inlay_svg_parse (const GString *drawing)
{
  /* An embedded picture is one huge attribute. Entities are left as they are. */
  return xmlReadMemory (drawing->str, (int) drawing->len, NULL, NULL,
                        XML_PARSE_HUGE | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
}

GString *
inlay_svg_print (xmlDoc *document)
{
  xmlChar *text = NULL;
  int length = 0;

  xmlDocDumpMemoryEnc (document, &text, &length, "UTF-8");

  GString *drawing = g_string_new_len ((const char *) text, length);

  xmlFree (text);
  return drawing;
}

char *
inlay_svg_get_attribute (const xmlNode *element, const char *name)
{
  xmlChar *value = xmlGetProp (element, BAD_CAST name);
  char *copy = g_strdup ((const char *) value);

  xmlFree (value);
  return copy;
}

gboolean
inlay_svg_is (const xmlNode *element, const char *name)
{
  return element != NULL && xmlStrEqual (element->name, BAD_CAST name);
}

gboolean
inlay_svg_has (const xmlNode *element, const char *name, const char *value)
{
  g_autofree char *found = inlay_svg_get_attribute (element, name);

  return g_strcmp0 (found, value) == 0;
}

GArray *
inlay_svg_get_numbers (const xmlNode *element, const char *name)
{
  g_autofree char *value = inlay_svg_get_attribute (element, name);
  const char *text = value != NULL ? value : "";
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  inlay_read_numbers (&text, G_MAXUINT, numbers);
  return numbers;
}

double
inlay_svg_get_number (const xmlNode *element, const char *name, double otherwise)
{
  g_autoptr (GArray) numbers = inlay_svg_get_numbers (element, name);

  return numbers->len > 0 ? g_array_index (numbers, double, 0) : otherwise;
}

void
inlay_svg_set (xmlNode *element, const char *name, const char *value)
{
  if (value != NULL)
    xmlSetProp (element, BAD_CAST name, BAD_CAST value);
}

void
inlay_svg_copy_attribute (xmlNode *to, const char *name, const xmlNode *from, const char *otherwise)
{
  g_autofree char *value = inlay_svg_get_attribute (from, name);

  inlay_svg_set (to, name, value != NULL ? value : otherwise);
}

void
inlay_svg_add_style (xmlNode *element, const char *declarations)
{
  g_autofree char *old = inlay_svg_get_attribute (element, "style");
  g_autofree char *style = g_strjoin (";", old != NULL ? old : "", declarations, NULL);

  inlay_svg_set (element, "style", style);
}

void
inlay_svg_translate (xmlNode *element, double x, double y)
{
  char numbers[2][G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *old = inlay_svg_get_attribute (element, "transform");
  g_autofree char *transform = g_strdup_printf ("%s translate(%s %s)", old != NULL ? old : "",
                                                g_ascii_dtostr (numbers[0], sizeof numbers[0], x),
                                                g_ascii_dtostr (numbers[1], sizeof numbers[1], y));

  inlay_svg_set (element, "transform", g_strchug (transform));
}

xmlNode *
inlay_svg_add (xmlNode *parent, const char *name)
{
  return xmlNewChild (parent, NULL, BAD_CAST name, NULL);
}

xmlNode *
inlay_svg_wrap (xmlNode *element, const char *name)
{
  xmlNode *wrapper = xmlNewDocNode (element->doc, element->parent->ns, BAD_CAST name, NULL);

  xmlReplaceNode (element, wrapper);
  xmlAddChild (wrapper, element);
  return wrapper;
}
