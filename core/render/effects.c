#include "core/render/effects.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/compile/optics.h"
#include "core/cpu/cpu-renderer.h"

#define N_PROBES 256

static gboolean
emits (const InlayProgram *program, const InlayMesh *mesh, const InlayMeshPart *part)
{
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, N_PROBES);
  g_autofree InlayProbeOutputs *probes = g_new (InlayProbeOutputs, N_PROBES);

  for (guint i = 0; i < N_PROBES; i++) {
    const double along = fmod (0.5 + i * (G_SQRT2 - 1), 1);
    const double place = (i + 0.5) / N_PROBES * part->n_triangles;
    const double root = sqrt (fmod (place, 1));

    points[i] =
        inlay_probe_point_on_mesh (mesh, part->first_triangle + (guint) place,
                                   (double[]){ 1 - root, root * (1 - along), root * along });
  }
  inlay_cpu_probe (program, inlay_cpu_get_isa (), points, N_PROBES, probes);
  for (guint i = 0; i < 3 * N_PROBES; i++)
    if (probes[i / 3].outputs[INLAY_SURFACE_EMISSION + i % 3] > 0)
      return TRUE;
  return FALSE;
}

static InlayEffects
find_effects (const InlayMaterial *material, const InlayMesh *mesh, const InlayMeshPart *part)
{
  const gboolean reflects = inlay_program_reflects (material->program);
  const gboolean refracts = inlay_program_refracts (material->program);
  const gboolean casts = (reflects && material->state.reflective_caustics) ||
                         (refracts && material->state.refractive_caustics);

  return INLAY_EFFECT_BOUNCED_LIGHT | (casts ? INLAY_EFFECT_CAUSTICS : 0) |
         (reflects ? INLAY_EFFECT_REFLECTIONS : 0) | (refracts ? INLAY_EFFECT_REFRACTION : 0) |
         (emits (material->program, mesh, part) ? INLAY_EFFECT_EMITTERS : 0);
}

InlayEffects
inlay_scene_find_reference_effects (const InlayScene *scene)
{
  g_autofree gboolean *seen = g_new0 (gboolean, scene->n_materials);
  InlayEffects effects = 0;
  guint n_parts = 0;

  for (guint i = 0; i < scene->n_objects; i++) {
    const InlayMesh *mesh = scene->objects[i].mesh;

    n_parts += mesh->n_parts;
    for (guint part = 0; part < mesh->n_parts; part++) {
      const guint material = scene->objects[i].materials[part];

      if (seen[material] || mesh->parts[part].n_triangles == 0)
        continue;
      seen[material] = TRUE;
      effects |= find_effects (&scene->materials[material], mesh, &mesh->parts[part]);
    }
  }
  return n_parts > 1 ? effects : effects & INLAY_EFFECT_CAUSTICS;
}

char *
inlay_effects_describe (InlayEffects effects)
{
  static const char *const names[] = { N_ ("caustics"), N_ ("light from emission"),
                                       N_ ("refraction"), N_ ("reflections of objects"),
                                       N_ ("bounced light") };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (effects & (1u << i))
      /* Translators: this goes between the items of a list. */
      g_string_append_printf (text, "%s%s", text->len > 0 ? _ (", ") : "", _ (names[i]));
  return g_string_free (text, FALSE);
}
