/* What the files of the GLSL exporter share. */
#pragma once

#include "core/format/interchange.h"
#include "core/output/json-build.h"
#include "core/scene/draws.h"

G_BEGIN_DECLS

typedef struct {
  const InlayExportJob *job;
  /* The job's, or a copy in which the first object wears the material. */
  const InlayDocument *document;
  const InlayNode *material;
  /* The draft that the preview shows, its first object with the material, and the material's index.
   */
  InlayScene *scene;
  const InlayObject *object;
  guint worn;
  /* Of InlayPass. */
  GArray *passes;
  /* For each of the document's parameters, the name of its uniform, or NULL. Parameter i is three
   * program inputs, from INLAY_N_POINT_INPUTS + 3 i on. */
  GPtrArray *uniforms;
  /* See InlayGlSpelling. */
  GPtrArray *headings;
  /* Which attributes some pass needs, beside position, normal and uv. */
  gboolean rests;
  gboolean follows_mesh;
  gboolean surveyed;
  /* The description. */
  json_object *root;
} InlayGlslExport;

/* What one pass's shader is made of. */
typedef struct {
  const InlayPass *pass;
  gboolean sorted;
  /* Whether what it lets through may have a colour, which takes a second draw. */
  gboolean tints;
  gboolean has_table;
  gboolean has_images;
  gboolean has_float_images;
} InlayGlslStage;

/* For each image in the table: a row for its size, then one for each level. */
#define INLAY_GLSL_DIRECTORY_ROWS (INLAY_TEXTURE_MAX_LEVELS + 1)

/* Stages one of the other files, and names it in @entry at @key. */
gboolean inlay_glsl_add_file (InlayGlslExport *self, json_object *entry, const char *key,
                              const char *name, const char *extension, gconstpointer data,
                              gsize size, GError **error);
/* Describes a uniform in @owner's list. With a @count of 0 it has no value. */
json_object *inlay_glsl_add_uniform (json_object *owner, const char *name, const char *type,
                                     const float *value, guint count);

/* compiling.c: fills in the passes, their headings and the uniforms. */
gboolean inlay_glsl_compile (InlayGlslExport *self, InlayMesh *mesh, GError **error);

/* atlas.c */
gboolean inlay_glsl_write_environment (InlayGlslExport *self, GError **error);
/* Describes them in @entry, and notes in @stage which there are. Their names end in @suffix. */
gboolean inlay_glsl_write_textures (InlayGlslExport *self, InlayGlslStage *stage,
                                    const char *suffix, json_object *entry, GError **error);

/* mesh-file.c */
gboolean inlay_glsl_write_mesh (InlayGlslExport *self, GError **error);

/* draw-states.c: describes a pass's draws in @entry, and notes in @stage how it is drawn. */
void inlay_glsl_describe_draws (InlayGlslExport *self, InlayGlslStage *stage, json_object *entry);

/* stages.c. Neither source has its #version line. */
char *inlay_glsl_get_vertex_source (const InlayGlslExport *self);
char *inlay_glsl_get_fragment_source (const InlayGlslExport *self, const InlayGlslStage *stage);
#define INLAY_GLSL_COMMENT_CHARACTERS " -.,:'"
/* The start of @text as ASCII, with "_" for each run of what is no letter, digit or one of @kept.
 */
char *inlay_glsl_clean_text (const char *text, const char *kept);

G_END_DECLS
