/* Decides what a file's materials are. */
#include <glib/gi18n-lib.h>

#include "core/format/materialx/evaluate.h"
#include "core/format/materialx/literals.h"
#include "core/format/materialx/materialx.h"

typedef struct {
  MxSketch *sketch;
  MxEvaluator *evaluator;
  /* Of MxNode. */
  GPtrArray *materials;
} Import;

/* What can be shown, from the best down. A file's materials are all that it has of the best. */
typedef enum {
  MATERIAL,
  SURFACE,
  PATTERN,
  NOTHING,
} Rank;

static Rank
rank_element (const xmlNode *element)
{
  const char *type = mx_attribute (element, "type");
  const gboolean is_output = mx_is (element, "output");

  if (mx_is_input (element) || mx_is (element, "nodedef") ||
      (mx_is (element->parent, "nodegraph") && !is_output))
    return NOTHING;
  if (g_strcmp0 (type, "material") == 0 || mx_is (element, "material"))
    return MATERIAL;
  if (g_strcmp0 (type, "surfaceshader") == 0)
    return SURFACE;
  return is_output && mx_type_get_width (type) > 0 ? PATTERN : NOTHING;
}

/* The top-level elements, with those of each graph that defines no node in that graph's place. */
static GPtrArray *
list_elements (const MxSource *source)
{
  const GPtrArray *top = mx_source_get_elements (source);
  GPtrArray *elements = g_ptr_array_new ();

  for (guint i = 0; i < top->len; i++) {
    xmlNode *element = top->pdata[i];

    if (!mx_is (element, "nodegraph")) {
      g_ptr_array_add (elements, element);
    } else if (mx_attribute (element, "nodedef") == NULL) {
      MX_FOR_CHILDREN (child, element)
        g_ptr_array_add (elements, child);
    }
  }
  return elements;
}

static void
add_material (Import *self, const xmlNode *element, Rank rank)
{
  /* Before 1.38, a material held a reference to its shader. */
  const xmlNode *shader =
      mx_is (element, "material") ? xmlFirstElementChild ((xmlNode *) element) : NULL;
  const MxValue *value = mx_evaluate (self->evaluator, shader != NULL ? shader : element);
  const gboolean is_graph =
      mx_is (element->parent, "nodegraph") && g_str_equal (mx_name (element), "out");

  self->sketch->element = element;
  self->sketch->stem = mx_name (is_graph ? element->parent : element);
  if (rank == PATTERN)
    value = mx_library_call (self->sketch, "_show", MX_FIELDS ({ NULL, value }));
  if (rank != MATERIAL || shader != NULL)
    value = mx_library_call (self->sketch, "surfacematerial", MX_FIELDS ({ NULL, value }));
  if (!mx_is_node (value, "material") || value->node->is_used)
    return;
  if (!mx_is (element, "output"))
    value->node->stem = self->sketch->stem;
  value->node->is_result = value->node->is_used = TRUE;
  g_ptr_array_add (self->materials, value->node);
}

static void
add_materials (Import *self, const GPtrArray *elements)
{
  Rank best = NOTHING;

  for (guint i = 0; i < elements->len; i++)
    best = MIN (best, rank_element (elements->pdata[i]));
  for (guint i = 0; i < elements->len; i++) {
    const xmlNode *element = elements->pdata[i];

    if (best != NOTHING && rank_element (element) == best)
      add_material (self, element, best);
    else if (mx_is (element, "look") || mx_is (element, "variantset"))
      mx_source_report (self->sketch->source, element, INLAY_FINDING_NOT_IMPORTED,
                        _ ("The %s “%s” is left out: only materials are imported."),
                        mx_category (element), mx_name (element));
  }
}

/* For validation, which also wants the faults of what no material uses. */
static void
visit_the_rest (Import *self, const GPtrArray *elements)
{
  for (guint i = 0; i < elements->len; i++) {
    const xmlNode *element = elements->pdata[i];
    const xmlNode *first = xmlFirstElementChild (elements->pdata[i]);

    if (mx_attribute (element, "type") != NULL && !mx_is (element, "nodedef") &&
        (mx_is (element, "output") || (first != NULL && mx_is_input (first))))
      mx_evaluate (self->evaluator, element);
  }
}

static void
note_sites (const InlayImportJob *job, const MxSketch *sketch)
{
  for (guint i = 0; i < sketch->nodes->len; i++) {
    const MxNode *node = sketch->nodes->pdata[i];

    if (node->name != NULL)
      inlay_import_job_note_site (
          job, node->name,
          (InlayImportSite){ inlay_xml_locate (node->element),
                             mx_source_get_included_file (sketch->source, node->element) });
  }
}

InlayDocument *
inlay_materialx_import (const InlayImportJob *job, GError **error)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (MxSource) source = mx_source_load (job->path, findings, error);
  g_autoptr (InlayDocument) document = NULL;

  if (source != NULL) {
    g_autoptr (GPtrArray) elements = list_elements (source);
    g_autoptr (GPtrArray) materials = g_ptr_array_new ();
    g_auto (MxSketch) sketch = { 0 };

    mx_sketch_init (&sketch, job->registry, source);

    g_autoptr (MxEvaluator) evaluator = mx_evaluator_new (&sketch);
    Import self = { &sketch, evaluator, materials };

    add_materials (&self, elements);
    if (job->outputs == NULL)
      visit_the_rest (&self, elements);
    /* What was cut short by its size is not worth the time to build and check. */
    if (!mx_sketch_is_full (&sketch) || inlay_findings_count (findings, INLAY_SEVERITY_ERROR) == 0)
      document = mx_sketch_to_document (&sketch, materials);
    note_sites (job, &sketch);
    if (materials->len == 0 && inlay_findings_count (findings, INLAY_SEVERITY_ERROR) == 0)
      inlay_findings_add (findings, INLAY_FINDING_NOT_IMPORTED, (InlaySite){ 0 }, "%s",
                          _ ("The file has no material, surface or output to import."));
  }
  inlay_findings_sort (findings);
  inlay_findings_add_copies (job->findings, findings);
  return g_steal_pointer (&document);
}
