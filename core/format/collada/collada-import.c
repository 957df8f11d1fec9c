/* Decides what a file's materials are. */
#include "core/format/collada/collada-import.h"

#include <glib/gi18n-lib.h>

#include "core/format/collada/geometry-faults.h"
#include "core/format/collada/import-effect.h"
#include "core/format/xml.h"

/* The file, or another that it takes effects from. */
typedef struct {
  InlayXml *xml;
  /* Interned; NULL for the file itself. */
  const char *path;
  ColladaLibrary library;
} Source;

/* A material to be built. */
typedef struct {
  const char *name;
  const Source *source;
  xmlNode *effect;
  /* Set if it changes the effect's parameters. */
  xmlNode *instance;
} Plan;

typedef struct {
  InlayDraft *draft;
  Source *main;
  /* From a path to its Source, or to NULL if it is broken. */
  GHashTable *others;
  GArray *plans;
  /* From an <effect> to the name of its material. */
  GHashTable *names;
} Import;

static Source *
source_load (const char *path, GPtrArray *findings, GError **error)
{
  g_autoptr (InlayXml) xml = inlay_xml_load (path, findings, error);
  xmlNode *root = xml != NULL ? inlay_xml_get_root (xml) : NULL;
  Source *self;

  if (root == NULL)
    return NULL;
  if (!g_str_equal (root->name, "COLLADA")) {
    inlay_findings_add (findings, INLAY_FINDING_NOT_A_DOCUMENT,
                        (InlaySite){ .location = inlay_xml_locate (root) },
                        _ ("This is not a COLLADA file: it starts with <%s>."), root->name);
    return NULL;
  }
  self = g_new0 (Source, 1);
  self->xml = g_steal_pointer (&xml);
  collada_library_init (&self->library, root);
  return self;
}

static void
source_free (gpointer data)
{
  Source *self = data;

  if (self == NULL)
    return;
  collada_library_clear (&self->library);
  inlay_xml_free (self->xml);
  g_free (self);
}

static const Source *
find_source (const Import *self, const char *reference)
{
  g_autofree char *found = file_search_find (self->draft->search, reference);
  const char *path = g_intern_string (found);
  GPtrArray *findings = self->draft->findings;
  const guint first = findings->len;

  if (path == NULL || g_str_equal (path, self->draft->path))
    return path != NULL ? self->main : NULL;
  if (!g_hash_table_contains (self->others, path)) {
    Source *source = source_load (path, findings, NULL);

    inlay_findings_attribute (findings, first, path, NULL);
    g_hash_table_insert (self->others, (gpointer) path, source);
    if (source != NULL)
      source->path = path;
  }
  return g_hash_table_lookup (self->others, path);
}

static const char *
add_plan (const Import *self, const char *name, Plan plan)
{
  plan.name = inlay_draft_add_material (self->draft, name);
  g_array_append_val (self->plans, plan);
  if (plan.instance == NULL)
    g_hash_table_insert (self->names, plan.effect, (gpointer) plan.name);
  return plan.name;
}

/* An id may hold a "#" too, so the first one ends the file's name. */
static Plan
follow_link (const Import *self, const char *url)
{
  const char *mark = strchr (url, '#');
  g_autofree char *file = g_strndup (url, mark != NULL ? mark - url : 0);
  const char *id = mark != NULL ? mark + 1 : url;
  g_autofree char *unescaped = g_uri_unescape_string (id, NULL);
  Plan plan = { .source = *file != '\0' ? find_source (self, file) : self->main };

  if (plan.source != NULL)
    plan.effect = g_hash_table_lookup (plan.source->library.effects, id)
                      ?: g_hash_table_lookup (plan.source->library.effects, unescaped ?: id);
  return plan;
}

static void
plan_material (const Import *self, xmlNode *material, const char *part)
{
  xmlNode *instance = xml_find (material, "instance_effect");
  Plan plan = follow_link (self, xml_get_attribute (instance, "url"));
  const char *name = g_hash_table_lookup (self->names, plan.effect);

  if (plan.effect == NULL) {
    self->draft->location = inlay_xml_locate (instance ?: material);
    inlay_draft_report (self->draft, INLAY_FINDING_NOT_IMPORTED,
                        _ ("Cannot find the effect “%s”, so “%s” is plain grey."),
                        xml_get_attribute (instance, "url"), part);
    return;
  }
  if (xml_find (instance, "setparam") != NULL) {
    plan.instance = instance;
    name = add_plan (self, xml_get_attribute (material, "id"), plan);
  } else if (name == NULL) {
    name = add_plan (self, xml_get_attribute (plan.effect, "id"), plan);
  }
  inlay_draft_bind (self->draft, part, name);
}

