#include "core/format/interchange.h"

#include <glib/gi18n-lib.h>

#include "core/format/collada/collada-export.h"
#include "core/format/collada/collada-import.h"
#include "core/format/glsl/glsl-export.h"
#include "core/format/gltf/gltf-export.h"
#include "core/format/gltf/gltf-import.h"
#include "core/format/materialx/materialx.h"
#include "core/format/obj/obj-import.h"

G_DEFINE_QUARK (inlay_interchange_error, inlay_interchange_error)

static const InlayFormat formats[] = {
  { ".mtlx", "MaterialX", inlay_materialx_import, inlay_materialx_export },
  { ".glb", "glTF", inlay_gltf_import, inlay_gltf_export },
  { ".gltf", "glTF", inlay_gltf_import, NULL },
  { ".dae", "COLLADA", inlay_collada_import, inlay_collada_export },
  { ".obj", "OBJ", inlay_obj_import, NULL },
  { ".mtl", "OBJ", inlay_mtl_import, NULL },
  { ".glsl", "GLSL", NULL, inlay_glsl_export },
  { 0 },
};

const InlayFormat *
inlay_formats_get (void)
{
  return formats;
}

const InlayFormat *
inlay_formats_find (const char *path)
{
  const char *extension = strrchr (path, '.');

  for (const InlayFormat *format = formats; extension != NULL && format->extension != NULL;
       format++)
    if (g_ascii_strcasecmp (extension, format->extension) == 0)
      return format;
  return NULL;
}

static gboolean
can_go (const InlayFormat *format, gboolean in)
{
  return format != NULL && (in ? format->import != NULL : format->export != NULL);
}

static const InlayFormat *
require_format (const char *path, gboolean in, GError **error)
{
  const InlayFormat *found = inlay_formats_find (path);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GString) known = g_string_new (NULL);

  if (can_go (found, in))
    return found;
  for (const InlayFormat *format = formats; format->extension != NULL; format++)
    if (can_go (format, in))
      g_string_append_printf (known, "%s%s", known->len > 0 ? ", " : "", format->extension);
  g_set_error (error, INLAY_INTERCHANGE_ERROR, INLAY_INTERCHANGE_ERROR_UNKNOWN_FORMAT,
               in ? _ ("Cannot import “%s”: the name must end in one of %s")
                  : _ ("Cannot export to “%s”: the name must end in one of %s"),
               name, known->str);
  return NULL;
}

InlayDocument *
inlay_import (const InlayImportJob *job, GError **error)
{
  const InlayFormat *format = require_format (job->path, TRUE, error);

  if (format == NULL)
    return NULL;
  if (job->outputs != NULL)
    inlay_outputs_protect (job->outputs, job->path);

  const guint n_errors = inlay_findings_count (job->findings, INLAY_SEVERITY_ERROR);
  InlayDocument *document = format->import (job, error);

  if (job->sites == NULL && inlay_findings_count (job->findings, INLAY_SEVERITY_ERROR) > n_errors)
    g_clear_object (&document);
  return document;
}

GHashTable *
inlay_import_sites_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

void
inlay_import_job_note_site (const InlayImportJob *job, const char *node, InlayImportSite site)
{
  if (job->sites != NULL && node != NULL)
    g_hash_table_insert (job->sites, (gpointer) node, g_memdup2 (&site, sizeof site));
}

char *
inlay_import_get_image_folder (const char *path)
{
  g_autofree char *stem = g_canonicalize_filename (path, NULL);

  if (g_str_has_suffix (stem, ".inlay"))
    *strrchr (stem, '.') = '\0';
  return g_strconcat (stem, "-images", NULL);
}

gboolean
inlay_export (const InlayExportJob *job, GError **error)
{
  const InlayFormat *format = require_format (job->path, FALSE, error);

  inlay_outputs_protect_document (job->outputs, job->document);
  return format != NULL && inlay_outputs_check (job->outputs, job->path, error) &&
         format->export(job, error);
}

char *
inlay_export_job_choose_path (const InlayExportJob *job, const char *name, const char *extension)
{
  g_autofree char *folder = g_path_get_dirname (job->path);
  g_autofree char *stem = g_path_get_basename (job->path);
  g_autofree char *joined = NULL;

  *strrchr (stem, '.') = '\0';
  joined = g_strjoin ("_", stem, name, NULL);
  return inlay_outputs_choose_path (job->outputs, folder, joined, extension);
}
