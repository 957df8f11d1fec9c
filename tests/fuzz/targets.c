#include "tests/fuzz/targets.h"

#include <glib/gstdio.h>

#include "core/assets/image/texture-load.h"
#include "core/check/check.h"
#include "core/compile/compile.h"
#include "core/format/inlay-file.h"
#include "core/format/interchange.h"
#include "core/format/table.h"
#include "core/graph/commands.h"
#include "core/graph/entry.h"
#include "core/graph/fragment.h"
#include "core/review/changes.h"
#include "nodes/nodes.h"

/* What tables are applied to, and nodes pasted into. */
static const char host[] =
    "{'inlay': 1, 'parameters': {"
    " 'wear': {'type': 'float', 'value': 0.5, 'min': 0}, 'tint': {'type': 'color', 'value': 1},"
    " 'place': {'type': 'vector', 'value': 0}, 'worn': {'type': 'boolean', 'value': true},"
    " 'name': {'type': 'text', 'value': ''}, 'art': {'type': 'file', 'value': 'art.png'}},"
    " 'nodes': {'paint': {'type': 'pbr', 'inputs': {'roughness': {'parameter': 'wear'}}},"
    " 'material': {'type': 'material', 'inputs': {'reflectance': {'from': 'paint'}}}}}";

static InlayDocument *
parse (const char *text, const char *path)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  return inlay_file_parse (inlay_nodes_get_registry (), bytes, path, findings);
}

static InlayDocument *
make_host (const char *path)
{
  g_autofree char *text = g_strdelimit (g_strdup (host), "'", '"');

  return parse (text, path);
}

static void
check_messages (const GPtrArray *findings)
{
  for (guint i = 0; i < findings->len; i++)
    g_assert_true (g_utf8_validate (((InlayFinding *) findings->pdata[i])->message, -1, NULL));
}

static void
check_saving (const InlayDocument *document)
{
  g_autofree char *saved = inlay_file_serialize (document);
  g_autoptr (InlayDocument) reopened = parse (saved, inlay_document_get_path (document));

  g_assert_nonnull (reopened);

  g_autofree char *saved_again = inlay_file_serialize (reopened);
  g_autoptr (GPtrArray) differences = inlay_document_diff (document, reopened);
  g_autoptr (InlayDocument) other = make_host (NULL);

  g_assert_cmpstr (saved_again, ==, saved);
  g_assert_cmpuint (differences->len, ==, 0);
  g_ptr_array_unref (inlay_document_diff (other, document));
}

/* The editor compiles broken documents too, but only a valid one has to succeed. */
static void
use_document (const InlayDocument *document, GPtrArray *findings)
{
  /* Kept between inputs, since building a mesh takes longer than all the rest. */
  static InlayAssets *assets;

  if (assets == NULL)
    assets = inlay_assets_new ();
  if (document != NULL)
    inlay_check_document (document, assets, findings);
  check_messages (findings);
  if (document == NULL)
    return;

  const InlayNode *material = inlay_document_get_first_material (document);

  if (material != NULL) {
    g_autoptr (InlayProgram) program =
        inlay_compile_material (document, material, assets, INLAY_COMPILE_FINAL, NULL);

    g_assert_true (program != NULL || inlay_findings_count (findings, INLAY_SEVERITY_ERROR) > 0);
  }
  check_saving (document);
}

static void
read_document (const char *path, GBytes *contents)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) document =
      inlay_file_parse (inlay_nodes_get_registry (), contents, path, findings);

  g_assert_true (document != NULL || inlay_findings_count (findings, INLAY_SEVERITY_ERROR) > 0);
  use_document (document, findings);
}

/* The text alone, which is many times quicker than a whole document. */
static void
read_json (const char *path, GBytes *contents)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayEntry) entries = inlay_file_read_entries (path, findings, NULL);

  g_assert_true (entries != NULL || findings->len > 0);
  check_messages (findings);
}

/* Twice, so that the second paste meets the names of the first. */
static void
paste (const char *path, GBytes *contents)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) fragment =
      inlay_file_parse (inlay_nodes_get_registry (), contents, path, findings);

  if (fragment == NULL)
    return;

  g_autoptr (InlayDocument) document = make_host (path);
  g_autofree char *before = inlay_file_serialize (document);

  for (guint i = 0; i < 2; i++) {
    g_autoptr (GHashTable) copies = inlay_document_merge (document, fragment, NULL);

    g_assert_true (copies == NULL ||
                   g_hash_table_size (copies) == inlay_document_get_n_nodes (fragment));
  }
  check_saving (document);
  while (inlay_document_can_undo (document))
    inlay_document_undo (document);

  g_autofree char *after = inlay_file_serialize (document);

  g_assert_cmpstr (after, ==, before);
}

static void
read_table (const char *path, GBytes *contents)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayTable) table = inlay_table_load (path, &error);
  g_autoptr (InlayDocument) document = make_host (path);

  for (guint row = 0; error == NULL && row < inlay_table_get_n_rows (table); row++)
    inlay_table_apply (table, row, document, &error);
  g_assert_true (error == NULL || g_utf8_validate (error->message, -1, NULL));
  check_saving (document);
}

static void
read_project (const char *path, GBytes *contents)
{
  g_autoptr (InlayProject) project = inlay_project_load (path);

  check_messages (project->findings);
}

static void
import (const char *path, GBytes *contents)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (GHashTable) sites = inlay_import_sites_new ();
  const InlayImportJob job = { inlay_nodes_get_registry (), path, .findings = findings,
                               .sites = sites };
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayDocument) document = inlay_import (&job, &error);

  g_assert_true (document != NULL || error != NULL ||
                 inlay_findings_count (findings, INLAY_SEVERITY_ERROR) > 0);
  use_document (document, findings);
}

/* The drawing goes through librsvg and Cairo first, as it does in use. */
static void
read_drawing (const char *path, GBytes *contents)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayTexture) texture =
      inlay_texture_load_bytes (contents, (InlayImageOptions){ .prefers_paths = TRUE }, &error);

  g_assert_true ((texture == NULL) == (error != NULL));
}

const FuzzTarget fuzz_targets[] = {
  { "json", "input.json", read_json },
  { "document", "input.inlay", read_document },
  { "paste", "input.inlay", paste },
  { "table", "input.csv", read_table },
  { "project", INLAY_PROJECT_FILE, read_project },
  { "materialx", "input.mtlx", import },
  { "collada", "input.dae", import },
  { "gltf", "input.gltf", import },
  { "mtl", "input.mtl", import },
  { "drawing", "input.svg", read_drawing },
  { 0 },
};

void
fuzz_target_run (const FuzzTarget *self, const char *folder, GBytes *contents)
{
  g_autofree char *path = g_build_filename (folder, self->file, NULL);
  g_autoptr (GError) error = NULL;

  /* Without its slow, atomic way, GLib 2.74 would leave the end of a longer input in the file. */
  g_remove (path);
  g_file_set_contents_full (path, g_bytes_get_data (contents, NULL),
                            (gssize) g_bytes_get_size (contents), G_FILE_SET_CONTENTS_NONE, 0600,
                            &error);
  g_assert_no_error (error);
  self->read (path, contents);
}
