#include "core/graph/schema.h"

#include <float.h>
#include <glib/gi18n-lib.h>

#include "core/graph/suggestion.h"

const char *
inlay_describe_values_of (InlayDataType type)
{
  switch (type) {
  case INLAY_DATA_FLOAT:
    return _ ("a number");
  case INLAY_DATA_VECTOR2:
    return _ ("two numbers");
  case INLAY_DATA_VECTOR:
    return _ ("three numbers");
  case INLAY_DATA_COLOR:
    return _ ("a colour (three numbers, or “#rrggbb”)");
  case INLAY_DATA_NUMERIC:
    return _ ("a number, a vector or a colour");
  case INLAY_DATA_BOOLEAN:
    return _ ("true or false");
  case INLAY_DATA_CHOICE:
    return _ ("the name of a choice, in quotes");
  case INLAY_DATA_RAMP:
    return _ ("a list of stops, such as [[0, \"#000000\"], [1, [1, 0.5, 0]]]");
  case INLAY_DATA_CURVE:
    return _ ("a list of points, such as [[0, 0], [0.5, 0.8], [1, 1]]");
  case INLAY_DATA_TEXT:
    return _ ("text in quotes");
  case INLAY_DATA_FILE:
    return _ ("a file’s path, in quotes");
  case INLAY_DATA_SPACE:
    return _ ("a link to a texture space");
  case INLAY_DATA_SHAPE:
    return _ ("a link to a shape, such as a circle or a shape_from_distance");
  case INLAY_DATA_TRANSPARENCY:
    return _ ("a number, a colour or a link to a transparency");
  case INLAY_DATA_DISPLACEMENT:
    return _ ("a height or a link to a displacement");
  case INLAY_DATA_REFLECTANCE:
    return _ ("a link to a reflectance");
  case INLAY_DATA_STATE:
    return _ ("a link to a state, such as a blend_state");
  case INLAY_DATA_PASS:
    return _ ("a link to a pass");
  }
  g_return_val_if_reached ("");
}

static char *
describe_entry (const InlayEntry *entry)
{
  switch (entry->kind) {
  case INLAY_ENTRY_LIST:
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "a list of %u item", "a list of %u items", entry->n_children),
        entry->n_children);
  case INLAY_ENTRY_MAP:
    return g_strdup (_ ("an object in braces"));
  case INLAY_ENTRY_VALUE:
    break;
  }
  return inlay_value_describe (&entry->value);
}

void
inlay_report_wrong_type (const InlayReporter *reporter, const InlayEntry *entry, const char *wanted)
{
  g_autofree char *found = describe_entry (entry);

  if (entry->key != NULL)
    inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, entry, _ ("“%s” must be %s, not %s."),
                  entry->key, wanted, found);
  else
    inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, entry,
                  _ ("Each item of this list must be %s, not %s."), wanted, found);
}

char *
inlay_describe_limits (InlayRange limits)
{
  char buffers[2][G_ASCII_DTOSTR_BUF_SIZE];
  const char *low = inlay_format_number (limits.low, buffers[0]);
  const char *high = inlay_format_number (limits.high, buffers[1]);

  if (limits.high >= FLT_MAX)
    return g_strdup_printf (_ ("at least %s"), low);
  if (limits.low <= -FLT_MAX)
    return g_strdup_printf (_ ("at most %s"), high);
  return g_strdup_printf (_ ("from %s to %s"), low, high);
}

static void
report_range (const InlayReporter *reporter, const InlayEntry *entry, InlayRange limits,
              const InlaySource *source)
{
  g_autofree char *wanted = inlay_describe_limits (limits);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  guint i = 0;

  while (i < 2 && source->numbers[i] >= limits.low && source->numbers[i] <= limits.high)
    i++;
  inlay_report (reporter, INLAY_FINDING_OUT_OF_RANGE, entry, _ ("“%s” must be %s, not %s."),
                entry->key, wanted, inlay_format_number (source->numbers[i], buffer));
}

/* Names the first item of @entry that is not a stop of @type. Returns FALSE if there is none. */
static gboolean
report_wrong_stop (const InlayReporter *reporter, const InlayEntry *entry, InlayDataType type)
{
  const InlayStops *stops = entry->value.stops;
  const guint n_items = stops != NULL ? stops->n_stops : entry->n_children;

  for (guint i = 0; entry->kind != INLAY_ENTRY_MAP && i < n_items; i++) {
    InlayStop stop = stops != NULL ? stops->at[i] : (InlayStop){ 0 };

    if ((stops != NULL || inlay_entry_get_stop (entry->children[i], &stop)) &&
        (type == INLAY_DATA_RAMP || !stop.is_color))
      continue;
    inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, stops != NULL ? entry : entry->children[i],
                  type == INLAY_DATA_RAMP
                      ? _ ("Stop %u of “%s” must be a position and a colour, such as "
                           "[0.5, \"#ff8000\"], [0.5, [1, 0.2, 0]] or [0.5, 1].")
                      : _ ("Point %u of “%s” must be two numbers, such as [0.5, 0.8]."),
                  i + 1, entry->key);
    return TRUE;
  }
  return FALSE;
}

