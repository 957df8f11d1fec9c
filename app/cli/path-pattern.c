#include "app/cli/path-pattern.h"

#include <glib/gi18n.h>

#include "core/graph/suggestion.h"

/* Text stands at the even places, and the names that were in braces at the odd ones. */
static GStrv
split_pattern (const char *pattern)
{
  return g_regex_split_simple ("\\{([^{}]*)\\}", pattern, G_REGEX_RAW, 0);
}

gboolean
cli_path_pattern_uses (const char *pattern, const InlayTable *table, guint column)
{
  g_auto (GStrv) parts = split_pattern (pattern != NULL ? pattern : "");

  for (guint i = 0; parts[i] != NULL; i++)
    if (i % 2 == 1 && inlay_table_find_column (table, parts[i]) == (int) column)
      return TRUE;
  return FALSE;
}

static void
append_cell (GString *path, const char *cell)
{
  const gboolean starts_name = path->len == 0 || path->str[path->len - 1] == '/';

  for (const char *c = cell; *c != '\0'; c++) {
    const gboolean hides = *c == '.' && c == cell && starts_name;

    g_string_append_c (path, hides || g_ascii_iscntrl (*c) || strchr ("/\\{}", *c) ? '_' : *c);
  }
}

static CliStatus
append_field (GString *path, const char *name, const InlayTable *table, const char *table_path,
              guint row)
{
  const int column = inlay_table_find_column (table, name);

  if (column >= 0 && *inlay_table_get_cell (table, row, column) == '\0')
    return cli_fail (CLI_FAILURE, _ ("%s:%u: The cell under “%s” is empty, and -o needs it"),
                     table_path, inlay_table_get_line (table, row), name);

  if (column >= 0) {
    append_cell (path, inlay_table_get_cell (table, row, column));
  } else if (g_str_equal (name, "row")) {
    g_string_append_printf (path, "%u", row + 1);
  } else if (g_str_equal (name, "channel")) {
    g_string_append (path, "{channel}");
  } else {
    g_autofree char *suggestion = inlay_suggest (name, inlay_table_get_headings (table));

    return cli_fail (CLI_MISUSE, _ ("-o names “%s”, which is not a column of %s. %s"), name,
                     table_path, suggestion);
  }
  return CLI_SUCCESS;
}

static CliStatus
check_distinct (const GPtrArray *paths, const InlayTable *table, const char *table_path)
{
  g_autoptr (GHashTable) lines = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint row = 0; row < paths->len; row++) {
    const guint line = inlay_table_get_line (table, row);
    const guint earlier = GPOINTER_TO_UINT (g_hash_table_lookup (lines, paths->pdata[row]));

    if (earlier != 0)
      return cli_fail (CLI_MISUSE,
                       _ ("%s: The rows on lines %u and %u would both be written to “%s”. Put a "
                          "{column} that tells them apart in -o, or {row}"),
                       table_path, earlier, line, (char *) paths->pdata[row]);
    g_hash_table_insert (lines, paths->pdata[row], GUINT_TO_POINTER (line));
  }
  return CLI_SUCCESS;
}

CliStatus
cli_path_pattern_expand (const char *pattern, const InlayTable *table, const char *table_path,
                         GPtrArray **paths)
{
  g_auto (GStrv) parts = split_pattern (pattern);
  CliStatus status = CLI_SUCCESS;

  *paths = g_ptr_array_new_with_free_func (g_free);
  for (guint row = 0; row < inlay_table_get_n_rows (table) && status == CLI_SUCCESS; row++) {
    GString *path = g_string_new (NULL);

    for (guint i = 0; parts[i] != NULL && status == CLI_SUCCESS; i++) {
      if (i % 2 == 0)
        g_string_append (path, parts[i]);
      else
        status = append_field (path, parts[i], table, table_path, row);
    }
    g_ptr_array_add (*paths, g_string_free (path, FALSE));
  }
  return status != CLI_SUCCESS ? status : check_distinct (*paths, table, table_path);
}
