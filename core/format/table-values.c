/* From a cell, as a spreadsheet in any language writes it, to a parameter's value. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/format/table-private.h"
#include "core/graph/document-private.h"

#define DIGITS "0123456789"
#define MINUS_SIGN "\xe2\x88\x92"

/* What spreadsheets call the booleans, in lower case. */
static const char *const truths[] = { "yes",        "wahr", "vrai",   "verdadero",
                                      "verdadeiro", "vero", "waar",   "sant",
                                      "sand",       "tosi", "prawda", "pravda",
                                      "истина",     "igaz", "doğru",  NULL };
static const char *const falsehoods[] = { "no",     "falsch", "faux",    "falso", "onwaar",
                                          "falskt", "falsk",  "epätosi", "fałsz", "nepravda",
                                          "ложь",   "hamis",  "yanlış",  NULL };

static char *
spell_boolean (const char *cell)
{
  g_autofree char *word = g_utf8_strdown (cell, -1);

  if (g_strv_contains (truths, word))
    return g_strdup ("true");
  return g_strdup (g_strv_contains (falsehoods, word) ? "false" : cell);
}

/* Whether @mark stands as it would in a thousand: "1,000" and "12.500", but not "0,125". */
static gboolean
may_group_thousands (const char *number, char mark)
{
  const char *digits = number + strspn (number, "+-");
  const gsize before = strspn (digits, DIGITS);

  return before >= 1 && before <= 3 && digits[0] != '0' && digits[before] == mark &&
         strspn (digits + before + 1, DIGITS) == 3 && digits[before + 4] == '\0';
}

/* Where commas part the cells, a point is decimal; where semicolons do, a comma is. Only the other
 * mark can be in doubt. */
static char
get_doubtful_mark (const InlayTable *self)
{
  return self->separator == ';' ? '.' : ',';
}

static gboolean
is_in_doubt (const InlayTable *self, guint column, const char *cell)
{
  return may_group_thousands (cell, get_doubtful_mark (self)) && !self->has_decimals[column];
}

/* Takes out marks that can only be grouping thousands: "1 250", "1,250.75" and "1.250.000". */
static void
ungroup_thousands (GString *number)
{
  const gsize sign = strspn (number->str, "+-"), before = strspn (number->str + sign, DIGITS);
  const char mark[] = { number->str[sign + before], '\0' };
  const char *rest = number->str + sign + before;
  guint n_groups = 0;

  if (before < 1 || before > 3 || number->str[sign] == '0' || strspn (mark, ",. '") == 0)
    return;
  for (; *rest == *mark && strspn (rest + 1, DIGITS) == 3; rest += 4)
    n_groups++;
  if (n_groups > 0 && strchr (rest, *mark) == NULL &&
      (n_groups > 1 || strspn (mark, " '") > 0 || strspn (rest, ",.") > 0))
    g_string_replace (number, mark, "", 0);
}

static void
append_number (GString *list, const char *written)
{
  g_autofree char *text = g_strstrip (g_strdelimit (g_strdup (written), ",", '.'));
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  char *end;
  const double number = g_ascii_strtod (text, &end);

  if (*text == '\0')
    return;
  if (list->len > 0)
    g_string_append_c (list, ',');
  if (end > text && g_str_equal (end + strspn (end, " "), "%"))
    g_string_append (list, inlay_format_number (number / 100, buffer));
  else
    g_string_append (list, text);
}

/* As --set takes them. Commas part the numbers of a vector only where nothing else does. */
static char *
spell_numbers (const char *cell, gboolean several)
{
  g_autoptr (GString) text = g_string_new (cell);
  GString *list = g_string_new (NULL);
  g_auto (GStrv) parts = NULL;

  g_string_replace (text, MINUS_SIGN, "-", 0);
  g_string_replace (text, "\xc2\xa0", " ", 0);
  g_string_replace (text, "\xe2\x80\xaf", " ", 0);
  if (several) {
    g_string_replace (text, ", ", " ", 0);
    g_strstrip (g_strdelimit (text->str, "[]()", ' '));
  } else {
    ungroup_thousands (text);
  }
  parts = g_strsplit_set (text->str, !several ? "" : strpbrk (text->str, "; ") ? "; " : ",", -1);
  for (guint i = 0; parts[i] != NULL; i++)
    append_number (list, parts[i]);
  return g_string_free (list, FALSE);
}