void
inlay_report_value_fault (const InlayReporter *reporter, const InlayEntry *entry,
                          const InlayInput *input, const InlaySource *source, InlayFault fault)
{
  if (fault == INLAY_FAULT_UNKNOWN_CHOICE) {
    g_autofree char *suggestion = inlay_suggest (source->text, input->choices);

    inlay_report (reporter, INLAY_FINDING_UNKNOWN_CHOICE, entry, _ ("“%s” cannot be “%s”. %s"),
                  entry->key, source->text, suggestion);
  } else if (fault == INLAY_FAULT_NOT_FINITE) {
    inlay_report (reporter, INLAY_FINDING_NOT_FINITE, entry,
                  _ ("“%s” is not a number, or is too large. Use numbers within ±3.4e38."),
                  entry->key);
  } else if (fault == INLAY_FAULT_OUT_OF_RANGE && source->stops != NULL) {
    inlay_report (reporter, INLAY_FINDING_OUT_OF_RANGE, entry,
                  _ ("“%s” may have up to %d items, not %u."), entry->key, INLAY_MAX_STOPS,
                  source->stops->n_stops);
  } else if (fault == INLAY_FAULT_OUT_OF_RANGE) {
    report_range (reporter, entry, input->limits, source);
  } else if (input->type == INLAY_DATA_CHOICE) {
    g_autofree char *choices = inlay_list_names (input->choices);
    g_autofree char *wanted = g_strdup_printf (_ ("one of %s"), choices);

    inlay_report_wrong_type (reporter, entry, wanted);
  } else if ((input->type != INLAY_DATA_RAMP && input->type != INLAY_DATA_CURVE) ||
             !report_wrong_stop (reporter, entry, input->type)) {
    inlay_report_wrong_type (reporter, entry, inlay_describe_values_of (input->type));
  }
}

gboolean
inlay_expect_group (const InlayReporter *reporter, const InlayEntry *entry, InlayEntryKind kind)
{
  if (entry != NULL && entry->kind != kind)
    inlay_report_wrong_type (reporter, entry,
                             kind == INLAY_ENTRY_MAP ? _ ("an object in braces")
                                                     : _ ("a list of objects"));
  return entry != NULL && entry->kind == kind;
}

gboolean
inlay_expect_keys (const InlayReporter *reporter, const InlayEntry *entry, const char *const *keys)
{
  if (!inlay_expect_group (reporter, entry, INLAY_ENTRY_MAP))
    return FALSE;

  for (guint i = 0; reporter->findings != NULL && i < entry->n_children; i++) {
    const InlayEntry *child = entry->children[i];

    if (!g_strv_contains (keys, child->key)) {
      g_autofree char *suggestion = inlay_suggest (child->key, keys);

      inlay_report (reporter, INLAY_FINDING_UNKNOWN_KEY, child,
                    _ ("The key “%s” means nothing here. %s"), child->key, suggestion);
    }
  }
  return TRUE;
}

gboolean
inlay_expect_value (const InlayReporter *reporter, const InlayEntry *entry, const InlayInput *input,
                    InlaySource *source)
{
  InlayFault fault;

  if (entry == NULL)
    return FALSE;

  fault = inlay_input_read_value (input, &entry->value, source);
  if (fault != INLAY_FAULT_NONE)
    inlay_report_value_fault (reporter, entry, input, source, fault);
  return fault == INLAY_FAULT_NONE;
}

gboolean
inlay_read_number (const InlayReporter *reporter, const InlayEntry *map, const char *key,
                   InlayRange limits, double *number)
{
  const InlayEntry *entry = inlay_entry_get (map, key);
  const InlayInput input = { .type = INLAY_DATA_FLOAT, .limits = limits };
  InlaySource source;

  if (entry != NULL && entry->value.n_numbers != 1) {
    inlay_report_wrong_type (reporter, entry, inlay_describe_values_of (input.type));
    return FALSE;
  }
  if (!inlay_expect_value (reporter, entry, &input, &source))
    return FALSE;
  *number = source.numbers[0];
  return TRUE;
}

gboolean
inlay_read_flag (const InlayReporter *reporter, const InlayEntry *map, const char *key)
{
  InlaySource source;

  return inlay_expect_value (reporter, inlay_entry_get (map, key),
                             &(InlayInput){ .type = INLAY_DATA_BOOLEAN }, &source) &&
         source.numbers[0] != 0;
}

InlayRange
inlay_read_limits (const InlayReporter *reporter, const InlayEntry *declaration, InlayDataType type)
{
  const InlayEntry *either =
      inlay_entry_get (declaration, "max") ?: inlay_entry_get (declaration, "min");
  InlayRange limits = { -FLT_MAX, FLT_MAX };

  if (either == NULL)
    return (InlayRange){ 0 };

  inlay_read_number (reporter, declaration, "min", (InlayRange){ 0 }, &limits.low);
  inlay_read_number (reporter, declaration, "max", (InlayRange){ 0 }, &limits.high);
  if (!inlay_data_type_converts (INLAY_DATA_FLOAT, type))
    inlay_report (reporter, INLAY_FINDING_UNKNOWN_KEY, either,
                  _ ("The type %s has no range. Remove “%s”."), inlay_data_type_label (type),
                  either->key);
  else if (limits.low >= limits.high)
    inlay_report (reporter, INLAY_FINDING_OUT_OF_RANGE, either,
                  _ ("“max” must be greater than “min”."));
  else
    return limits;
  return (InlayRange){ 0 };
}

const char *
inlay_read_text (const InlayReporter *reporter, const InlayEntry *map, const char *key)
{
  InlaySource source;

  if (!inlay_expect_value (reporter, inlay_entry_get (map, key),
                           &(InlayInput){ .type = INLAY_DATA_TEXT }, &source))
    return NULL;
  /* gettext() turns an empty text into its catalogue's header. */
  return *source.text != '\0' ? source.text : NULL;
}
