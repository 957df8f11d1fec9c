#include "ui/canvas/gallery.h"

#include <math.h>

#include "core/graph/group-commands.h"
#include "core/graph/inside.h"
#include "ui/canvas/thumbnail.h"
#include "ui/common/background.h"

/* An edit waits this long, so that a drag leaves most of the time to the preview. */
#define PAUSE_MS 120
#define NODES_PER_JOB 8
/* Past this many, those that are out of view are dropped. */
#define MOST_KEPT 600

typedef struct {
  const char *node;
  CanvasSubject *subject;
  GdkTexture *texture;
  /* The gallery's count of doubts when it was made, and of frames when it was last asked for. */
  guint revision;
  guint frame;
} Picture;

typedef struct {
  /* NULL once the gallery is gone. */
  CanvasGallery *gallery;
  InlayDocument *copy;
  /* Both are NULL unless the graph is reached through instances. */
  InlayDocument *whole;
  GStrv instances;
  InlayAssets *assets;
  float scale;
  guint revision;
  guint n_tasks;
  struct {
    const char *node;
    /* The old one on the way in, and the new one on the way out. */
    CanvasSubject *subject;
    /* NULL if the old picture holds, or there is no subject. */
    GBytes *pixels;
  } tasks[NODES_PER_JOB];
} Job;

struct CanvasGallery {
  GtkWidget *widget;
  InlayDocument *document;
  GStrv instances;
  InlayAssets *assets;
  float scale;
  /* From an interned name to its Picture. */
  GHashTable *pictures;
  /* The names that this frame asked for, and that are out of date. */
  GPtrArray *wanted;
  guint revision;
  guint frame;
  guint started_revision;
  guint source;
  Job *job;
};

static void
picture_free (gpointer data)
{
  Picture *picture = data;

  g_clear_pointer (&picture->subject, canvas_subject_free);
  g_clear_object (&picture->texture);
  g_free (picture);
}

CanvasGallery *
canvas_gallery_new (GtkWidget *widget, InlayDocument *document, const char *const *instances,
                    InlayAssets *assets)
{
  CanvasGallery *self = g_new0 (CanvasGallery, 1);

  self->widget = widget;
  self->document = g_object_ref (document);
  self->instances = g_strdupv ((GStrv) instances);
  self->assets = inlay_assets_ref (assets);
  self->pictures = g_hash_table_new_full (NULL, NULL, NULL, picture_free);
  self->wanted = g_ptr_array_new ();
  self->scale = 1;
  self->revision = 1;
  return self;
}

void
canvas_gallery_free (CanvasGallery *self)
{
  if (self->job)
    self->job->gallery = NULL;
  g_clear_handle_id (&self->source, g_source_remove);
  g_ptr_array_unref (self->wanted);
  g_hash_table_unref (self->pictures);
  inlay_assets_unref (self->assets);
  g_object_unref (self->document);
  g_strfreev (self->instances);
  g_free (self);
}

void
canvas_gallery_doubt (CanvasGallery *self)
{
  self->revision++;
}

void
canvas_gallery_set_scale (CanvasGallery *self, double scale)
{
  /* In steps, so that an edit which swells the object a little does not redraw them all. */
  const float step = scale > 0 ? exp2f (roundf (log2f (scale))) : 1;

  if (step == self->scale)
    return;
  self->scale = step;
  canvas_gallery_doubt (self);
  gtk_widget_queue_draw (self->widget);
}

/* Ungroups each instance in turn. Returns the names that the last one's nodes have taken, or NULL.
 */
static GHashTable *
open_instances (InlayDocument *whole, GStrv instances)
{
  GHashTable *names = NULL;

  for (guint i = 0; instances[i] && (i == 0 || names); i++) {
    g_autoptr (GHashTable) outer = g_steal_pointer (&names);
    const char *name =
        outer ? g_hash_table_lookup (outer, g_intern_string (instances[i])) : instances[i];

    if (inlay_document_find_node (whole, name))
      names = inlay_document_ungroup (whole, name, NULL);
  }
  return names;
}

static void
work (gpointer data)
{
  Job *job = data;
  g_autoptr (GHashTable) names = job->whole ? open_instances (job->whole, job->instances) : NULL;
  const InlayDocument *document = names ? job->whole : job->copy;

  for (guint i = 0; i < job->n_tasks; i++) {
    const InlayNode *node = inlay_document_find_node (
        document, names ? g_hash_table_lookup (names, job->tasks[i].node) : job->tasks[i].node);
    CanvasSubject *subject = node && inlay_node_get_node_type (node)
                                 ? canvas_subject_new (document, node, job->assets, job->scale)
                                 : NULL;

    if (subject && !canvas_subject_equal (subject, job->tasks[i].subject))
      job->tasks[i].pixels = canvas_subject_render (subject);
    g_clear_pointer (&job->tasks[i].subject, canvas_subject_free);
    job->tasks[i].subject = subject;
  }
}

