#include "core/format/gltf/gltf-import.h"

#include <glib/gi18n-lib.h>

#include "core/format/gltf/import-material.h"
#include "core/format/json-text.h"

/* More than a document may have, since each of a scene's accessors takes a dozen. */
#define MAX_VALUES 3000000

/* The top-level member called @key, or else the whole. */
static const InlayJsonMark *
find_mark (const GArray *marks, const char *key)
{
  const InlayJsonMark *root = &g_array_index (marks, InlayJsonMark, 0);

  INLAY_JSON_FOR_MEMBERS (mark, root)
    if (g_strcmp0 (mark->key, key) == 0)
      return mark;
  return root;
}

static void
import_materials (const InlayGltfSource *source, const InlayJsonMark *list)
{
  json_object *materials = gltf_get (source->root, "materials");
  g_auto (GStrv) parts = gltf_name_parts (source->root);
  g_autofree const char **names = g_new (const char *, gltf_count (materials));
  const InlayJsonMark *mark = list + 1;

  for (guint i = 0; parts[i] != NULL; i++) {
    names[i] =
        inlay_draft_add_material (source->draft, gltf_get_string (gltf_at (materials, i), "name"));
    inlay_draft_bind (source->draft, parts[i], names[i]);
  }
  for (guint i = 0; parts[i] != NULL && !inlay_draft_is_too_large (source->draft); i++) {
    if (mark < list + list->extent) {
      source->draft->location = mark->location;
      mark += mark->extent;
    }
    inlay_draft_begin (source->draft, names[i]);
    inlay_gltf_import_material (source, gltf_at (materials, i));
  }
  inlay_draft_begin (source->draft, NULL);
}

static void
check_buffers (InlayDraft *draft, json_object *buffers)
{
  for (guint i = 0; i < gltf_count (buffers); i++) {
    const char *uri = gltf_get_string (gltf_at (buffers, i), "uri");
    g_autofree char *path = NULL;

    if (*uri != '\0' && !g_str_has_prefix (uri, "data:") &&
        !file_search_locate (draft->search, uri, &path))
      inlay_draft_report (draft, INLAY_FINDING_MISSING_MESH, _ ("Cannot find the buffer “%s”."),
                          uri);
  }
}

static void
report_the_rest (InlayDraft *draft, json_object *root, const GPtrArray *primitives)
{
  gboolean has_colors = FALSE;

  for (guint i = 0; i < primitives->len; i++)
    has_colors |= gltf_get (gltf_get (primitives->pdata[i], "attributes"), "COLOR_0") != NULL;
  if (has_colors)
    inlay_draft_report (draft, INLAY_FINDING_NOT_IMPORTED, "%s",
                        _ ("Vertex colours are left out."));
  if (inlay_gltf_get_extension (root, "KHR_materials_variants") != NULL)
    inlay_draft_note (draft, _ ("Each variant’s materials are imported, but the mesh wears the "
                                "usual ones."));
  if (gltf_count (gltf_get (root, "cameras")) + gltf_count (gltf_get (root, "skins")) +
              gltf_count (gltf_get (root, "animations")) >
          0 ||
      inlay_gltf_get_extension (root, "KHR_lights_punctual") != NULL)
    inlay_draft_note (draft, _ ("Cameras, lights, skinning and animation are left out."));
}

static InlayDocument *
import (const InlayImportJob *job, GBytes *file, const GArray *marks, json_object *root,
        GError **error)
{
  g_autoptr (GBytes) buffer = gltf_is_binary (file) ? gltf_get_chunk (file, 1) : NULL;
  g_autoptr (GPtrArray) primitives = gltf_list_primitives (root);
  g_auto (InlayDraft) draft;

  inlay_draft_init (&draft, job);
  import_materials (&(InlayGltfSource){ &draft, root, buffer }, find_mark (marks, "materials"));
  draft.location = find_mark (marks, "buffers")->location;
  check_buffers (&draft, gltf_get (root, "buffers"));
  draft.location = find_mark (marks, "meshes")->location;
  report_the_rest (&draft, root, primitives);
  return inlay_draft_finish (&draft, primitives->len > 0, error);
}

InlayDocument *
inlay_gltf_import (const InlayImportJob *job, GError **error)
{
  g_autoptr (GMappedFile) mapping = g_mapped_file_new (job->path, FALSE, error);
  g_autoptr (GBytes) file = mapping != NULL ? g_mapped_file_get_bytes (mapping) : NULL;
  g_autofree char *text = file != NULL ? gltf_get_text (file) : NULL;
  g_auto (InlayJson) json = { 0 };
  const char *fault = NULL;

  if (file == NULL)
    return NULL;
  if (text != NULL && inlay_json_estimate_values (text) > MAX_VALUES) {
    inlay_findings_add (
        job->findings, INLAY_FINDING_FILE_TOO_LARGE, (InlaySite){ 0 },
        _ ("The file’s JSON has more than the limit of %d values. Split it into several."),
        MAX_VALUES);
    return NULL;
  }
  if (text == NULL)
    fault = _ ("The file is cut short, within its JSON.");
  else if (!g_utf8_validate (text, -1, NULL))
    fault = _ ("This is not a glTF file: it is neither a GLB nor text in UTF-8.");
  else if (!inlay_json_read (&json, text, job->findings))
    return NULL;
  else if (!g_str_has_prefix (gltf_get_string (gltf_get (json.root, "asset"), "version"), "2."))
    fault = _ ("This is not a glTF 2 file: its “asset” has no such “version”.");
  if (fault == NULL)
    return import (job, file, json.marks, json.root, error);

  inlay_findings_add (job->findings, INLAY_FINDING_NOT_A_DOCUMENT, (InlaySite){ 0 }, "%s", fault);
  return NULL;
}