static void
build (InlayDraft *draft, const Plan *plan)
{
  g_auto (ColladaEffect) effect;

  /* Its images' paths start from its own folder. */
  if (plan->source->path != NULL && plan->source->path != draft->file)
    file_search_prefer_folder_of (draft->search, plan->source->path);
  draft->file = plan->source->path;
  collada_effect_init (&effect, &plan->source->library, plan->effect, plan->instance);
  draft->location = inlay_xml_locate (plan->effect);
  inlay_draft_begin (draft, plan->name);
  inlay_collada_import_effect (draft, &effect);
}

static void
note_the_rest (InlayDraft *draft, xmlNode *root)
{
  static const char *const kinds[] = { "animation", "controller", "camera", "light" };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    xmlNode *element = xml_find (root, kinds[i]);

    draft->location = inlay_xml_locate (element);
    if (element != NULL)
      inlay_draft_note (draft, _ ("Cameras, lights, skinning and animation are left out."));
  }
}

/* Looking for them also makes them part of a pack. */
static void
check_unused_images (InlayDraft *draft, xmlNode *root)
{
  g_autoptr (GPtrArray) sources = xml_find_all (xml_find (root, "library_images"), "init_from");

  draft->material = draft->file = NULL;
  for (guint i = 0; i < sources->len; i++) {
    xmlNode *source = sources->pdata[i];
    const char *reference = xml_get_text (xml_find (source, "ref") ?: source);
    g_autofree char *path = NULL;

    draft->location = inlay_xml_locate (source);
    if (!inlay_draft_recall_image (draft, source->parent, &INLAY_MAP_INIT) &&
        !file_search_locate (draft->search, reference, &path) && path != NULL)
      inlay_draft_report (draft, INLAY_FINDING_MISSING_OPTIONAL_IMAGE,
                          _ ("Cannot find the image “%s”, which no imported material uses."),
                          reference);
  }
}

static void
import (InlayDraft *draft, Source *source, xmlNode *root)
{
  g_autoptr (GHashTable) others = g_hash_table_new_full (NULL, NULL, NULL, source_free);
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) plans = g_array_new (FALSE, FALSE, sizeof (Plan));
  g_autoptr (GPtrArray) effects = xml_find_all (root, "effect");
  g_autoptr (GPtrArray) materials = xml_find_all (root, "material");
  g_autoptr (PartNames) parts = part_names_new ();
  const Import self = { draft, source, others, plans, names };

  note_the_rest (draft, root);
  for (guint i = 0; i < effects->len; i++)
    add_plan (&self, xml_get_attribute (effects->pdata[i], "id"),
              (Plan){ .source = source, .effect = effects->pdata[i] });
  for (guint i = 0; i < materials->len; i++)
    plan_material (&self, materials->pdata[i], collada_name_part (parts, materials->pdata[i]));
  for (guint i = 0; i < plans->len && !inlay_draft_is_too_large (draft); i++)
    build (draft, &g_array_index (plans, Plan, i));
  check_unused_images (draft, root);
}

/* It reads the file again, so that a sound one is not held in memory beside its mesh. */
static InlayLocation
locate_geometry_fault (const char *path)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayXml) xml = inlay_xml_load (path, findings, NULL);
  xmlNode *geometries =
      xml_find (xml != NULL ? inlay_xml_get_root (xml) : NULL, "library_geometries");

  return inlay_xml_locate (geometries != NULL ? inlay_collada_find_geometry_fault (geometries)
                                              : NULL);
}

InlayDocument *
inlay_collada_import (const InlayImportJob *job, GError **error)
{
  Source *source = source_load (job->path, job->findings, error);
  xmlNode *geometries;

  if (source == NULL)
    return NULL;

  g_auto (InlayDraft) draft;

  inlay_draft_init (&draft, job);
  import (&draft, source, inlay_xml_get_root (source->xml));
  geometries = xml_find (inlay_xml_get_root (source->xml), "library_geometries");
  draft.locate_geometry_fault = locate_geometry_fault;

  const gboolean has_geometry = xml_find (geometries, "p") != NULL;

  source_free (source);
  return inlay_draft_finish (&draft, has_geometry, error);
}
