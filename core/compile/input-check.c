#include "core/compile/input-check.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

static const char *
find_cure (const char *path, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) &&
      !g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return NULL;

  /* What JSON makes of "art\new.png". */
  if (strpbrk (path, "\b\f\n\r\t") != NULL)
    return _ ("A backslash in the path was read as an escape: write “/” instead.");
  if (g_ascii_isalpha (path[0]) && path[1] == ':')
    return _ ("The path names a Windows drive: make it relative to the document.");
  if (path[0] == '~' || strstr (path, "://") != NULL)
    return _ ("A path cannot be a URL or start with “~”: make it relative to the document.");
  if (g_path_is_absolute (path))
    return _ ("Correct the path.");
  return _ ("Paths are relative to the document.");
}

char *
inlay_check_explain_file (const char *path, const GError *error)
{
  const char *cure = find_cure (path, error);

  return g_strconcat (error->message, cure != NULL ? ". " : ".", cure, NULL);
}
