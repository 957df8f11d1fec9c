/* Triangles in object space: metres, Y up. Immutable, so any thread may hold a reference. */
#pragma once

#include "core/graph/mesh-options.h"

G_BEGIN_DECLS

/* After instancing. */
#define INLAY_MESH_MAX_TRIANGLES 30000000

/* Two rows of four floats, which is how the CPU back end loads it. All finite. */
typedef struct {
  float position[3];
  float u;
  /* Of unit length. */
  float normal[3];
  float v;
} InlayVertex;

/* A vertex of a divided mesh as it was before it moved, which is what materials see. */
typedef struct {
  float position[3];
  /* How far the smooth surface that the undivided mesh stood for lies above it. */
  float lift;
  float normal[3];
  float unused;
} InlayRestVertex;

#define INLAY_SURVEY_LEVELS 8

/* The shape around a vertex. Each level reaches twice as far as the one before. */
typedef struct {
  float occlusion[INLAY_SURVEY_LEVELS];
  float curvature[INLAY_SURVEY_LEVELS];
} InlaySurvey;

typedef enum {
  INLAY_LOOK_WRAP_REPEAT,
  INLAY_LOOK_WRAP_CLAMP,
  INLAY_LOOK_WRAP_MIRROR,
} InlayLookWrap;

/* The look that a mesh file gives to one of its materials. Colours are linear. */
typedef struct {
  float color[3];
  float opacity;
  float roughness;
  float metallic;
  float emission[3];
  /* If above zero, the surface is solid where its opacity reaches this, and absent elsewhere. */
  float cutoff;
  /* The opacity where the opacity image is 0, and whether its alpha counts, or its lightness. */
  float masked_opacity;
  gboolean mask_is_alpha;
  /* Images are read at uv × scale + offset. The scale is never zero. */
  float uv_scale[2];
  float uv_offset[2];
  InlayLookWrap wrap;
  /* Paths that inlay_assets_get_texture() reads, or NULL. Each multiplies the values above. One
   * that the file names but that cannot be found is kept, and fails to load. */
  union {
    struct {
      char *color_image;
      char *opacity_image;
      char *emission_image;
      /* Roughness in green and metalness in blue, as in glTF. */
      char *finish_image;
    };
    char *images[4];
  };
} InlayLook;

/* A look's numbers stand together before its images, with nothing between them. */
#define INLAY_LOOK_NUMBERS_SIZE (G_STRUCT_OFFSET (InlayLook, wrap) + sizeof (InlayLookWrap))

/* The triangles that share one of the file's materials. */
typedef struct {
  /* The material's name in the file; "" if it has none. */
  char *name;
  guint first_triangle;
  guint n_triangles;
  InlayLook look;
} InlayMeshPart;

#define INLAY_MESH_CELLS_PER_SIDE 6

typedef struct {
  float low[3];
  float high[3];
} InlayBox;

typedef struct InlayMesh {
  InlayVertex *vertices;
  guint n_vertices;
  /* One for each vertex, or NULL: only core/detail makes these. Surveys imply rest vertices. */
  InlayRestVertex *rest;
  InlaySurvey *surveys;
  /* Of the surveys' first level, in metres. */
  float survey_reach;
  /* Three to a triangle, anticlockwise from outside. */
  guint32 *indices;
  guint n_triangles;
  /* With rest vertices: the undivided mesh. The indices are then followed by one more for each
   * triangle, which says which of the source's it is part of. */
  struct InlayMesh *source;
  InlayMeshPart *parts;
  guint n_parts;
  /* The lines and points that its file has beside these faces, as a mesh without faces; or NULL. */
  struct InlayMesh *wires;
  float low[3];
  float high[3];
  /* The farthest that a vertex lies from the box's centre, and from the upright line through it. */
  float radius;
  float upright_radius;
  /* Small boxes that between them hold every vertex, and so outline the mesh more closely. */
  InlayBox cells[INLAY_MESH_CELLS_PER_SIDE * INLAY_MESH_CELLS_PER_SIDE * INLAY_MESH_CELLS_PER_SIDE];
  guint n_cells;
} InlayMesh;

/* NULL-terminated. */
const char *const *inlay_mesh_get_built_in_names (void);

/* A vertex as materials see it. */
InlayVertex inlay_mesh_get_rest_vertex (const InlayMesh *self, guint32 index);

/* The index that a triangle had before the mesh was divided. */
guint32 inlay_mesh_get_source_triangle (const InlayMesh *self, guint32 triangle);

/* The diagonal of the box around it, by which all default lengths go. */
float inlay_mesh_get_size (const InlayMesh *self);

InlayMesh *inlay_mesh_ref (InlayMesh *self);
void inlay_mesh_unref (InlayMesh *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayMesh, inlay_mesh_unref)

G_END_DECLS
