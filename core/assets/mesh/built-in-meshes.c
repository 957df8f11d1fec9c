/* Every built-in is centred on the origin, and its uvs read unmirrored from outside. */
#include "core/assets/mesh/mesh-private.h"

#include <cglm/vec3.h>

#define SEGMENTS 256

typedef struct {
  GArray *vertices;
  GArray *indices;
} Builder;

static void
add_triangle (Builder *builder, guint32 a, guint32 b, guint32 c)
{
  g_array_append_vals (builder->indices, ((guint32[]){ a, b, c }), 3);
}

/* A 2 × 2 square, @distance from the origin along right × up. */
static void
add_square (Builder *builder, vec3 right, vec3 up, float distance)
{
  const guint32 first = builder->vertices->len;

  for (guint corner = 0; corner < 4; corner++) {
    InlayVertex vertex = { .u = (float) (corner & 1), .v = (float) (corner >> 1) };

    glm_vec3_cross (right, up, vertex.normal);
    glm_vec3_scale (vertex.normal, distance, vertex.position);
    glm_vec3_muladds (right, 2 * vertex.u - 1, vertex.position);
    glm_vec3_muladds (up, 2 * vertex.v - 1, vertex.position);
    g_array_append_val (builder->vertices, vertex);
  }
  add_triangle (builder, first, first + 1, first + 3);
  add_triangle (builder, first, first + 3, first + 2);
}

/* A point of an outline that is swept about the Y axis, with the outside on its right. */
typedef struct {
  double radius;
  double y;
  /* The direction of travel, of any length. */
  double d_radius;
  double d_y;
  double v;
} OutlinePoint;

typedef struct {
  float sine;
  float cosine;
} Bearing;

/* u = 0.5 faces +Z. The ends agree exactly, so that no ray slips through the seam. */
static Bearing
bearing_at (double u)
{
  const double angle = 2 * G_PI * (u - 0.5);

  return u == 0 || u == 1 ? (Bearing){ 0, -1 }
                          : (Bearing){ (float) sin (angle), (float) cos (angle) };
}

static void
add_ring (Builder *builder, const OutlinePoint *point, const Bearing *bearings, guint segments)
{
  const double speed = hypot (point->d_radius, point->d_y);
  const float outward = (float) (point->d_y / speed);
  const float radius = (float) point->radius;
  /* On the axis each triangle has a tip of its own, midway between its other corners. */
  const gboolean tip = radius == 0;
  const guint first = builder->vertices->len;
  const guint count = tip ? segments : segments + 1;

  g_array_set_size (builder->vertices, first + count);
  for (guint i = 0; i < count; i++) {
    const double u = (i + (tip ? 0.5 : 0.0)) / segments;
    const Bearing bearing = tip ? bearing_at (u) : bearings[i];

    g_array_index (builder->vertices, InlayVertex, first + i) = (InlayVertex){
      .position = { radius * bearing.sine, (float) point->y, radius * bearing.cosine },
      .normal = { outward * bearing.sine, (float) (-point->d_radius / speed),
                  outward * bearing.cosine },
      .u = (float) u,
      .v = (float) point->v,
    };
  }
}

static void
add_revolution (Builder *builder, const OutlinePoint *outline, guint n_points, guint segments)
{
  g_autofree Bearing *bearings = g_new (Bearing, segments + 1);
  guint32 below = 0;

  for (guint i = 0; i <= segments; i++)
    bearings[i] = bearing_at ((double) i / segments);

  for (guint ring = 0; ring < n_points; ring++) {
    const guint32 above = builder->vertices->len;

    add_ring (builder, &outline[ring], bearings, segments);
    for (guint i = 0; ring > 0 && i < segments; i++) {
      if (outline[ring - 1].radius > 0)
        add_triangle (builder, below + i, below + i + 1, above + i);
      if (outline[ring].radius > 0)
        add_triangle (builder, below + i + (outline[ring - 1].radius > 0), above + i + 1,
                      above + i);
    }
    below = above;
  }
}

/* A disc of radius 1 at @y, which is 1 or -1, mapped as the cube's face there is. */
static void
add_cap (Builder *builder, double y)
{
  const OutlinePoint outline[] = { { y > 0, y, -y, 0, 0 }, { y < 0, y, -y, 0, 0 } };
  const guint first = builder->vertices->len;

  add_revolution (builder, outline, G_N_ELEMENTS (outline), SEGMENTS);
  for (guint i = first; i < builder->vertices->len; i++) {
    InlayVertex *vertex = &g_array_index (builder->vertices, InlayVertex, i);

    vertex->u = 0.5f + 0.5f * vertex->position[0];
    vertex->v = 0.5f - 0.5f * (float) y * vertex->position[2];
  }
}

