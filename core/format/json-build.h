/* Putting JSON together for other programs. Each setter replaces the value that the key had. */
#pragma once

#include <glib.h>
#include <json.h>

G_BEGIN_DECLS

/* Appends the fewest digits that read back as @number, whatever the locale. */
void inlay_append_float (GString *text, float number);

/* Those digits, or JSON's null if it is not finite. */
json_object *inlay_json_new_float (float number);

void inlay_json_set_string (json_object *object, const char *key, const char *text);
void inlay_json_set_integer (json_object *object, const char *key, gint64 number);
void inlay_json_set_float (json_object *object, const char *key, float number);
void inlay_json_set_floats (json_object *object, const char *key, const float *numbers,
                            guint count);

/* These lend the value at @key, which they add if it is not there. */
json_object *inlay_json_get_object (json_object *object, const char *key);
json_object *inlay_json_get_array (json_object *object, const char *key);
/* Lends a new object at the end of that array. */
json_object *inlay_json_append_object (json_object *object, const char *key);

G_END_DECLS