static gboolean
column_has_decimal (const InlayTable *self, guint column)
{
  const char mark = get_doubtful_mark (self);

  for (guint row = 0; row < self->rows->len; row++) {
    const char *cell = inlay_table_get_cell (self, row, column), *first = strchr (cell, mark);

    if (first != NULL && strpbrk (first + 1, ",.") == NULL && !may_group_thousands (cell, mark))
      return TRUE;
  }
  return FALSE;
}

/* 0 if it holds none. */
static double
read_number (const InlayTable *self, guint row, guint column)
{
  g_autofree char *text = spell_numbers (inlay_table_get_cell (self, row, column), FALSE);

  return g_ascii_strtod (text, NULL);
}

/* A variant may be called "Total" too, so the row must also add up one of the columns. */
static gboolean
ends_with_totals (const InlayTable *self)
{
  const guint last = self->rows->len - 1;

  if (last < 2 || g_ascii_strncasecmp (inlay_table_get_cell (self, last, 0), "total", 5) != 0)
    return FALSE;
  for (guint column = 1; column + 1 < self->headings->len; column++) {
    double sum = 0;

    for (guint row = 0; row < last; row++)
      sum += read_number (self, row, column);
    if (fabs (sum - read_number (self, last, column)) < 1e-9 * fabs (sum))
      return TRUE;
  }
  return FALSE;
}

void
inlay_table_survey_numbers (InlayTable *self)
{
  if (ends_with_totals (self))
    g_array_set_size (self->rows, self->rows->len - 1);
  self->has_decimals = g_new0 (gboolean, self->headings->len);
  for (guint column = 0; column + 1 < self->headings->len; column++)
    self->has_decimals[column] = column_has_decimal (self, column);
}

static char *
spell (const InlayTable *self, InlayDataType type, const char *cell)
{
  if (type == INLAY_DATA_TEXT || (type == INLAY_DATA_COLOR && *cell == '#'))
    return g_strdup (cell);
  if (type == INLAY_DATA_FILE)
    return inlay_resolve_path (self->folder, cell);
  if (type == INLAY_DATA_BOOLEAN)
    return spell_boolean (cell);

  /* One comma in a colour is a grey's decimal comma, and in a vector it parts a pair. */
  const gboolean is_grey = type == INLAY_DATA_COLOR && strchr (cell, ',') == strrchr (cell, ',') &&
                           strpbrk (cell, "; ") == NULL;

  return spell_numbers (cell, type != INLAY_DATA_FLOAT && !is_grey);
}

static gboolean
apply_cell (const InlayTable *self, guint row, guint column, InlayDocument *document,
            const InlayParameter *parameter, GError **error)
{
  const char *cell = inlay_table_get_cell (self, row, column);
  const guint line = inlay_table_get_line (self, row);
  g_autofree char *value = spell (self, parameter->type, cell);
  g_autofree char *assignment = g_strjoin ("=", parameter->name, value, NULL);
  g_autoptr (GError) cause = NULL;

  if (*cell == '\0' && parameter->type != INLAY_DATA_TEXT)
    return TRUE;
  if (parameter->type == INLAY_DATA_FLOAT && is_in_doubt (self, column, cell))
    return inlay_table_fail (self, line, error,
                             _ ("“%s”, under “%s”, may be a fraction or thousands. Write it "
                                "without the mark, or with another number of decimals"),
                             cell, inlay_table_get_headings (self)[column]);
  return inlay_document_assign_parameter (document, assignment, &cause) ||
         inlay_table_fail (self, line, error, "%s", cause->message);
}

gboolean
inlay_table_apply (const InlayTable *self, guint row, InlayDocument *document, GError **error)
{
  for (guint i = 0; i < inlay_document_get_n_parameters (document); i++) {
    const InlayParameter parameter = inlay_document_get_parameter (document, i);
    const int column = inlay_table_find_column (self, parameter.name);
    const char *heading = column >= 0 ? inlay_table_get_headings (self)[column] : NULL;

    /* A column that names one parameter exactly is not also another's. */
    if (column < 0 || (!g_str_equal (heading, parameter.name) &&
                       inlay_document_find_parameter (document, heading, NULL)))
      continue;
    if (!apply_cell (self, row, column, document, &parameter, error))
      return FALSE;
  }
  return TRUE;
}
