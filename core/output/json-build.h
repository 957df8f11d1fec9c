/* Putting JSON together for other programs. A container takes over what is put in it, and NULL is
 * null. */
#pragma once

#include <glib.h>
#include <json.h>

G_BEGIN_DECLS

typedef struct {
  const char *key;
  json_object *value;
} InlayJsonMember;

/* INLAY_JSON_OBJECT ({ "key", value }, …) and INLAY_JSON_LIST (value, …) */
#define INLAY_JSON_OBJECT(...) inlay_json_object ((InlayJsonMember[]){ __VA_ARGS__, { 0 } })
#define INLAY_JSON_LIST(...) inlay_json_list ((json_object *[]){ __VA_ARGS__, NULL })

json_object *inlay_json_object (const InlayJsonMember *members);
json_object *inlay_json_list (json_object *const *items);
/* @text may be NULL, and need not be UTF-8. */
json_object *inlay_json_string (const char *text);
/* Releases @json, and returns it indented, with a line break at the end. */
char *inlay_json_finish (json_object *json);

/* Appends the fewest digits that read back as @number, whatever the locale. */
void inlay_append_float (GString *text, float number);

/* Those digits, or JSON's null if it is not finite. */
json_object *inlay_json_new_float (float number);
json_object *inlay_json_new_floats (const float *numbers, guint count);

/* Each replaces the value that the key had. */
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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_object, json_object_put)

G_END_DECLS
