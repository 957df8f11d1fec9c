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
  case INLAY_DATA_TEXT:
    return _ ("text in quotes");
  case INLAY_DATA_FILE:
    return _ ("a file’s path, in quotes");
  case INLAY_DATA_SPACE:
    return _ ("a link to a texture space");
  case INLAY_DATA_TRANSPARENCY:
    return _ ("a number, a colour or a link to a transparency");
  case INLAY_DATA_DISPLACEMENT:
    return _ ("a height or a link to a displacement");
  case INLAY_DATA_REFLECTANCE:
    return _ ("a link to a reflectance");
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

static void
report_range (const InlayReporter *reporter, const InlayEntry *entry, InlayRange limits,
              const InlaySource *source)
{
  char buffers[3][G_ASCII_DTOSTR_BUF_SIZE];
  const char *low = inlay_format_number (limits.low, buffers[0]);
  const char *high = inlay_format_number (limits.high, buffers[1]);
  const char *found;
  guint i = 0;

  while (i < 2 && source->numbers[i] >= limits.low && source->numbers[i] <= limits.high)
    i++;
  found = inlay_format_number (source->numbers[i], buffers[2]);

  if (limits.high >= FLT_MAX)
    inlay_report (reporter, INLAY_FINDING_OUT_OF_RANGE, entry,
                  _ ("“%s” must be at least %s, not %s."), entry->key, low, found);
  else
    inlay_report (reporter, INLAY_FINDING_OUT_OF_RANGE, entry,
                  _ ("“%s” must be from %s to %s, not %s."), entry->key, low, high, found);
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
  } else if (fault == INLAY_FAULT_OUT_OF_RANGE) {
    report_range (reporter, entry, input->limits, source);
  } else if (input->type == INLAY_DATA_CHOICE) {
    g_autofree char *choices = inlay_list_names (input->choices);
    g_autofree char *wanted = g_strdup_printf (_ ("one of %s"), choices);

    inlay_report_wrong_type (reporter, entry, wanted);
  } else {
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
