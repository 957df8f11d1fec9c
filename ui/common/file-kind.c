#include "ui/common/file-kind.h"

static const char *const suffixes[][12] = {
  [INLAY_FILE_KIND_DOCUMENT] = { "inlay" },
  [INLAY_FILE_KIND_IMAGE] = { "png", "svg", "svgz", "jpg", "jpeg", "tif", "tiff", "exr", "hdr",
                              "bmp", "tga" },
  [INLAY_FILE_KIND_DRAWING] = { "svg", "svgz" },
  [INLAY_FILE_KIND_HIGH_RANGE] = { "exr", "hdr" },
  [INLAY_FILE_KIND_MESH] = { "obj", "glb", "gltf", "stl", "ply", "dae" },
  [INLAY_FILE_KIND_UNITLESS_MESH] = { "obj", "stl", "ply" },
  [INLAY_FILE_KIND_FONT] = { "ttf", "otf", "ttc", "woff", "woff2" },
  [INLAY_FILE_KIND_PICTURE] = { "png", "exr" },
  [INLAY_FILE_KIND_FOREIGN] = { "mtlx", "glb", "gltf", "dae", "obj", "mtl" },
  [INLAY_FILE_KIND_FOLDER] = { NULL },
};

const char *const *
inlay_file_kind_get_suffixes (InlayFileKind kind)
{
  return suffixes[kind];
}

gboolean
inlay_file_kind_matches (InlayFileKind kind, const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *suffix = g_ascii_strdown (dot != NULL ? dot + 1 : "", -1);

  return g_strv_contains (suffixes[kind], suffix);
}
