#include "core/format/draft.h"

#include <glib/gi18n-lib.h>

void
inlay_draft_init (InlayDraft *self, const InlayImportJob *job)
{
  *self = (InlayDraft){
    .job = job,
    .path = g_canonicalize_filename (job->path, NULL),
    .document = inlay_document_new (job->registry),
    .assets = inlay_assets_new (),
    .findings = inlay_findings_new (),
    .bindings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .known_images = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .notes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  self->search = file_search_new (self->path);
}

void
inlay_draft_clear (InlayDraft *self)
{
  g_free (self->path);
  g_object_unref (self->document);
  inlay_assets_unref (self->assets);
  file_search_free (self->search);
  g_ptr_array_unref (self->findings);
  g_clear_error (&self->error);
  g_hash_table_unref (self->bindings);
  g_hash_table_unref (self->images);
  g_hash_table_unref (self->known_images);
  g_hash_table_unref (self->notes);
}

void
inlay_draft_report (InlayDraft *self, InlayFindingKind kind, const char *format, ...)
{
  g_autofree char *bytes = NULL;
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  bytes = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  message = g_utf8_make_valid (bytes, -1);
  inlay_findings_add (self->findings, kind, (InlaySite){ self->location, .node = self->material },
                      "%s", message);
  inlay_findings_attribute (self->findings, self->findings->len - 1, self->file, NULL);
}

void
inlay_draft_note_as (InlayDraft *self, InlayFindingKind kind, const char *message)
{
  if (!g_hash_table_add (self->notes, g_strdup (message)))
    return;
  inlay_draft_report (self, kind, "%s", message);
  inlay_findings_lower_last (self->findings, INLAY_SEVERITY_INFO);
}

void
inlay_draft_note (InlayDraft *self, const char *message)
{
  inlay_draft_note_as (self, INLAY_FINDING_NOT_IMPORTED, message);
}

void
inlay_draft_note_ambient (InlayDraft *self)
{
  inlay_draft_note (self, _ ("Ambient colours are left out: the environment lights each surface "
                             "in its diffuse colour."));
}

gboolean
inlay_draft_is_too_large (const InlayDraft *self)
{
  return self->n_materials > INLAY_DRAFT_MAX_MATERIALS;
}

const char *
inlay_draft_add_material (InlayDraft *self, const char *name)
{
  if (self->n_materials++ == INLAY_DRAFT_MAX_MATERIALS)
    inlay_draft_report (
        self, INLAY_FINDING_FILE_TOO_LARGE,
        _ ("The file has more than the limit of %d materials. Split it into several."),
        INLAY_DRAFT_MAX_MATERIALS);
  if (inlay_draft_is_too_large (self))
    return self->first_material;

  g_autofree char *safe = inlay_make_safe_name (*name != '\0' ? name : "material");
  const char *material = INLAY_ASSEMBLE (self->document, "material", safe, { 0 }).text;

  if (self->first_material == NULL)
    self->first_material = material;
  return material;
}

void
inlay_draft_bind (InlayDraft *self, const char *part, const char *material)
{
  g_hash_table_insert (self->bindings, g_utf8_make_valid (part, -1), (gpointer) material);
}

static void
note_site (const InlayDraft *self, const char *node)
{
  inlay_import_job_note_site (self->job, node, (InlayImportSite){ self->location, self->file });
}

void
inlay_draft_begin (InlayDraft *self, const char *material)
{
  self->material = material;
  note_site (self, material);
  g_hash_table_remove_all (self->images);
}

static gboolean
is_default (const InlayInput *input, const InlayValue *value)
{
  gboolean same = value->kind == INLAY_VALUE_NUMBERS && !(input->flags & INLAY_INPUT_SLOT);

  if (value->kind == INLAY_VALUE_BOOLEAN)
    return value->boolean == (input->initial[0] != 0);
  if (input->type == INLAY_DATA_CHOICE && value->kind == INLAY_VALUE_STRING)
    return g_str_equal (value->text, input->choices[0]);
  for (guint i = 0; i < value->n_numbers; i++)
    same &= value->numbers[i] == input->initial[i];
  return same;
}

void
inlay_draft_set (InlayDraft *self, const char *node, const char *name, InlayValue value)
{
  const InlayNodeType *type =
      inlay_node_get_node_type (inlay_document_find_node (self->document, node));
  const InlayInput *input = &type->inputs[inlay_node_type_find_input (type, name)];
  const gboolean is_limited = input->limits.low != 0 || input->limits.high != 0;
  const double low = is_limited ? input->limits.low : -G_MAXFLOAT;
  const double high = is_limited ? input->limits.high : G_MAXFLOAT;
  const InlayValue given = value;

  for (guint i = 0; i < value.n_numbers; i++)
    value.numbers[i] = CLAMP (value.numbers[i], low, high);
  if (!inlay_value_equal (&given, &value))
    inlay_draft_report (self, INLAY_FINDING_NOT_IMPORTED,
                        _ ("The %s of “%s” is outside Inlay’s range, and is clamped to it."), name,
                        self->material);
  if (!is_default (input, &value))
    inlay_document_set_input (self->document, node, name, value);
}

InlayValue
inlay_draft_add (InlayDraft *self, const char *type, const char *role,
                 const InlayAssignment *inputs)
{
  g_autofree char *name = g_strjoin ("_", self->material, role, NULL);
  const InlayValue link = INLAY_ASSEMBLE (self->document, type, name, { 0 });

  note_site (self, link.text);
  for (const InlayAssignment *at = inputs; at->input != NULL; at++)
    inlay_draft_set (self, link.text, at->input, at->value);
  return link;
}

InlayValue
inlay_draft_scale (InlayDraft *self, const char *role, InlayValue value, InlayValue factor)
{
  g_autofree char *name = g_strconcat (role, "_scale", NULL);
  gboolean is_one = TRUE;

  if (value.kind == INLAY_VALUE_UNSET)
    return factor;
  for (guint i = 0; i < factor.n_numbers; i++)
    is_one &= factor.numbers[i] == 1;
  return is_one ? value : INLAY_DRAFT_ADD (self, "multiply", name, { "a", value }, { "b", factor });
}

InlayValue
inlay_draft_grey (double level)
{
  return inlay_value_numbers ((const double[]){ level, level, level }, 3);
}

static void
set_object (const InlayDraft *self, const char *key, const char *subkey, const char *text)
{
  g_autofree char *place = g_strjoin ("/", "objects/0", key, subkey, NULL);

  inlay_document_set_scene_value (self->document, place, inlay_value_string (text));
}

static void
dress_mesh (InlayDraft *self, const InlayMesh *mesh)
{
  gboolean is_dressed = FALSE;

  set_object (self, "mesh", NULL, self->path);
  for (guint i = 0; i < mesh->n_parts; i++) {
    const char *material = g_hash_table_lookup (self->bindings, mesh->parts[i].name);

    if (material != NULL)
      set_object (self, "materials", mesh->parts[i].name, material);
    is_dressed |= material != NULL;
  }
  if (is_dressed)
    return;

  /* Decals need something to go on. */
  inlay_draft_begin (self, inlay_draft_add_material (self, "material"));
  inlay_draft_set (
      self, self->material, "reflectance",
      INLAY_DRAFT_ADD (self, "pbr", "surface", { "color", inlay_draft_grey (INLAY_DRAFT_GREY) }));
  set_object (self, "material", NULL, self->material);
}

static gboolean
has_errors (const InlayDraft *self)
{
  return inlay_findings_count (self->findings, INLAY_SEVERITY_ERROR) > 0;
}

/* An earlier error may well be what stopped the mesh's reader, unless its own fault is found. */
static void
report_geometry (InlayDraft *self, const GError *error)
{
  if (self->locate_geometry_fault != NULL)
    self->location = self->locate_geometry_fault (self->path);
  if (!has_errors (self) || (self->locate_geometry_fault != NULL && self->location.line > 0))
    inlay_draft_report (self, INLAY_FINDING_MISSING_MESH, _ ("Cannot read the geometry: %s."),
                        error->message);
}

static void
add_scene (InlayDraft *self, gboolean has_geometry)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayMesh) mesh =
      has_geometry
          ? inlay_assets_get_mesh (self->assets, self->path, &INLAY_MESH_OPTIONS_DEFAULT, &error)
          : NULL;

  if (mesh != NULL) {
    dress_mesh (self, mesh);
  } else if (has_geometry) {
    report_geometry (self, error);
  } else if (self->first_material != NULL) {
    set_object (self, "mesh", NULL, "sphere");
    set_object (self, "material", NULL, self->first_material);
  } else if (!has_errors (self)) {
    inlay_draft_report (self, INLAY_FINDING_NOT_IMPORTED, "%s",
                        _ ("The file has no material or geometry to import."));
  }
}

static void
hand_over_file (gpointer path, gpointer is_from_root, gpointer data)
{
  const InlayImportJob *job = data;

  if (job->outputs != NULL)
    inlay_outputs_protect (job->outputs, path);
  if (job->files != NULL)
    g_hash_table_insert (job->files, g_strdup (path), is_from_root);
}

InlayDocument *
inlay_draft_finish (InlayDraft *self, gboolean has_geometry, GError **error)
{
  self->material = self->file = NULL;
  if (self->error == NULL && !inlay_draft_is_too_large (self))
    add_scene (self, has_geometry);
  g_hash_table_foreach (file_search_get_found (self->search), hand_over_file, (gpointer) self->job);
  inlay_findings_sort (self->findings);
  inlay_findings_add_copies (self->job->findings, self->findings);
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  /* The copy has nothing to undo. */
  return self->error != NULL || inlay_draft_is_too_large (self)
             ? NULL
             : inlay_document_copy (self->document);
}