static void
build_plane (Builder *builder)
{
  add_square (builder, GLM_XUP, GLM_YUP, 0);
}

static void
build_cube (Builder *builder)
{
  add_square (builder, GLM_XUP, GLM_YUP, 1);
  add_square (builder, (vec3){ 0, 0, -1 }, GLM_YUP, 1);
  add_square (builder, (vec3){ -1, 0, 0 }, GLM_YUP, 1);
  add_square (builder, GLM_ZUP, GLM_YUP, 1);
  add_square (builder, GLM_XUP, (vec3){ 0, 0, -1 }, 1);
  add_square (builder, GLM_XUP, GLM_ZUP, 1);
}

static void
build_sphere (Builder *builder)
{
  enum {
    BANDS = SEGMENTS / 2
  };
  OutlinePoint outline[BANDS + 1];

  for (guint i = 0; i <= BANDS; i++) {
    const double v = (double) i / BANDS;
    const double radius = i % BANDS == 0 ? 0 : sin (G_PI * v);
    const double y = -cos (G_PI * v);

    outline[i] = (OutlinePoint){ radius, y, -y, radius, v };
  }
  add_revolution (builder, outline, G_N_ELEMENTS (outline), SEGMENTS);
}

/* Bands keep the triangles short, which ray tracing likes, and a cone's uvs straight. */
static void
add_tapered_side (Builder *builder, double top_radius, guint bands)
{
  g_autofree OutlinePoint *outline = g_new (OutlinePoint, bands + 1);

  for (guint i = 0; i <= bands; i++) {
    const double v = (double) i / bands;

    outline[i] = (OutlinePoint){ 1 + (top_radius - 1) * v, 2 * v - 1, top_radius - 1, 2, v };
  }
  add_revolution (builder, outline, bands + 1, SEGMENTS);
}

static void
build_cylinder (Builder *builder)
{
  add_tapered_side (builder, 1, 8);
  add_cap (builder, -1);
  add_cap (builder, 1);
}

static void
build_cone (Builder *builder)
{
  add_tapered_side (builder, 0, 64);
  add_cap (builder, -1);
}

static void
build_torus (Builder *builder)
{
  enum {
    BANDS = 96
  };
  const double ring_radius = 0.7, tube_radius = 0.3;
  OutlinePoint outline[BANDS + 1];

  for (guint i = 0; i <= BANDS; i++) {
    const double v = (double) i / BANDS;
    const Bearing tube = bearing_at (v);

    outline[i] = (OutlinePoint){ ring_radius + tube_radius * tube.cosine, tube_radius * tube.sine,
                                 -tube.sine, tube.cosine, v };
  }
  add_revolution (builder, outline, G_N_ELEMENTS (outline), SEGMENTS);
}

/* A cubic Bézier curve that starts where the last one ended: (radius, height) in millimetres. */
typedef struct {
  double points[3][2];
  guint steps;
} Stroke;

static const Stroke bottle_strokes[] = {
  { { { 12, 7 }, { 22, 0 }, { 31, 0 } }, 8 },                    /* the dimple in the base */
  { { { 37, 0 }, { 40, 4 }, { 40, 12 } }, 10 },                  /* heel */
  { { { 40, 50 }, { 40, 90 }, { 40, 128 } }, 8 },                /* body */
  { { { 40, 166 }, { 15.5, 168 }, { 14.5, 204 } }, 44 },         /* shoulder */
  { { { 14.25, 213 }, { 14, 222 }, { 13.75, 231 } }, 3 },        /* neck */
  { { { 13.7, 232.8 }, { 16.5, 232.5 }, { 16.5, 235.5 } }, 16 }, /* under the collar */
  { { { 16.5, 239 }, { 16.5, 243 }, { 16.5, 246.5 } }, 1 },      /* collar */
  { { { 16.5, 248.5 }, { 15, 250 }, { 13, 250 } }, 6 },          /* lip */
  { { { 11, 250 }, { 9.5, 248.5 }, { 9.5, 246.5 } }, 6 },        /* mouth */
  { { { 9.5, 240 }, { 9.5, 234 }, { 9.5, 228 } }, 1 },           /* bore */
  { { { 9.5, 224 }, { 5, 224 }, { 0, 224 } }, 8 },               /* which is stopped */
};

