#include "ui/placing/artwork.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/assets/surface/surface.h"
#include "core/graph/assembly.h"
#include "core/graph/commands.h"
#include "core/scene/placement.h"
#include "ui/common/file-kind.h"
#include "ui/placing/looks.h"
#include "ui/placing/names.h"
#include "ui/placing/projection.h"
#include "ui/placing/stack.h"
#include "ui/session/edits.h"

/* Of printed paper or vinyl. */
#define ROUGHNESS 0.45
#define COLUMN_WIDTH 300
/* Its feeders go above the base, and it stands midway beside them. */
#define RISE 400
#define INK "#1c1c1c"

typedef struct {
  InlayDocument *document;
  const InlayScene *scene;
  InlayAssets *assets;
  const InlayArtwork *artwork;
  const InlayObject *object;
  char *stem;
  /* The inputs that the decals share. */
  InlayValue selector;
  InlayValue color;
  InlayValue space;
  InlayValue finish;
} Job;

static const char *
add_node (const Job *job, const char *type, const char *suffix)
{
  g_autofree char *name = g_strconcat (job->stem, suffix, NULL);

  return INLAY_ASSEMBLE (job->document, type, name, { 0 }).text;
}

static InlayValue
add_space (const Job *job)
{
  const InlayArtwork *artwork = job->artwork;
  const char *space = add_node (job, "planar_space", "_place");
  const InlayVec up = inlay_object_carry (job->object->to_object, inlay_vec_load (artwork->up), 0);
  const InlayFrame frame =
      inlay_frame_facing (inlay_surface_point_get_facing (&artwork->point), up);
  const double width = artwork->size * MIN (artwork->aspect, 1);
  const double size[2] = {
    (inlay_object_is_mirrored (job->object) ? -width : width) /
        inlay_object_get_stretch (job->object, frame.right),
    width / artwork->aspect / inlay_object_get_stretch (job->object, frame.up),
  };
  vec3 facing;

  inlay_vec_store (frame.normal, facing);
  inlay_put_on_surface (job->document, space, artwork->point.position, facing,
                        artwork->point.object_size);
  inlay_set_tidy_numbers (job->document, space, "up", inlay_vec_unit (up).at, 3);
  inlay_set_tidy_numbers (job->document, space, "size", size, 2);
  inlay_document_set_input (job->document, space, "first_surface", inlay_value_boolean (TRUE));
  return inlay_value_link (space, NULL);
}

static void
add_image (Job *job, InlayValue file)
{
  const char *image = add_node (
      job, inlay_file_kind_matches (INLAY_FILE_KIND_DRAWING, job->artwork->path) ? "svg" : "image",
      "_art");

  inlay_document_set_input (job->document, image, "file", file);
  inlay_document_set_input (job->document, image, "wrap", inlay_value_string ("clamp"));
  job->selector = inlay_value_link (image, "alpha");
  job->color = inlay_value_link (image, "color");
}

static gboolean
has_several_materials (const InlayObject *object)
{
  for (guint i = 1; i < object->mesh->n_parts; i++)
    if (object->materials[i] != object->materials[0])
      return TRUE;
  return FALSE;
}

static void
add_text (Job *job)
{
  const char *text = add_node (job, "text", "_text");

  inlay_document_set_input (job->document, text, "text", inlay_value_string (job->artwork->text));
  inlay_document_set_input (job->document, text, "fit", inlay_value_string ("fill"));
  job->selector = inlay_value_link (text, NULL);
  job->color = inlay_value_string (INK);
  /* With a colour each, recolouring one twin would part it from the others. */
  if (has_several_materials (job->object)) {
    const char *ink = add_node (job, "value", "_ink");

    inlay_document_set_input (job->document, ink, "value", job->color);
    job->color = inlay_value_link (ink, NULL);
  }
}

static InlayValue
add_finish (const Job *job)
{
  const char *finish = add_node (job, "pbr", "_finish");

  inlay_document_set_input (job->document, finish, "roughness", inlay_value_number (ROUGHNESS));
  return inlay_value_link (finish, NULL);
}

/* In the graph, the decal takes the material's place. Its feeders are then placed by themselves. */
static void
make_room (InlayDocument *document, const char *decal, const char *material)
{
  double x, y;

  if (inlay_node_get_position (inlay_document_find_node (document, material), &x, &y)) {
    inlay_document_move_node (document, decal, x, y - RISE);
    inlay_document_move_node (document, material, x + COLUMN_WIDTH, y - RISE);
  }
}