static void schedule (CanvasGallery *self);

static void
take_results (CanvasGallery *self, Job *job)
{
  for (guint i = 0; i < job->n_tasks; i++) {
    Picture *picture = g_hash_table_lookup (self->pictures, job->tasks[i].node);
    GBytes *pixels = job->tasks[i].pixels;

    picture->revision = job->revision;
    picture->subject = g_steal_pointer (&job->tasks[i].subject);
    if (pixels || (!picture->subject && picture->texture)) {
      g_clear_object (&picture->texture);
      gtk_widget_queue_draw (self->widget);
    }
    if (pixels)
      picture->texture =
          gdk_memory_texture_new (CANVAS_THUMBNAIL_SIZE, CANVAS_THUMBNAIL_SIZE, GDK_MEMORY_R8G8B8A8,
                                  pixels, (gsize) 4 * CANVAS_THUMBNAIL_SIZE);
  }
  self->job = NULL;
  schedule (self);
}

static void
finish (gpointer data)
{
  Job *job = data;

  if (job->gallery)
    take_results (job->gallery, job);
  for (guint i = 0; i < job->n_tasks; i++) {
    g_clear_pointer (&job->tasks[i].subject, canvas_subject_free);
    g_clear_pointer (&job->tasks[i].pixels, g_bytes_unref);
  }
  inlay_assets_unref (job->assets);
  g_object_unref (job->copy);
  g_clear_object (&job->whole);
  g_strfreev (job->instances);
  g_free (job);
}

static gboolean
is_out_of_view (gpointer name, gpointer picture, gpointer gallery)
{
  return ((const Picture *) picture)->frame != ((const CanvasGallery *) gallery)->frame;
}

/* The most recent first, so that the oldest are taken from the end and none waits for ever. */
static int
compare_ages (gconstpointer a, gconstpointer b, gpointer pictures)
{
  const Picture *first = g_hash_table_lookup (pictures, *(const char *const *) a);
  const Picture *second = g_hash_table_lookup (pictures, *(const char *const *) b);

  return (first->revision < second->revision) - (first->revision > second->revision);
}

static gboolean
start_cb (gpointer data)
{
  CanvasGallery *self = data;
  Job job = { self, .scale = self->scale, .revision = self->revision };

  self->source = 0;
  self->started_revision = self->revision;
  if (g_hash_table_size (self->pictures) > MOST_KEPT)
    g_hash_table_foreach_remove (self->pictures, is_out_of_view, self);

  g_ptr_array_sort_with_data (self->wanted, compare_ages, self->pictures);
  while (self->wanted->len > 0 && job.n_tasks < NODES_PER_JOB) {
    Picture *picture = g_hash_table_lookup (
        self->pictures, g_ptr_array_steal_index (self->wanted, self->wanted->len - 1));

    if (picture->revision != self->revision) {
      job.tasks[job.n_tasks].node = picture->node;
      job.tasks[job.n_tasks++].subject = g_steal_pointer (&picture->subject);
    }
  }
  if (job.n_tasks > 0) {
    job.copy = inlay_document_copy (self->document);
    job.instances = g_strdupv (self->instances);
    job.whole =
        self->instances ? inlay_document_copy (inlay_document_get_whole (self->document)) : NULL;
    job.assets = inlay_assets_ref (self->assets);
    self->job = g_memdup2 (&job, sizeof job);
    inlay_run_in_background (work, finish, self->job);
  }
  return G_SOURCE_REMOVE;
}

static void
schedule (CanvasGallery *self)
{
  if (self->wanted->len > 0 && !self->job && !self->source)
    self->source =
        g_timeout_add_full (G_PRIORITY_LOW, self->started_revision != self->revision ? PAUSE_MS : 0,
                            start_cb, self, NULL);
}

void
canvas_gallery_begin_frame (CanvasGallery *self)
{
  self->frame++;
  g_ptr_array_set_size (self->wanted, 0);
}

GdkTexture *
canvas_gallery_ask (CanvasGallery *self, const char *node)
{
  Picture *picture = g_hash_table_lookup (self->pictures, node);

  if (!picture) {
    picture = g_new0 (Picture, 1);
    picture->node = node;
    g_hash_table_insert (self->pictures, (gpointer) node, picture);
  }
  if (picture->revision != self->revision && picture->frame != self->frame) {
    g_ptr_array_add (self->wanted, (gpointer) node);
    schedule (self);
  }
  picture->frame = self->frame;
  return picture->texture;
}

gboolean
canvas_gallery_is_settled (const CanvasGallery *self)
{
  return !self->job && !self->source;
}
