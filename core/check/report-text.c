/* Findings as a compiler prints them. */
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/check/report.h"

/* How many characters of a long line are shown before a finding's column, and from it on. */
#define EXCERPT_BEFORE 60
#define EXCERPT_AFTER 60

/* A place in a file. Findings come in order, so quoting them all is one pass, even over a file that
 * is one long line. */
typedef struct {
  const char *start;
  const char *end;
  const char *line_start;
  const char *at;
  guint line;
  guint column;
} Cursor;

static Cursor
cursor_at_start (const char *start, const char *end)
{
  return (Cursor){ start, end, start, start, 1, 1 };
}

static Cursor
cursor_in_file (GMappedFile *file)
{
  const char *start = g_mapped_file_get_contents (file);
  const char *end = start + g_mapped_file_get_length (file);

  if (end - start >= 3 && memcmp (start, "\xef\xbb\xbf", 3) == 0)
    start += 3;
  return cursor_at_start (start, end);
}

/* A GLB and UTF-16 both have a zero among their first bytes, and no lines to show. */
static gboolean
is_quotable (GMappedFile *file)
{
  const gsize size = g_mapped_file_get_length (file);

  return size > 0 && memchr (g_mapped_file_get_contents (file), '\0', MIN (size, 8)) == NULL;
}

static gboolean
ends_line (const Cursor *cursor, const char *at)
{
  return at == cursor->end || *at == '\n' || *at == '\r' || *at == '\0';
}

/* Steps over up to @n characters of the line, and returns how many there were. */
static guint
step_forward (const Cursor *cursor, const char **at, guint n)
{
  guint i;

  for (i = 0; i < n && !ends_line (cursor, *at); i++)
    *at = g_utf8_find_next_char (*at, cursor->end) ?: cursor->end;
  return i;
}

/* A line ends with LF, CR LF or CR. */
static gboolean
cursor_next_line (Cursor *self)
{
  for (const char *c = self->at; c < self->end; c++) {
    if (*c == '\n' || (*c == '\r' && (c + 1 == self->end || c[1] != '\n'))) {
      *self = (Cursor){ self->start, self->end, c + 1, c + 1, self->line + 1, 1 };
      return TRUE;
    }
  }
  return FALSE;
}

/* Returns FALSE if the file has no such line. */
static gboolean
cursor_seek (Cursor *self, guint line, guint column)
{
  if (line < self->line)
    *self = cursor_at_start (self->start, self->end);
  while (self->line < line) {
    if (!cursor_next_line (self))
      return FALSE;
  }
  if (column < self->column) {
    self->at = self->line_start;
    self->column = 1;
  }
  self->column += step_forward (self, &self->at, MAX (column, 1) - self->column);
  return TRUE;
}

static int
width_on_terminal (const char *text)
{
  int width = 0;

  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c)) {
    gunichar character = g_utf8_get_char (c);

    width += g_unichar_iszerowidth (character) ? 0 : g_unichar_iswide (character) ? 2 : 1;
  }
  return width;
}

char *
inlay_make_printable (const char *text)
{
  char *line = g_utf8_make_valid (text, -1);

  for (char *c = line, *next; *c != '\0'; c = next) {
    const gunichar character = g_utf8_get_char (c);

    next = g_utf8_next_char (c);
    if (g_unichar_iscntrl (character) || character == 0xfffe || character == 0xffff)
      memset (c, ' ', next - c);
  }
  return line;
}

G_GNUC_PRINTF (2, 3)
static void
print_line (GString *text, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *raw = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *line = inlay_make_printable (raw);

  g_string_append_c (g_string_append (text, line), '\n');
}

static void
print_excerpt (GString *text, const Cursor *cursor)
{
  const char *from = cursor->at;
  const char *to = cursor->at;
  g_autofree char *before = NULL;
  gboolean is_cut;

  for (guint i = 0; i < EXCERPT_BEFORE && from > cursor->line_start; i++)
    from = g_utf8_find_prev_char (cursor->line_start, from) ?: cursor->line_start;
  step_forward (cursor, &to, EXCERPT_AFTER);
  if (from == to)
    return;
  is_cut = from > cursor->line_start;
  before = g_utf8_make_valid (from, cursor->at - from);

  print_line (text, "%6u | %s%s%.*s%s", cursor->line, is_cut ? "…" : "", before,
              (int) (to - cursor->at), cursor->at, ends_line (cursor, to) ? "" : "…");
  print_line (text, "%6s | %*s^", "", is_cut + width_on_terminal (before), "");
}

char *
inlay_finding_to_sentence (const InlayFinding *finding)
{
  if (finding->node == NULL)
    return g_strdup (finding->message);
  if (finding->input == NULL)
    return g_strdup_printf (_ ("node “%s”: %s"), finding->node, finding->message);
  return g_strdup_printf (_ ("node “%s”, input “%s”: %s"), finding->node, finding->input,
                          finding->message);
}

/* Relative to the current folder if it lies there, so that a log is the same on every machine. */
static char *
shorten_path (const char *absolute)
{
  g_autoptr (GFile) here = g_vfs_get_file_for_path (g_vfs_get_local (), ".");
  g_autoptr (GFile) file = g_file_resolve_relative_path (here, absolute);

  return g_file_get_relative_path (here, file) ?: g_strdup (absolute);
}

/* The findings from @first on that are in the same file. Returns the index after them. */
static guint
print_file (GString *text, const char *path, const GPtrArray *findings, guint first,
            InlaySeverity least)
{
  const char *linked = ((const InlayFinding *) findings->pdata[first])->file;
  g_autoptr (GMappedFile) file = NULL;
  Cursor cursor = { 0 };
  g_autofree char *shortened = linked != NULL ? shorten_path (linked) : NULL;

  path = shortened ?: path;
  /* A pipe cannot be read twice, so its findings go without their lines. */
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    file = g_mapped_file_new (path, FALSE, NULL);
  if (file != NULL && is_quotable (file))
    cursor = cursor_in_file (file);

  for (guint i = first; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];
    g_autofree char *sentence = inlay_finding_to_sentence (finding);

    if (finding->file != linked)
      return i;
    if (finding->severity < least)
      continue;
    print_line (text, "%s:%u:%u: %s: %s [%s]", path, finding->line, finding->column,
                inlay_severity_get_name (finding->severity), sentence, finding->code);
    if (cursor.start != NULL && cursor_seek (&cursor, finding->line, finding->column))
      print_excerpt (text, &cursor);
  }
  return findings->len;
}

char *
inlay_findings_to_text (const char *path, const GPtrArray *findings, InlaySeverity least)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < findings->len;)
    i = print_file (text, path, findings, i, least);
  return g_string_free (text, FALSE);
}
