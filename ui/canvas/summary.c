#include "ui/canvas/summary.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>

#include "core/graph/srgb.h"
#include "ui/common/label.h"
#include "ui/common/quantity.h"

const char *
canvas_card_get_title (const CanvasCard *card)
{
  if (card->is_ports)
    return _ (card->type->label);
  return canvas_card_is_node (card) ? card->name : card->note.text;
}

gboolean
canvas_row_is_empty (const CanvasRow *row)
{
  return row->spare || (row->input && (row->input->flags & INLAY_INPUT_SLOT) &&
                        row->value->kind == INLAY_VALUE_UNSET);
}

const char *
canvas_row_get_label (const CanvasRow *row)
{
  return row->label ? inlay_get_label (row->label, row->name) : row->name;
}

static InlayValue
get_shown_value (const CanvasRow *row)
{
  if (row->value->kind != INLAY_VALUE_UNSET || !row->input)
    return *row->value;
  if (row->input->preset)
    return *row->input->preset;
  if (row->kind != CANVAS_ROW_INPUT || canvas_row_is_empty (row))
    return *row->value;
  if (row->type == INLAY_DATA_VECTOR2)
    return inlay_value_numbers (row->input->initial, 2);
  if (row->type == INLAY_DATA_VECTOR || row->type == INLAY_DATA_COLOR)
    return inlay_value_numbers (row->input->initial, 3);
  return inlay_value_number (row->input->initial[0]);
}

gboolean
canvas_row_get_swatch (const CanvasRow *row, double srgb[3])
{
  InlayValue value = get_shown_value (row);
  gboolean is_color = FALSE;

  if (value.kind == INLAY_VALUE_STRING && row->kind == CANVAS_ROW_INPUT)
    is_color = inlay_parse_hex_color (value.text, value.numbers);
  else if (value.kind == INLAY_VALUE_NUMBERS && value.n_numbers == 3)
    is_color = row->type == INLAY_DATA_COLOR || row->type == INLAY_DATA_TRANSPARENCY;

  for (int i = 0; i < 3 && is_color; i++)
    srgb[i] = inlay_srgb_encode (CLAMP (value.numbers[i], 0, 1));
  return is_color;
}

/* Numbers follow the locale, where a comma may be the decimal sign. */
static char *
format_numbers (const InlayValue *value, const InlayInput *input, int digits)
{
  const InlayUnit unit = input ? input->unit : INLAY_UNIT_NONE;
  GString *text = g_string_new (NULL);
  const char *separator = *localeconv ()->decimal_point == ',' ? "; " : ", ";
  guint count = MIN (value->n_numbers, G_N_ELEMENTS (value->numbers));
  double largest = 0;

  for (guint i = 0; i < count; i++)
    largest = MAX (largest, fabs (value->numbers[i]));

  gboolean is_short = inlay_quantity_is_in_millimetres (largest, unit);

  for (guint i = 0; i < count; i++) {
    const double number = value->numbers[i] * (is_short ? 1000 : 1) + 0.0;
    const int whole_digits = fabs (number) >= 99.5 ? 6 : fabs (number) >= 9.5 ? 2 : 1;

    g_string_append_printf (text, "%s%.*g", i > 0 ? separator : "", MAX (digits, whole_digits),
                            fabs (number) >= 99.5 && digits < 3 ? round (number) : number);
  }
  if (unit == INLAY_UNIT_DEGREES)
    g_string_append (text, "°");
  else if (unit == INLAY_UNIT_METRES)
    g_string_append (text, is_short ? " mm" : " m");
  return g_string_free (text, FALSE);
}

char *
canvas_row_summarize (const CanvasRow *row)
{
  InlayValue value = get_shown_value (row);

  switch (value.kind) {
  case INLAY_VALUE_UNSET:
    return row->type == INLAY_DATA_FILE ? g_strdup (_ ("None")) : NULL;
  case INLAY_VALUE_NUMBERS:
    return format_numbers (&value, row->input, value.n_numbers == 1 ? 4 : 3);
  case INLAY_VALUE_BOOLEAN:
    return g_strdup (value.boolean ? _ ("on") : _ ("off"));
  case INLAY_VALUE_STRING:
    return row->type == INLAY_DATA_FILE && value.text[0] ? g_path_get_basename (value.text)
                                                         : g_strdup (value.text);
  case INLAY_VALUE_STOPS:
    return g_strdup_printf ("%u", value.stops->n_stops);
  case INLAY_VALUE_LINK:
    return row->faulty ? g_strjoin (".", value.text, value.output, NULL) : NULL;
  case INLAY_VALUE_PARAMETER:
    return g_strconcat ("$", value.text, NULL);
  case INLAY_VALUE_GROUP_INPUT:
    return row->faulty ? g_strdup (value.text) : NULL;
  case INLAY_VALUE_FOREIGN:
    return g_strdup (value.text);
  }
  return NULL;
}

char *
canvas_row_abbreviate (const CanvasRow *row, int digits)
{
  const InlayValue value = get_shown_value (row);

  return value.kind == INLAY_VALUE_NUMBERS ? format_numbers (&value, row->input, digits)
                                           : canvas_row_summarize (row);
}

char *
canvas_card_summarize_options (const CanvasCard *card, gboolean terse)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < card->n_rows; i++) {
    const CanvasRow *row = canvas_card_get_row (card, i);
    if (row->kind != CANVAS_ROW_OPTION || row->value->kind == INLAY_VALUE_UNSET)
      continue;

    g_autofree char *value = canvas_row_summarize (row);
    if (text->len > 0)
      g_string_append (text, " · ");
    if (terse && row->type == INLAY_DATA_CHOICE)
      g_string_append (text, value);
    else
      /* Translators: a setting and its value, as in "Wrap: clamp". */
      g_string_append_printf (text, _ ("%s: %s"), canvas_row_get_label (row), value);
  }
  return g_string_free (text, FALSE);
}