/* Over whatever @holder was linked to. */
static const char *
add_decal (const Job *job, InlayInputRef holder)
{
  InlayDocument *document = job->document;
  const char *decal = add_node (job, "decal", "");
  const struct {
    const char *name;
    InlayValue value;
  } inputs[] = {
    { "selector", job->selector },
    { "decal_texture_space", job->space },
    { "decal_color", job->color },
    { "decal_reflectance", job->finish },
    { "decal_transparency", inlay_value_number (1) },
    { "color_mode", inlay_value_string ("over") },
    { "base_reflectance",
      *inlay_node_get_input (inlay_document_find_node (document, holder.node), holder.input) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    inlay_document_set_input (document, decal, inputs[i].name, inputs[i].value);
  inlay_document_set_input (document, holder.node, holder.input, inlay_value_link (decal, NULL));
  return decal;
}

/* @names has the node of each of the scene's materials that has the artwork so far. */
static const char *
cover_part (const Job *job, guint part, const char **names, GError **error)
{
  const guint index = job->object->materials[part];
  const char *material = job->scene->materials[index].name;

  if (material == NULL)
    material = inlay_add_look (job->document, job->assets, &job->object->mesh->parts[part], error);
  names[index] = material;
  if (material == NULL)
    return NULL;

  const char *decal = add_decal (job, (InlayInputRef){ material, "reflectance" });

  make_room (job->document, decal, material);
  return decal;
}

static const char *
cover_object (const Job *job, GError **error)
{
  const InlayObject *object = job->object;
  g_autofree const char **names = g_new0 (const char *, job->scene->n_materials);
  /* The one under the pointer comes first, and so has the plain name. */
  const char *decal = cover_part (job, job->artwork->point.part, names, error);

  for (guint i = 0; decal != NULL && i < object->mesh->n_parts; i++)
    if (names[object->materials[i]] == NULL && cover_part (job, i, names, error) == NULL)
      return NULL;

  for (guint i = 0; decal != NULL && i < object->mesh->n_parts; i++)
    if (names[object->materials[i]] != NULL &&
        job->scene->materials[object->materials[i]].name == NULL)
      inlay_bind_part (job->document, job->artwork->point.object, object->mesh->parts[i].name,
                       names[object->materials[i]]);
  return decal;
}

static gboolean
wears_looks (const Job *job)
{
  for (guint i = 0; i < job->object->mesh->n_parts; i++)
    if (job->scene->materials[job->object->materials[i]].name == NULL)
      return TRUE;
  return FALSE;
}

/* Why the scene's objects and materials cannot be matched with the document's; or NULL. */
static const char *
explain_mismatch (const Job *job)
{
  const GArray *listed = inlay_document_get_scene (job->document)->objects;

  for (guint i = 0; i < job->object->mesh->n_parts; i++) {
    const char *name = job->scene->materials[job->object->materials[i]].name;

    if (name != NULL && !inlay_node_is_material (inlay_document_find_node (job->document, name)))
      return _ ("The preview is out of date. Try again when it has caught up.");
  }
  if (wears_looks (job) && listed != NULL && listed->len != job->scene->n_objects)
    return _ ("One of the scene’s objects cannot be drawn. Mend or remove it first.");
  return NULL;
}

static char *
make_stem (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  char *dot = strrchr (name, '.');

  if (dot != NULL)
    *dot = '\0';
  return inlay_make_name (name, "decal");
}

const char *
inlay_add_artwork (InlayDocument *document, const InlayScene *scene, InlayAssets *assets,
                   const InlayArtwork *artwork, GError **error)
{
  g_autofree char *stem =
      artwork->path != NULL ? make_stem (artwork->path) : g_strdup ("lettering");
  Job job = {
    document, scene, assets, artwork, &scene->objects[artwork->point.object], .stem = stem
  };
  const char *mismatch = explain_mismatch (&job);
  InlayValue file = { 0 };

  if (mismatch != NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, mismatch);
    return NULL;
  }
  if (artwork->path != NULL && !inlay_path_to_value (document, artwork->path, &file, error))
    return NULL;

  inlay_document_begin_group (document);
  if (wears_looks (&job)) {
    inlay_pin_materials (document);
    inlay_remove_starting_nodes (document);
  }
  if (artwork->path != NULL)
    add_image (&job, file);
  else
    add_text (&job);
  job.space = add_space (&job);
  job.finish = add_finish (&job);

  const char *decal = cover_object (&job, error);

  inlay_document_end_group (document);
  if (decal == NULL)
    inlay_document_undo (document);
  return decal;
}

const char *
inlay_add_artwork_inside (InlayDocument *document, const char *outer, const char *path,
                          GError **error)
{
  g_autofree char *stem = make_stem (path);
  g_autoptr (GArray) rows = inlay_stack_list (document);
  g_autoptr (GPtrArray) twins = inlay_stack_list_twins (document, rows, outer);
  Job job = { document, .artwork = &(InlayArtwork){ .path = path }, .stem = stem };
  InlayValue file;

  if (!inlay_path_to_value (document, path, &file, error))
    return NULL;
  inlay_document_begin_group (document);
  add_image (&job, file);
  job.finish = add_finish (&job);

  const char *decal = add_decal (&job, (InlayInputRef){ outer, "decal_reflectance" });

  /* What is under it goes on reading the outer decal's space. */
  inlay_document_set_input (document, decal, "keep_base_texture_space",
                            inlay_value_boolean (FALSE));
  for (guint i = 1; i < twins->len; i++)
    inlay_document_set_input (document, twins->pdata[i], "decal_reflectance",
                              inlay_value_link (decal, NULL));
  inlay_document_end_group (document);
  return decal;
}
