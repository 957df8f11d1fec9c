/* Shorthand for building JSON. A container takes over what is put in it, and NULL is null. */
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

G_END_DECLS
