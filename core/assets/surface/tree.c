#include "core/assets/surface/tree.h"

#include <cglm/vec3.h>

#include "core/assets/image/texture-private.h"
#include "core/assets/mesh/box.h"

#define LEAF_SIZE 4
/* A count takes this many triangles together. */
#define FEW 64
/* Below this depth triangles are halved by number, so that no spacing can make the tree deep. */
#define SPATIAL_DEPTH 40
/* In weights. Rounding must not let a ray slip between two triangles. */
#define EDGE_SLACK 1e-9

/* Nodes stand in the order of a walk: a branch's first child follows it. */
typedef struct {
  InlayBox box;
  /* The node that follows all its descendants. */
  guint32 next;
  /* Where its triangles start; and how many there are, or 0 for a branch. */
  guint32 first;
  guint32 count;
} Node;

struct InlayMeshTree {
  const InlayMesh *mesh;
  Node *nodes;
  guint n_nodes;
  guint32 *triangles;
  guint n_triangles;
};

typedef struct {
  InlayBox box;
  guint32 triangle;
} Item;

/* Parts @items at the middle of their centres' widest spread. Returns how many come first. */
static guint
partition (Item *items, guint count)
{
  InlayBox spread = INLAY_EMPTY_BOX;
  guint widest = 0, n_low = 0;
  vec3 twice;

  for (guint i = 0; i < count; i++) {
    glm_vec3_add (items[i].box.low, items[i].box.high, twice);
    inlay_box_extend (&spread, twice);
  }
  for (guint axis = 1; axis < 3; axis++)
    if (spread.high[axis] - spread.low[axis] > spread.high[widest] - spread.low[widest])
      widest = axis;

  const float middle = (spread.low[widest] + spread.high[widest]) / 2;

  for (guint i = 0; i < count; i++) {
    const Item item = items[i];

    if (item.box.low[widest] + item.box.high[widest] < middle) {
      items[i] = items[n_low];
      items[n_low++] = item;
    }
  }
  return n_low > 0 && n_low < count ? n_low : count / 2;
}

static InlayBox
add_node (GArray *nodes, Item *items, guint first, guint count, guint depth)
{
  const guint index = nodes->len;
  Node node = { INLAY_EMPTY_BOX, .first = first, .count = count <= LEAF_SIZE ? count : 0 };

  g_array_append_val (nodes, node);
  for (guint i = first; i < first + node.count; i++)
    inlay_box_join (&node.box, &items[i].box);
  if (count > LEAF_SIZE) {
    const guint n_low = depth < SPATIAL_DEPTH ? partition (items + first, count) : count / 2;

    node.box = add_node (nodes, items, first, n_low, depth + 1);

    const InlayBox other = add_node (nodes, items, first + n_low, count - n_low, depth + 1);

    inlay_box_join (&node.box, &other);
  }
  node.next = nodes->len;
  g_array_index (nodes, Node, index) = node;
  return node.box;
}

InlayMeshTree *
inlay_mesh_tree_new (const InlayMesh *mesh)
{
  InlayMeshTree *self = g_new0 (InlayMeshTree, 1);
  g_autofree Item *items = g_new (Item, mesh->n_triangles);
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (Node));

  for (guint i = 0; i < mesh->n_triangles; i++) {
    Item item = { INLAY_EMPTY_BOX, i };
    InlayVec corners[3];
    vec3 corner;

    inlay_mesh_get_corners (mesh, i, corners);
    for (guint j = 0; j < 3; j++) {
      inlay_vec_store (corners[j], corner);
      inlay_box_extend (&item.box, corner);
    }
    if (inlay_vec_length (inlay_triangle_get_normal (corners)) > 0)
      items[self->n_triangles++] = item;
  }
  if (self->n_triangles > 0)
    add_node (nodes, items, 0, self->n_triangles, 0);

  self->mesh = mesh;
  self->n_nodes = nodes->len;
  self->nodes = (gpointer) g_array_free (nodes, FALSE);
  self->triangles = g_new (guint32, self->n_triangles);
  for (guint i = 0; i < self->n_triangles; i++)
    self->triangles[i] = items[i].triangle;
  return self;
}

void
inlay_mesh_tree_free (InlayMeshTree *self)
{
  g_free (self->nodes);
  g_free (self->triangles);
  g_free (self);
}