static const Stroke flask_strokes[] = {
  { { { 12, 4 }, { 26, 0 }, { 35, 0 } }, 8 },         /* the dimple in the base */
  { { { 41.5, 0 }, { 44.875, 3 }, { 44, 10 } }, 10 }, /* heel */
  { { { 39, 50 }, { 34, 90 }, { 29, 130 } }, 12 },    /* a cone, 1 in 8 */
  { { { 27, 146 }, { 12, 146 }, { 12, 160 } }, 28 },  /* shoulder */
  { { { 12, 163 }, { 12, 166 }, { 12, 169 } }, 1 },   /* neck */
  { { { 12, 171 }, { 15, 170 }, { 15, 172 } }, 12 },  /* under the cap */
  { { { 15, 177 }, { 15, 182 }, { 15, 187 } }, 1 },   /* cap */
  { { { 15, 189 }, { 14, 190 }, { 12, 190 } }, 6 },   /* its rim */
  { { { 8, 190 }, { 4, 190 }, { 0, 190 } }, 1 },      /* and top */
};

static const Stroke mug_strokes[] = {
  { { { 11, 0 }, { 22, 0 }, { 34, 0 } }, 1 },          /* base */
  { { { 37.3, 0 }, { 40, 2.7 }, { 40, 6 } }, 8 },      /* heel */
  { { { 40, 34 }, { 40, 61 }, { 40, 89 } }, 8 },       /* outer wall */
  { { { 40, 89.55 }, { 39.55, 90 }, { 39, 90 } }, 5 }, /* lip */
  { { { 38.45, 90 }, { 38, 89.55 }, { 38, 89 } }, 5 }, /* and over it */
  { { { 38, 61 }, { 38, 34 }, { 38, 6 } }, 8 },        /* inner wall */
  { { { 38, 3.8 }, { 36.2, 2 }, { 34, 2 } }, 8 },      /* inside the heel */
  { { { 22, 2 }, { 11, 2 }, { 0, 2 } }, 1 },           /* floor */
};

static OutlinePoint
point_on_stroke (const OutlinePoint *start, const Stroke *stroke, double t)
{
  const double s = 1 - t;
  double at[2], direction[2];

  for (guint i = 0; i < 2; i++) {
    const double p0 = i == 0 ? start->radius : start->y;
    const double p1 = stroke->points[0][i], p2 = stroke->points[1][i], p3 = stroke->points[2][i];

    at[i] = s * s * s * p0 + 3 * s * t * (s * p1 + t * p2) + t * t * t * p3;
    direction[i] = s * s * (p1 - p0) + 2 * s * t * (p2 - p1) + t * t * (p3 - p2);
  }
  return (OutlinePoint){ at[0], at[1], direction[0], direction[1], 0 };
}

/* The outline starts on the axis at @start, in a vessel of that @height. v follows its length, so
 * artwork is not stretched over a shoulder. */
static void
add_vessel (Builder *builder, const Stroke *strokes, guint n_strokes, double start, double height)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (OutlinePoint));
  OutlinePoint last = { .y = start, .d_radius = 1 };

  g_array_append_val (points, last);
  for (guint i = 0; i < n_strokes; i++) {
    const Stroke *stroke = &strokes[i];
    const OutlinePoint from = last;

    for (guint step = 1; step <= stroke->steps; step++) {
      OutlinePoint next = point_on_stroke (&from, stroke, (double) step / stroke->steps);

      next.v = last.v + hypot (next.radius - last.radius, next.y - last.y);
      g_array_append_val (points, next);
      last = next;
    }
  }
  for (guint i = 0; i < points->len; i++) {
    OutlinePoint *point = &g_array_index (points, OutlinePoint, i);

    point->radius /= 1000;
    point->y = (point->y - height / 2) / 1000;
    point->v /= last.v;
  }
  add_revolution (builder, &g_array_index (points, OutlinePoint, 0), points->len, SEGMENTS / 2);
}

static void
build_bottle (Builder *builder)
{
  add_vessel (builder, bottle_strokes, G_N_ELEMENTS (bottle_strokes), 7, 250);
}

static void
build_flask (Builder *builder)
{
  add_vessel (builder, flask_strokes, G_N_ELEMENTS (flask_strokes), 4, 190);
}

/* Closes the ring of @count edges from the vertex @first with a disc that faces -X. @turn is 1 if
 * the ring runs anticlockwise from there, else -1. */
