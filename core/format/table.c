/* From a file to rows of cells. */
#include <csv.h>
#include <glib/gi18n-lib.h>

#include "core/format/table-private.h"
#include "core/graph/document-private.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
/* For a table of one column, whose cells may then hold decimal commas unquoted. */
#define NO_SEPARATOR '\x1f'

G_DEFINE_QUARK (inlay_table_error, inlay_table_error)

typedef struct {
  InlayTable *table;
  InlayTableRow row;
  guint line;
  guint n_cells;
} Reader;

gboolean
inlay_table_fail (const InlayTable *self, guint line, GError **error, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_set_error (error, INLAY_TABLE_ERROR, INLAY_TABLE_ERROR_INVALID, "%s:%u: %s", self->path, line,
               message);
  return FALSE;
}

static void
clear_row (gpointer row)
{
  g_clear_pointer (&((InlayTableRow *) row)->cells, g_ptr_array_unref);
}

static char *
trim (const char *text)
{
  const char *end = text + strlen (text);

  while (g_unichar_isspace (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);
  while (end > text && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  return g_strndup (text, end - text);
}

static gboolean
is_too_large (const Reader *self)
{
  return self->n_cells > INLAY_MAX_TABLE_CELLS || self->table->rows->len > INLAY_MAX_TABLE_ROWS;
}

/* libcsv ends @text with a zero. */
static void
add_cell (void *text, size_t length, void *data)
{
  Reader *self = data;

  self->n_cells++;
  if (is_too_large (self))
    return;
  if (self->row.cells == NULL)
    self->row.cells = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (self->row.cells, trim (length > 0 ? text : ""));
}

static void
end_row (int terminator, void *data)
{
  Reader *self = data;
  GPtrArray *cells = self->row.cells;

  while (cells != NULL && cells->len > 0 && *(char *) cells->pdata[cells->len - 1] == '\0')
    g_ptr_array_set_size (cells, (int) cells->len - 1);
  if (cells != NULL && cells->len > 0)
    g_array_append_val (self->table->rows, self->row);
  else
    clear_row (&self->row);
  self->row = (InlayTableRow){ .line = self->line + 1 };
}

/* Whichever the first line that has anything on it uses most, outside quotes. */
static char
choose_separator (const char *text)
{
  guint counts[256] = { 0 };
  gboolean quoted = FALSE;
  guchar best = NO_SEPARATOR;

  for (text += strspn (text, " \r\n"); *text != '\0' && (quoted || !strchr ("\r\n", *text));
       text++) {
    quoted ^= *text == '"';
    if (!quoted && strchr (";\t,", *text) != NULL && ++counts[(guchar) *text] > counts[best])
      best = *text;
  }
  return (char) best;
}

static gsize
measure_line (const char *text)
{
  const gsize length = strcspn (text, "\r\n");

  return length + (g_str_has_prefix (text + length, "\r\n") ? 2 : text[length] != '\0');
}

/* "# of coats,wear" is a row of headings. */
static gboolean
is_comment (const char *line)
{
  return g_str_has_prefix (line, "# ") && strcspn (line, ",;\t\r\n") == strcspn (line, "\r\n");
}

static gboolean
split (InlayTable *self, const char *text, GError **error)
{
  Reader reader = { .table = self, .line = 1 };
  struct csv_parser parser;
  gboolean whole;

  for (; is_comment (text); reader.line++)
    text += measure_line (text);

  /* Excel's way to name the separator. */
  if (g_ascii_strncasecmp (text, "sep=", 4) == 0 && text[4] != '\0') {
    self->separator = text[4];
    text += measure_line (text);
    reader.line++;
  } else {
    self->separator = choose_separator (text);
  }

  reader.row.line = reader.line;
  csv_init (&parser, CSV_APPEND_NULL | CSV_REPALL_NL | CSV_STRICT_FINI);
  csv_set_delim (&parser, self->separator);
  /* A break within a cell comes out the same, whichever system wrote it. */
  for (; *text != '\0' && !is_too_large (&reader); text += measure_line (text), reader.line++) {
    csv_parse (&parser, text, strcspn (text, "\r\n"), add_cell, end_row, &reader);
    csv_parse (&parser, "\n", 1, add_cell, end_row, &reader);
  }
  /* Only a strict parser reports an open quote, but it would also refuse 12" inside a cell. */
  csv_set_opts (&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
  whole = csv_fini (&parser, add_cell, end_row, &reader) == 0;
  csv_free (&parser);
  clear_row (&reader.row);
  if (is_too_large (&reader))
    return inlay_table_fail (self, reader.line - 1, error,
                             _ ("The table is larger than the limits of %d rows and %d cells"),
                             INLAY_MAX_TABLE_ROWS, INLAY_MAX_TABLE_CELLS);
  return whole ||
         inlay_table_fail (self, reader.row.line, error, _ ("A quotation mark is never closed"));
}

static char *
loosen (const char *name)
{
  return g_strdelimit (g_utf8_casefold (name, -1), " -", '_');
}

static guint
count_filled (const InlayTable *self, guint row)
{
  const GPtrArray *cells = g_array_index (self->rows, InlayTableRow, row).cells;
  guint count = 0;

  for (guint i = 0; i < cells->len; i++)
    count += *(char *) cells->pdata[i] != '\0';
  return count;
}

/* A title is a cell that is alone in its row, above a row with more. */
static void
drop_titles (InlayTable *self)
{
  guint count = 0;

  while (count < self->rows->len && count_filled (self, count) == 1)
    count++;
  if (count + 1 < self->rows->len)
    g_array_remove_range (self->rows, 0, count);
}

static gboolean
take_headings (InlayTable *self, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  InlayTableRow first;

  drop_titles (self);
  if (self->rows->len < 2)
    return inlay_table_fail (
        self, 1, error, _ ("A table needs a row of headings, and then a row for each variant"));

  first = g_array_index (self->rows, InlayTableRow, 0);
  self->headings = g_ptr_array_ref (first.cells);
  g_array_remove_index (self->rows, 0);
  for (guint i = 0; i < self->headings->len; i++) {
    char *heading = self->headings->pdata[i];

    if (*heading != '\0' && !g_hash_table_add (seen, heading))
      return inlay_table_fail (self, first.line, error, _ ("Two columns are called “%s”"), heading);
  }
  g_ptr_array_add (self->headings, NULL);
  return TRUE;
}

static gboolean
check_widths (InlayTable *self, GError **error)
{
  const guint n_columns = self->headings->len - 1;

  for (guint i = 0; i < self->rows->len; i++) {
    const InlayTableRow *row = &g_array_index (self->rows, InlayTableRow, i);

    if (row->cells->len > n_columns)
      return inlay_table_fail (
          self, row->line, error,
          _ ("This row has more cells than there are headings. Put a cell that holds a “%c” in "
             "double quotes, and keep the headings to one row"),
          self->separator);
  }
  return TRUE;
}

static gboolean
read_table (InlayTable *self, GMappedFile *file, GError **error)
{
  const gsize size = g_mapped_file_get_length (file);
  g_autofree char *text = NULL;
  const char *end;
  guint line = 1;

  if (size > INLAY_MAX_TABLE_SIZE)
    return inlay_table_fail (self, 1, error, _ ("The file is larger than the limit of %d MiB"),
                             INLAY_MAX_TABLE_SIZE >> 20);

  text = size > 0 ? g_strndup (g_mapped_file_get_contents (file), size) : g_strdup ("");
  if (!g_utf8_validate_len (text, size, &end)) {
    for (const char *c = text; c < end; c++)
      line += *c == '\n';
    return inlay_table_fail (
        self, line, error,
        _ ("The file is not UTF-8 text. In the spreadsheet, save it as “CSV UTF-8”"));
  }
  if (!split (self, text + (g_str_has_prefix (text, BYTE_ORDER_MARK) ? 3 : 0), error) ||
      !take_headings (self, error) || !check_widths (self, error))
    return FALSE;
  inlay_table_survey_numbers (self);
  return TRUE;
}

InlayTable *
inlay_table_load (const char *path, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);
  g_autofree char *real = inlay_follow_links (path);
  g_autoptr (InlayTable) self = g_new0 (InlayTable, 1);

  self->path = g_filename_display_name (path);
  self->folder = g_path_get_dirname (real);
  self->rows = g_array_new (FALSE, FALSE, sizeof (InlayTableRow));
  g_array_set_clear_func (self->rows, clear_row);
  return file != NULL && read_table (self, file, error) ? g_steal_pointer (&self) : NULL;
}

void
inlay_table_free (InlayTable *self)
{
  g_free (self->path);
  g_free (self->folder);
  g_free (self->has_decimals);
  g_clear_pointer (&self->headings, g_ptr_array_unref);
  g_array_unref (self->rows);
  g_free (self);
}

guint
inlay_table_get_n_rows (const InlayTable *self)
{
  return self->rows->len;
}

guint
inlay_table_get_line (const InlayTable *self, guint row)
{
  return g_array_index (self->rows, InlayTableRow, row).line;
}

const char *const *
inlay_table_get_headings (const InlayTable *self)
{
  return (const char *const *) self->headings->pdata;
}

int
inlay_table_find_column (const InlayTable *self, const char *name)
{
  const char *const *headings = inlay_table_get_headings (self);
  g_autofree char *wanted = loosen (name);
  int found = -1;

  for (int i = 0; headings[i] != NULL; i++) {
    g_autofree char *heading = loosen (headings[i]);

    if (g_str_equal (headings[i], name))
      return i;
    if (found < 0 && g_str_equal (heading, wanted))
      found = i;
  }
  return found;
}

const char *
inlay_table_get_cell (const InlayTable *self, guint row, guint column)
{
  const GPtrArray *cells = g_array_index (self->rows, InlayTableRow, row).cells;

  return column < cells->len ? cells->pdata[column] : "";
}