GArray *
inlay_mesh_tree_list_near (const InlayMeshTree *self, const InlayBox *box)
{
  GArray *triangles = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < self->n_nodes;) {
    const Node *node = &self->nodes[i];
    const gboolean meets = inlay_boxes_meet (&node->box, box);

    if (meets)
      g_array_append_vals (triangles, self->triangles + node->first, node->count);
    i = meets ? i + 1 : node->next;
  }
  return triangles;
}

typedef struct {
  const InlayMeshTree *tree;
  InlayVec point;
  InlayTriangleFilter filter;
  gconstpointer user_data;
  /* Squared. */
  double least;
  InlayMeshPoint *found;
} Search;

static double
box_distance_squared (const InlayBox *box, InlayVec point)
{
  double sum = 0;

  for (guint axis = 0; axis < 3; axis++) {
    const double gap =
        MAX (0, MAX (box->low[axis] - point.at[axis], point.at[axis] - box->high[axis]));

    sum += gap * gap;
  }
  return sum;
}

/* Where the triangles of @node start, which may be the one past the last. */
static guint
find_first (const InlayMeshTree *self, guint node)
{
  return node < self->n_nodes ? self->nodes[node].first : self->n_triangles;
}

guint
inlay_mesh_tree_count_near (const InlayMeshTree *self, InlayVec point, double reach)
{
  guint count = 0;

  for (guint i = 0; i < self->n_nodes;) {
    const Node *node = &self->nodes[i];
    const InlayVec low = inlay_vec_load (node->box.low);
    const InlayVec size = inlay_vec_sub (inlay_vec_load (node->box.high), low);
    const gboolean is_near = box_distance_squared (&node->box, point) <= reach * reach;
    const guint n_below = find_first (self, node->next) - node->first;
    const gboolean is_small = n_below <= FEW || inlay_vec_length (size) < reach / 4;

    if (is_near && is_small)
      count += n_below;
    i = is_near && !is_small ? i + 1 : node->next;
  }
  return count;
}

static void
try_triangle (Search *self, guint triangle)
{
  InlayMeshPoint point = { .triangle = triangle };
  InlayVec corners[3];

  if (self->filter != NULL && !self->filter (triangle, self->user_data))
    return;
  inlay_mesh_get_corners (self->tree->mesh, triangle, corners);

  const double squared = inlay_triangle_find_nearest (corners, self->point, point.weights);

  if (squared < self->least) {
    self->least = squared;
    point.position = inlay_triangle_blend (corners, point.weights);
    point.distance = sqrt (squared);
    *self->found = point;
  }
}

static void
search_node (Search *self, guint index)
{
  const Node *nodes = self->tree->nodes;

  for (guint i = 0; i < nodes[index].count; i++)
    try_triangle (self, self->tree->triangles[nodes[index].first + i]);
  if (nodes[index].count > 0)
    return;

  const guint children[] = { index + 1, nodes[index + 1].next };
  const double distances[] = { box_distance_squared (&nodes[children[0]].box, self->point),
                               box_distance_squared (&nodes[children[1]].box, self->point) };

  for (guint i = 0, child = distances[1] < distances[0]; i < 2; i++, child ^= 1)
    if (distances[child] < self->least)
      search_node (self, children[child]);
}

gboolean
inlay_mesh_tree_find_nearest (const InlayMeshTree *self, InlayVec point, double reach,
                              InlayTriangleFilter filter, gconstpointer user_data,
                              InlayMeshPoint *found)
{
  Search search = { self, point, filter, user_data, reach * reach, found };

  if (self->n_nodes > 0)
    search_node (&search, 0);
  return search.least < reach * reach;
}

static gboolean
meets_box (const InlayBox *box, InlayVec origin, InlayVec inverse, double reach, double margin)
{
  double enter = 0;

  for (guint axis = 0; axis < 3; axis++) {
    const double low = (box->low[axis] - margin - origin.at[axis]) * inverse.at[axis];
    const double high = (box->high[axis] + margin - origin.at[axis]) * inverse.at[axis];

    enter = MAX (enter, MIN (low, high));
    reach = MIN (reach, MAX (low, high));
  }
  return enter <= reach;
}

