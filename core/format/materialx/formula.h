/* MaterialX's library, as formulas over Inlay's nodes.
 *
 * A formula is any number of `name = expression;` and then its result. Expressions have + - * /,
 * numbers, 'text', [vectors] and `value.member` (see mx_member()), and:
 *
 *   a > b ? x : y     also >= and ==, or a bare condition, which holds unless it is 0
 *   mix (a, b, t: c)  one of formula-functions.c, or else the Inlay node of that type
 *   $place2d (...)    another entry of the library
 *
 * Besides its inputs, it can read `width` and `is_color`, which describe the result that is wanted,
 * and the names of mx_library_globals.
 */
#pragma once

#include "core/format/materialx/sketch.h"

G_BEGIN_DECLS

typedef struct {
  /* A category, or "category:type" for one type of it. Those that start with "_" are only steps of
   * other formulas. */
  const char *name;
  /* `name=default`, separated by spaces; a default may name an earlier input. An input that the
   * formula never reads is lost at any other value. So is one after a "!", which is read but only
   * approximated. */
  const char *inputs;
  const char *formula;
} MxEntry;

/* Each ends with an entry whose name is NULL. */
extern const MxEntry mx_library_globals[];
extern const MxEntry mx_library_maths[];
extern const MxEntry mx_library_patterns[];
extern const MxEntry mx_library_shaders[];

/* What a formula is asked for. */
typedef struct {
  MxSketch *sketch;
  guint width;
  gboolean is_color;
} MxRequest;

/* @type may be NULL. Returns NULL if there is no such entry. */
const MxEntry *mx_library_find (const char *category, const char *type);

typedef enum {
  MX_INPUT_UNKNOWN,
  MX_INPUT_KEPT,
  /* It has no counterpart, and is not at its default. */
  MX_INPUT_LOST,
} MxInputFate;

/* An input that is missing from @arguments, or is &mx_none, has its default. */
const MxValue *mx_entry_call (const MxEntry *entry, MxRequest request, MxFields arguments);

/* The same for a file's node, whose @arguments all have names. Fills in one of @fates for each. */
const MxValue *mx_entry_call_judging (const MxEntry *entry, MxRequest request, MxFields arguments,
                                      MxInputFate *fates);

/* The same by name, for a step that does not depend on the result's type. */
const MxValue *mx_library_call (MxSketch *sketch, const char *name, MxFields arguments);

typedef const MxValue *(*MxFunction) (MxSketch *sketch, MxFields arguments);

/* NULL if there is none. */
MxFunction mx_function_find (const char *name);

G_END_DECLS
