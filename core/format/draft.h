/* The document that an import of a mesh file builds: what COLLADA, glTF and OBJ have in common. */
#pragma once

#include "core/assets/mesh/source/file-search.h"
#include "core/format/interchange.h"
#include "core/graph/assembly.h"

#define INLAY_NO_VALUE ((InlayValue){ .kind = INLAY_VALUE_UNSET })
/* For a surface whose file gives it no colour. */
#define INLAY_DRAFT_GREY 0.5
#define INLAY_DRAFT_MAX_MATERIALS 20000

typedef struct {
  const InlayImportJob *job;
  /* The job's, made absolute. */
  char *path;
  InlayDocument *document;
  InlayAssets *assets;
  FileSearch *search;
  /* The material that is being built, after which new nodes are named. */
  const char *material;
  /* Findings go here: in the job's file, or in @file if that is set. */
  InlayLocation location;
  const char *file;
  GPtrArray *findings;
  /* Why an image could not be written. */
  GError *error;
  /* If set, it is asked where the fault lies when the geometry cannot be read. */
  InlayLocation (*locate_geometry_fault) (const char *path);

  /* The rest is private. */
  const char *first_material;
  guint n_materials;
  /* From the name of a part of the mesh to that of its material. */
  GHashTable *bindings;
  /* The material's image nodes, by all that tells them apart. */
  GHashTable *images;
  /* From a key to an InlayMap. */
  GHashTable *known_images;
  /* What inlay_draft_note() has said. */
  GHashTable *notes;
} InlayDraft;

void inlay_draft_init (InlayDraft *self, const InlayImportJob *job);
void inlay_draft_clear (InlayDraft *self);

/* If @has_geometry, the file becomes the scene; by default, a fault in it is reported at the
 * draft's location. Returns what an InlayFormat's import should. */
InlayDocument *inlay_draft_finish (InlayDraft *self, gboolean has_geometry, GError **error);

void inlay_draft_report (InlayDraft *self, InlayFindingKind kind, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* For a choice that the user may like to know of. It is said once for a file. */
void inlay_draft_note (InlayDraft *self, const char *message);
void inlay_draft_note_as (InlayDraft *self, InlayFindingKind kind, const char *message);
void inlay_draft_note_ambient (InlayDraft *self);

/* Adds an empty material and returns its name. Add them all before any other node, so that they get
 * the names that they ask for. */
const char *inlay_draft_add_material (InlayDraft *self, const char *name);
/* Whether too many have been asked for. Then none is worth building: there will be no document. */
gboolean inlay_draft_is_too_large (const InlayDraft *self);
void inlay_draft_bind (InlayDraft *self, const char *part, const char *material);
/* Starts on a material's graph. */
void inlay_draft_begin (InlayDraft *self, const char *material);

/* Adds a node called after the material and @role, and returns a link to it. */
InlayValue inlay_draft_add (InlayDraft *self, const char *type, const char *role,
                            const InlayAssignment *inputs);
#define INLAY_DRAFT_ADD(self, type, role, ...)                                                     \
  inlay_draft_add (self, type, role, (const InlayAssignment[]){ __VA_ARGS__, { 0 } })
/* Sets the input called @name, unless to its default. Numbers are kept within its limits, with a
 * finding. */
void inlay_draft_set (InlayDraft *self, const char *node, const char *name, InlayValue value);
/* @factor is numbers. @value is a link, or unset for 1. */
InlayValue inlay_draft_scale (InlayDraft *self, const char *role, InlayValue value,
                              InlayValue factor);
InlayValue inlay_draft_grey (double level);

/* Each can be made of a later one. */
typedef enum {
  INLAY_MAP_REPEAT,
  INLAY_MAP_CLAMP,
  INLAY_MAP_MIRROR,
} InlayMapWrap;

/* An image, and how it lies on the surface. */
typedef struct {
  /* Interned and absolute. NULL for no image. */
  const char *path;
  gboolean is_missing;
  /* What stands in for it then. */
  InlayValue fallback;
  /* Whether its alpha is the surface's too, so that the colour of clear texels is never seen. */
  gboolean keeps_alpha;
  InlayMapWrap wraps[2];
  /* It is read at the mesh's uv scaled, then turned anticlockwise in degrees, then offset. */
  double scale[2];
  double rotation;
  double offset[2];
} InlayMap;

#define INLAY_MAP_INIT ((InlayMap){ .scale = { 1, 1 } })

/* These set a map's path. @key, which may be NULL, is the source's own record of the image, so that
 * one that is used again is dealt with once. Recalling returns whether it has been. */
gboolean inlay_draft_recall_image (const InlayDraft *self, gconstpointer key, InlayMap *map);
/* To the file that @reference means. A missing one is a finding. */
void inlay_draft_find_image (InlayDraft *self, gconstpointer key, const char *reference,
                             InlayMap *map);
/* To a staged copy of an image that the source holds within it, unless the job writes nothing. */
void inlay_draft_write_image (InlayDraft *self, gconstpointer key, const char *name,
                              GBytes *contents, InlayMap *map);

/* A link to that @output of an image node, or unset if @map has no image. */
InlayValue inlay_draft_read_map (InlayDraft *self, const InlayMap *map, const char *role,
                                 const char *output);

typedef enum {
  /* Files often do not say, so the image's colours tell. */
  INLAY_BUMP_UNKNOWN,
  INLAY_BUMP_NORMALS,
  INLAY_BUMP_HEIGHTS,
} InlayBumpKind;

/* Makes @map the material's displacement. */
void inlay_draft_add_bump (InlayDraft *self, InlayMap map, InlayBumpKind kind, double strength);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InlayDraft, inlay_draft_clear)
