/* The options of `inlay render`. */
#pragma once

#include "app/cli/command.h"
#include "core/render/develop.h"

/* As given; NULL where they were not. */
typedef struct {
  char *output;
  GStrv channels;
  gboolean transparent;
  char *backend;
  char *lighting;
  char *size;
  char *region;
  char *samples;
  char *time;
  char *noise;
  char *bounces;
  char *seed;
  char *threads;
  char *exposure;
  char *tone;
  char *bits;
} CliRenderWords;

extern CliRenderWords cli_render_words;
extern const GOptionEntry cli_render_options[];

typedef struct {
  guint width;
  guint height;
  InlayRenderOptions work;
  double exposure;
  InlayTone tone;
  guint bits;
  gboolean is_png;
} CliRenderSettings;

/* These say what is wrong, and return FALSE. */
gboolean cli_render_parse (CliRenderSettings *settings);
/* Changes only what the options name. */
gboolean cli_render_parse_shot (InlayShot *shot);
