#include "core/check/json-tree.h"

json_object *
inlay_json_object (const InlayJsonMember *members)
{
  json_object *object = json_object_new_object ();

  for (; members->key != NULL; members++)
    json_object_object_add (object, members->key, members->value);
  return object;
}

json_object *
inlay_json_list (json_object *const *items)
{
  json_object *list = json_object_new_array ();

  for (; *items != NULL; items++)
    json_object_array_add (list, *items);
  return list;
}

json_object *
inlay_json_string (const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  return valid != NULL ? json_object_new_string (valid) : NULL;
}

char *
inlay_json_finish (json_object *json)
{
  const int flags =
      JSON_C_TO_STRING_NOSLASHESCAPE | JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED;
  char *text = g_strconcat (json_object_to_json_string_ext (json, flags), "\n", NULL);

  json_object_put (json);
  return text;
}
