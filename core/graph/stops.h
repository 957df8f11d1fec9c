/* The stops of a ramp, or the points of a curve. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The most that an input takes. Each adds instructions to the material. */
#define INLAY_MAX_STOPS 256

typedef struct {
  double position;
  /* Linear; one number stands three times over. */
  double numbers[3];
  /* Interned "#rrggbb" if it is written so, else NULL. */
  const char *hex;
  /* Whether it is written as a colour rather than as one number. */
  gboolean is_color;
} InlayStop;

/* In the order written. Interned like a string: never freed, and equal only to itself. */
typedef struct {
  guint n_stops;
  InlayStop at[];
} InlayStops;

const InlayStops *inlay_stops_intern (const InlayStop *stops, guint n_stops);

/* [[0, 0], [1, 1]]: black to white, or the curve that changes nothing. */
const InlayStops *inlay_stops_get_identity (void);

/* An array of InlayStop in order of position. Those at one position keep their order. */
GArray *inlay_stops_sort (const InlayStops *self);

G_END_DECLS
