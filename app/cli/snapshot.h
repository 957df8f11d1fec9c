/* The small, repeatable renders that `compare` and `diff` look at. */
#pragma once

#include "app/cli/input.h"

/* As given; NULL where they were not. */
typedef struct {
  char *size;
  char *samples;
  char *backend;
} CliSnapshotWords;

/* clang-format off */
#define CLI_SNAPSHOT_OPTIONS(words)                                                                \
  { "size", 0, 0, G_OPTION_ARG_FILENAME, &(words).size,                                            \
    N_ ("Width and height in pixels (256x256)"), "WxH" },                                          \
  { "samples", 0, 0, G_OPTION_ARG_FILENAME, &(words).samples, N_ ("Samples for each pixel"), "N" },\
  { "backend", 0, 0, G_OPTION_ARG_FILENAME, &(words).backend,                                      \
    N_ ("The path tracer, or the editor’s preview (cpu)"), "cpu|gl" }
/* clang-format on */

typedef struct {
  guint width;
  guint height;
  /* 0 for the back end's default. */
  guint samples;
  InlayBackend backend;
} CliSnapshot;

/* Each of these says why, if it fails. */
gboolean cli_snapshot_parse (const CliSnapshotWords *words, CliSnapshot *snapshot);
InlayPicture *cli_snapshot_take (const CliSnapshot *self, const CliInput *input);
/* Makes the folder too. */
CliStatus cli_snapshot_save (const CliInput *input, const InlayPicture *picture, const char *path);