static void
add_plug (Builder *builder, guint32 first, guint count, int turn)
{
  const guint32 start = builder->vertices->len;

  for (guint i = 0; i < count; i++) {
    const Bearing bearing = bearing_at ((double) i / count);
    InlayVertex vertex = g_array_index (builder->vertices, InlayVertex, first + i);

    glm_vec3_copy ((vec3){ -1, 0, 0 }, vertex.normal);
    vertex.u = 0.5f + 0.5f * bearing.cosine;
    vertex.v = 0.955f + (float) turn * (0.025f + 0.02f * bearing.sine);
    g_array_append_val (builder->vertices, vertex);
    if (i >= 2)
      add_triangle (builder, start, start + i - (turn > 0), start + i - (turn < 0));
  }
}

/* Half a ring on the +X side, whose ends are buried in the wall. */
static void
add_handle (Builder *builder)
{
  enum {
    ALONG = 48,
    AROUND = 24
  };
  const float wall = 0.039f, ring_radius = 0.026f, thickness = 0.003f, width = 0.005f;
  const guint32 first = builder->vertices->len;

  for (guint i = 0; i < (ALONG + 1) * (AROUND + 1); i++) {
    const guint ring = i / (AROUND + 1), spoke = i % (AROUND + 1);
    InlayVertex vertex = { .u = (float) spoke / AROUND, .v = (float) ring / ALONG };
    const Bearing bend = bearing_at (0.25 + vertex.v / 2), tube = bearing_at (vertex.u);
    const float reach = ring_radius + thickness * tube.cosine;

    glm_vec3_copy ((vec3){ wall + reach * bend.cosine, reach * bend.sine, -width * tube.sine },
                   vertex.position);
    glm_vec3_normalize_to ((vec3){ tube.cosine * bend.cosine / thickness,
                                   tube.cosine * bend.sine / thickness, -tube.sine / width },
                           vertex.normal);
    /* The plugs take the rest. */
    vertex.v *= 0.9f;
    g_array_append_val (builder->vertices, vertex);
    if (ring < ALONG && spoke < AROUND) {
      add_triangle (builder, first + i, first + i + 1, first + i + AROUND + 1);
      add_triangle (builder, first + i + 1, first + i + AROUND + 2, first + i + AROUND + 1);
    }
  }
  add_plug (builder, first, AROUND, -1);
  add_plug (builder, first + ALONG * (AROUND + 1), AROUND, 1);
}

static void
build_mug (Builder *builder)
{
  add_vessel (builder, mug_strokes, G_N_ELEMENTS (mug_strokes), 0, 90);

  const guint first_of_handle = builder->vertices->len;

  add_handle (builder);
  /* The handle lies along the top of the square, so that a bake gives each its own texels. */
  for (guint i = 0; i < builder->vertices->len; i++) {
    InlayVertex *vertex = &g_array_index (builder->vertices, InlayVertex, i);
    const float u = vertex->u, v = vertex->v;

    vertex->u = i < first_of_handle ? u : v;
    vertex->v = i < first_of_handle ? 0.9f * v : 1 - 0.08f * u;
  }
}

static const char *const names[] = {
  "plane", "sphere", "cube", "cylinder", "cone", "torus", "bottle", "flask", "mug", NULL,
};

static void (*const recipes[]) (Builder *) = {
  build_plane, build_sphere, build_cube,  build_cylinder, build_cone,
  build_torus, build_bottle, build_flask, build_mug,
};

G_STATIC_ASSERT (G_N_ELEMENTS (names) == G_N_ELEMENTS (recipes) + 1);

const char *const *
inlay_mesh_get_built_in_names (void)
{
  return names;
}

static InlayMesh *
build (void (*recipe) (Builder *))
{
  Builder builder = { g_array_new (FALSE, FALSE, sizeof (InlayVertex)),
                      g_array_new (FALSE, FALSE, sizeof (guint32)) };
  InlayMesh *mesh = inlay_mesh_new ();

  recipe (&builder);
  mesh->n_vertices = builder.vertices->len;
  mesh->n_triangles = builder.indices->len / 3;
  mesh->vertices = (gpointer) g_array_free (builder.vertices, FALSE);
  mesh->indices = (gpointer) g_array_free (builder.indices, FALSE);
  mesh->n_parts = 1;
  mesh->parts = g_new (InlayMeshPart, 1);
  mesh->parts[0] = (InlayMeshPart){ g_strdup (""), 0, mesh->n_triangles, INLAY_LOOK_DEFAULT };
  return mesh;
}

InlayMesh *
inlay_mesh_new_built_in (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (recipes); i++) {
    if (g_str_equal (name, names[i]))
      return build (recipes[i]);
  }
  return NULL;
}
