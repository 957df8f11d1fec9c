#include "core/output/json-build.h"

#include <math.h>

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

void
inlay_append_float (GString *text, float number)
{
  static const char *const formats[] = { "%.6g", "%.7g", "%.8g", "%.9g" };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    /* The sum turns -0 into 0. */
    g_ascii_formatd (digits, sizeof digits, formats[i], number + 0.0f);
    if ((float) g_ascii_strtod (digits, NULL) == number)
      break;
  }
  g_string_append (text, digits);
}

json_object *
inlay_json_new_float (float number)
{
  g_autoptr (GString) digits = g_string_new (NULL);

  inlay_append_float (digits, number);
  return isfinite (number) ? json_object_new_double_s (number, digits->str) : NULL;
}

json_object *
inlay_json_new_floats (const float *numbers, guint count)
{
  json_object *array = json_object_new_array ();

  for (guint i = 0; i < count; i++)
    json_object_array_add (array, inlay_json_new_float (numbers[i]));
  return array;
}

void
inlay_json_set_string (json_object *object, const char *key, const char *text)
{
  json_object_object_add (object, key, inlay_json_string (text));
}

void
inlay_json_set_integer (json_object *object, const char *key, gint64 number)
{
  json_object_object_add (object, key, json_object_new_int64 (number));
}

void
inlay_json_set_float (json_object *object, const char *key, float number)
{
  json_object_object_add (object, key, inlay_json_new_float (number));
}

void
inlay_json_set_floats (json_object *object, const char *key, const float *numbers, guint count)
{
  json_object_object_add (object, key, inlay_json_new_floats (numbers, count));
}

static json_object *
get_or_add (json_object *object, const char *key, json_object *(*make) (void) )
{
  json_object *value = json_object_object_get (object, key);

  if (value == NULL)
    json_object_object_add (object, key, value = make ());
  return value;
}

json_object *
inlay_json_get_object (json_object *object, const char *key)
{
  return get_or_add (object, key, json_object_new_object);
}

json_object *
inlay_json_get_array (json_object *object, const char *key)
{
  return get_or_add (object, key, json_object_new_array);
}

json_object *
inlay_json_append_object (json_object *object, const char *key)
{
  json_object *item = json_object_new_object ();

  json_object_array_add (inlay_json_get_array (object, key), item);
  return item;
}