static gboolean
meets_triangle (const InlayMesh *mesh, InlayVec origin, InlayVec direction, InlayMeshPoint *point)
{
  InlayVec corners[3], gradients[2];

  inlay_mesh_get_corners (mesh, point->triangle, corners);
  inlay_triangle_get_gradients (corners, gradients);

  const InlayVec normal = inlay_vec_cross (gradients[0], gradients[1]);

  point->distance = inlay_vec_dot (normal, inlay_vec_sub (corners[0], origin)) /
                    inlay_vec_dot (normal, direction);
  point->position = inlay_vec_mad (direction, point->distance, origin);
  for (guint i = 0; i < 2; i++)
    point->weights[i + 1] =
        inlay_vec_dot (gradients[i], inlay_vec_sub (point->position, corners[0]));
  point->weights[0] = 1 - point->weights[1] - point->weights[2];
  return point->distance > 0 && point->weights[0] >= -EDGE_SLACK &&
         point->weights[1] >= -EDGE_SLACK && point->weights[2] >= -EDGE_SLACK;
}

gboolean
inlay_mesh_tree_cast (const InlayMeshTree *self, InlayVec origin, InlayVec direction, double reach,
                      InlayMeshPoint *found)
{
  const double margin = inlay_mesh_get_tolerance (self->mesh);
  gboolean met = FALSE;
  InlayVec inverse;

  for (guint axis = 0; axis < 3; axis++)
    inverse.at[axis] = direction.at[axis] != 0 ? 1 / direction.at[axis] : 1e100;
  for (guint index = 0; index < self->n_nodes;) {
    const Node *node = &self->nodes[index];
    const gboolean inside = meets_box (&node->box, origin, inverse, reach, margin);

    for (guint i = 0; inside && i < node->count; i++) {
      InlayMeshPoint point = { .triangle = self->triangles[node->first + i] };

      if (meets_triangle (self->mesh, origin, direction, &point) && point.distance < reach) {
        *found = point;
        reach = point.distance;
        met = TRUE;
      }
    }
    index = inside ? index + 1 : node->next;
  }
  return met;
}

/* A row for the function of position that has this @gradient, and is zero at @zero. */
static void
write_plane (float row[4], InlayVec gradient, InlayVec zero)
{
  inlay_vec_store (gradient, row);
  row[3] = (float) -inlay_vec_dot (inlay_vec_load (row), zero);
}

static void
write_triangle (float (*rows)[4], const InlayMesh *mesh, guint triangle)
{
  InlayVec corners[3], gradients[2];

  inlay_mesh_get_corners (mesh, triangle, corners);
  inlay_triangle_get_gradients (corners, gradients);
  write_plane (rows[0], inlay_triangle_get_normal (corners), corners[0]);
  write_plane (rows[1], gradients[0], corners[0]);
  write_plane (rows[2], gradients[1], corners[0]);
}

static guint
find_address (const InlayMeshTree *self, guint node)
{
  return 1 + 2 * node + 3 * find_first (self, node);
}

InlayTexture *
inlay_mesh_tree_to_texture (const InlayMeshTree *self)
{
  const guint end = find_address (self, self->n_nodes);
  const float tolerance = (float) inlay_mesh_get_tolerance (self->mesh);
  InlayTexture *texture = inlay_texture_new_table (end);
  float (*rows)[4] = texture->levels[0].texels;

  rows[0][0] = (float) end;
  rows[0][1] = tolerance;
  for (guint index = 0; index < self->n_nodes; index++) {
    Node node = self->nodes[index];
    float (*own)[4] = rows + find_address (self, index);

    glm_vec3_subs (node.box.low, tolerance, own[0]);
    glm_vec3_adds (node.box.high, tolerance, own[1]);
    own[0][3] = (float) find_address (self, node.next);
    own[1][3] = (float) node.count;
    for (gsize i = 0; i < node.count; i++)
      write_triangle (own + 2 + 3 * i, self->mesh, self->triangles[node.first + i]);
  }
  return texture;
}

InlayVec
inlay_mesh_get_normal (const InlayMesh *mesh, const InlayMeshPoint *point)
{
  const guint32 *indices = mesh->indices + (gsize) 3 * point->triangle;
  InlayVec normals[3];

  for (guint i = 0; i < 3; i++)
    normals[i] = inlay_vec_load (mesh->vertices[indices[i]].normal);
  return inlay_vec_unit (inlay_triangle_blend (normals, point->weights));
}

double
inlay_mesh_get_tolerance (const InlayMesh *mesh)
{
  return 1e-6 * (inlay_vec_length (inlay_vec_load (mesh->low)) +
                 inlay_vec_length (inlay_vec_load (mesh->high)));
}
