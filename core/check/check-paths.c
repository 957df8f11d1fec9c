/* How paths are spelt, and why the files that they name cannot be read. */
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/check/rules.h"
#include "core/graph/groups.h"

gboolean
inlay_check_image (const InlayCheck *check, const char *path, InlayEncoding encoding,
                   GError **error)
{
  if (check->options->discards_images)
    return inlay_assets_verify_image (check->assets, path, error);

  g_autoptr (InlayTexture) image = inlay_assets_get_texture (check->assets, path, encoding, error);

  return image != NULL;
}

/* An accent may be part of its letter or follow it, and macOS takes the two for the same. */
static char *
normalize_name (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  return g_utf8_normalize (valid, -1, G_NORMALIZE_NFD);
}

/* What a file system that ignores case compares. */
static char *
fold_name (const char *name)
{
  g_autofree char *normal = normalize_name (name);

  return g_utf8_casefold (normal, -1);
}

/* The entry of @path that is @name, or else the first that differs only in case, or NULL. */
static char *
find_spelling (const char *path, const char *name)
{
  if (*name == '\0' || g_str_equal (name, ".") || g_str_equal (name, ".."))
    return g_strdup (name);

  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autofree char *wanted = fold_name (name);
  g_autofree char *nearest = NULL;

  for (const char *entry; folder != NULL && (entry = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *folded = fold_name (entry);

    if (g_str_equal (entry, name))
      return g_strdup (name);
    if (g_str_equal (folded, wanted) && (nearest == NULL || strcmp (entry, nearest) < 0)) {
      g_free (nearest);
      nearest = g_strdup (entry);
    }
  }
  return g_steal_pointer (&nearest);
}

/* @written as the disk spells it, if that differs in case; else NULL. */
static char *
correct_case (const char *folder, const char *written)
{
  g_auto (GStrv) steps = g_strsplit_set (written, "/\\", -1);
  g_autoptr (GString) path = g_string_new (g_path_is_absolute (written) ? "/" : folder ?: ".");
  gboolean differs = FALSE;

  for (GStrv step = steps; *step != NULL; step++) {
    char *spelling = find_spelling (path->str, *step);

    if (spelling == NULL)
      return NULL;
    differs |= !g_str_equal (*step, spelling);
    g_free (*step);
    *step = spelling;
    g_string_append_printf (path, "/%s", *step);
  }
  return differs ? g_strjoinv ("/", steps) : NULL;
}

/* Spares listing the folders of a file that was found, where only its true spelling finds it. */
static gboolean
may_ignore_case (const char *folder, const char *written)
{
  g_autofree char *swapped = g_strdup (written);

  for (char *c = swapped; *c != '\0'; c++)
    *c = g_ascii_isupper (*c) ? g_ascii_tolower (*c) : g_ascii_toupper (*c);

  g_autofree char *path = inlay_resolve_path_or_here (folder, swapped);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static gboolean
check_spelling (const InlayReporter *reporter, const InlayEntry *entry, const char *folder,
                const char *written, gboolean is_optional)
{
  g_autofree char *path = inlay_resolve_path_or_here (folder, written);
  const gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS);
  g_autofree char *correct =
      !exists || may_ignore_case (folder, written) ? correct_case (folder, written) : NULL;

  if (correct == NULL)
    return TRUE;

  g_autofree char *as_written = g_strdelimit (normalize_name (written), "\\", '/');
  g_autofree char *on_disk = normalize_name (correct);

  if (g_str_equal (as_written, on_disk))
    inlay_report (
        reporter, INLAY_FINDING_WRONG_CASE, entry,
        _ ("The accents of “%s” are not encoded as the file’s are, so Linux does not find "
           "it. Rename the file, or copy this spelling: “%s”."),
        written, correct);
  else
    inlay_report (
        reporter, INLAY_FINDING_WRONG_CASE, entry,
        _ ("The upper and lower case of “%s” are not those of the file, so Linux does not "
           "find it. Did you mean “%s”?"),
        written, correct);
  if (exists || is_optional)
    inlay_findings_lower_last (reporter->findings, INLAY_SEVERITY_WARNING);
  return exists;
}

/* Only a path that stands in the file as such: an expansion makes all of its own absolute. */
static void
check_portability (const InlayReporter *reporter, const InlayEntry *entry, const char *folder)
{
  const char *written = entry->value.kind == INLAY_VALUE_STRING ? entry->value.text : "";

  /* A document that has not been saved has nothing to be relative to. */
  if (folder != NULL && g_path_is_absolute (written))
    inlay_report (reporter, INLAY_FINDING_ABSOLUTE_PATH, entry,
                  _ ("“%s” is an absolute path, which another computer may not have. Keep the file "
                     "with the document, and make the path relative."),
                  written);
}

void
inlay_check_parameter_path (const InlayCheck *check, const InlayEntry *value)
{
  check_portability (&(InlayReporter){ .findings = check->findings }, value,
                     check->document->folder);
}

gboolean
inlay_check_path (const InlayCheck *check, const InlayReporter *reporter, const InlayEntry *entry,
                  const char *written, gboolean is_optional)
{
  check_portability (reporter, entry, check->document->folder);
  return check_spelling (reporter, entry, check->document->folder, written, is_optional);
}

void
inlay_check_group_paths (const InlayCheck *check, const InlayGroupFile *file)
{
  const InlayReporter reporter = { .findings = check->findings };
  const InlayEntry *groups = inlay_entry_get_map (file->root, "groups");

  for (guint i = 0; groups != NULL && i < groups->n_children; i++) {
    const InlayEntry *path = inlay_entry_get (groups->children[i], "file");

    if (path != NULL && path->value.kind == INLAY_VALUE_STRING) {
      check_portability (&reporter, path, file->folder);
      check_spelling (&reporter, path, file->folder, path->value.text, TRUE);
    }
  }
}
