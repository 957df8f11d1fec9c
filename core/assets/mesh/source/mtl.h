/* OBJ's material libraries, and the statements that both they and OBJ files are made of. */
#pragma once

#include "core/assets/mesh/source/file-search.h"

typedef struct {
  guint line;
  /* For the caller to set. */
  gboolean is_used;
  /* In lower case. */
  char *keyword;
  /* The rest of the line. */
  char *text;
} ObjStatement;

/* Text that is read a line at a time. */
typedef struct {
  const char *at;
  const char *end;
  guint line;
} ObjLines;

ObjLines obj_lines_of (GMappedFile *file);
/* The next line that starts with one of @initials, or with anything if that is NULL. Returns NULL
 * at the end. */
ObjStatement *obj_lines_take (ObjLines *self, const char *initials);
void obj_statement_free (ObjStatement *self);

const char *obj_skip_word (const char *text);

typedef struct {
  /* As it is written: any bytes. */
  char *name;
  /* Interned: its library's path, or NULL if none was given. */
  const char *file;
  /* From a keyword to its last ObjStatement. */
  GHashTable *statements;
} MtlMaterial;

#define MTL_MAX_MEBIBYTES 16

typedef enum {
  MTL_FAULT_NONE,
  MTL_FAULT_UNREADABLE,
  MTL_FAULT_EMPTY,
  MTL_FAULT_TOO_LARGE,
} MtlFault;

/* An empty array of MtlMaterial. Of two with one name, the later counts. */
GArray *mtl_materials_new (void);
/* Appends to @materials. */
MtlFault mtl_read_library (GMappedFile *contents, const char *file, GArray *materials);

/* Reads the libraries that one OBJ file names, each once. */
typedef struct {
  const char *obj_path;
  /* It comes to look beside the libraries first, since they name their images from there. */
  FileSearch *search;
  /* Of MtlMaterial. */
  GArray *materials;
  /* The set of the interned paths that have been read. */
  GHashTable *seen;
  /* It may be NULL. */
  void (*report) (MtlFault fault, const char *reference, gpointer user_data);
  gpointer user_data;
} MtlReader;

/* @text is what follows “mtllib”. */
void mtl_reader_follow (const MtlReader *self, const char *text);

/* Reads @text, in which one number is a grey. Returns FALSE, and sets nothing, unless it is plain
 * numbers. */
gboolean mtl_parse_color (const char *text, double color[3]);

typedef struct {
  /* The end of the statement's text, after the options. */
  const char *reference;
  double scale[2];
  double offset[2];
  gboolean clamps;
  /* A bump map's. */
  double strength;
} MtlMap;

MtlMap mtl_parse_map (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ObjStatement, obj_statement_free)
