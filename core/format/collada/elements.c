#include "core/format/collada/elements.h"

#include "core/output/json-build.h"

xmlNode *
inlay_collada_add (xmlNode *parent, const char *path, const char *text, ...)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  va_list attributes;

  for (guint i = 0; names[i] != NULL; i++)
    parent = xmlNewTextChild (parent, NULL, BAD_CAST names[i],
                              names[i + 1] == NULL ? BAD_CAST text : NULL);
  va_start (attributes, text);
  for (const char *name; (name = va_arg (attributes, const char *)) != NULL;)
    xmlNewProp (parent, BAD_CAST name, BAD_CAST va_arg (attributes, const char *));
  va_end (attributes);
  return parent;
}

xmlNode *
inlay_collada_add_floats (xmlNode *parent, const char *path, const float *numbers, gsize count)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < count; i++)
    inlay_append_float (i > 0 ? g_string_append_c (text, ' ') : text, numbers[i]);
  return inlay_collada_add (parent, path, text->str, NULL);
}

void
inlay_collada_set (xmlNode *element, const char *attribute, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *value = g_strdup_vprintf (format, arguments);

  va_end (arguments);
  xmlNewProp (element, BAD_CAST attribute, BAD_CAST value);
}
