/* Mesh files are read by a program of their own, because Assimp crashes on some and takes time to
 * load. It is run as
 *
 *   inlay-mesh-reader PATH UNIT SMOOTH_ANGLE
 *
 * and writes an InlayReply, then the description, the vertices and the indices. Positions are in
 * metres, but not yet turned upright. A file with both faces and wires gives a reply for each. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* The library words these, so that the program needs no translations. */
typedef enum {
  INLAY_REPLY_MESH,
  INLAY_REPLY_UNKNOWN_FORMAT,
  INLAY_REPLY_DAMAGED,
  INLAY_REPLY_NO_TRIANGLES,
  INLAY_REPLY_TOO_LARGE,
} InlayReplyStatus;

typedef struct {
  /* An InlayReplyStatus. */
  guint32 status;
  /* The InlayUpAxis that the file states. */
  guint32 up_axis;
  guint32 n_vertices;
  guint32 n_triangles;
  guint64 description_size;
  /* 1 if the reply for its wires follows. */
  guint64 has_wires;
} InlayReply;

/* A part's name, its number of triangles, its look's numbers, and its look's image paths, which are
 * empty if absent. */
#define INLAY_REPLY_PART_TYPE "(suayaay)"
/* A GVariant: what the parser said of a damaged file, the parts, and the embedded images. */
#define INLAY_REPLY_DESCRIPTION_TYPE "(sa" INLAY_REPLY_PART_TYPE "aay)"

/* Farther from the origin than this, in metres, a vertex counts as not finite. */
#define INLAY_MESH_MAX_COORDINATE 1e12

G_END_DECLS
