#include "core/review/users.h"

#include "core/graph/expansion.h"
#include "core/graph/groups.h"

static gboolean
is_file (const char *path, const char *real)
{
  g_autofree char *followed = path != NULL ? inlay_follow_links (path) : NULL;

  return g_strcmp0 (followed, real) == 0;
}

static gboolean
leads_to_group (const InlayGroups *groups, const char *real, const char *name)
{
  for (guint i = 0; groups != NULL && i < groups->definitions->len; i++) {
    const InlayGroup *group = groups->definitions->pdata[i];

    if (g_str_equal (group->entry->key, name) && is_file (group->file->path, real))
      return TRUE;
  }
  return FALSE;
}

gboolean
inlay_document_uses (const InlayDocument *document, const char *path, const char *group)
{
  g_autofree char *real = inlay_follow_links (path);

  if (group != NULL)
    return leads_to_group (document->groups, real, group);

  g_auto (GStrv) files = inlay_document_list_files (document);

  for (guint i = 0; files[i] != NULL; i++)
    if (is_file (files[i], real))
      return TRUE;
  return FALSE;
}
