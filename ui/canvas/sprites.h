/* Sockets and badges. GTK 4.8 has no paths, so each shape is drawn once with Cairo, at the size it
 * has on the screen, and then shown as a texture. */
#pragma once

#include "ui/canvas/geometry.h"
#include "ui/canvas/palette.h"

G_BEGIN_DECLS

typedef enum {
  CANVAS_SOCKET_FILLED,
  /* An empty slot. */
  CANVAS_SOCKET_HOLLOW,
  /* While a wire is dragged: one that would refuse it, and one that would take it. */
  CANVAS_SOCKET_FADED,
  CANVAS_SOCKET_INVITING,
  /* Under the pointer. */
  CANVAS_SOCKET_TOUCHED,
  CANVAS_N_SOCKET_LOOKS,
} CanvasSocketLook;

typedef struct CanvasSprites CanvasSprites;

CanvasSprites *canvas_sprites_new (const CanvasPalette *palette, double zoom, int scale_factor);
void canvas_sprites_free (CanvasSprites *self);

/* @middle is in the widget. */
void canvas_sprites_append_socket (CanvasSprites *self, GtkSnapshot *snapshot, CanvasPoint middle,
                                   InlayDataType type, CanvasSocketLook look);
void canvas_sprites_append_badge (CanvasSprites *self, GtkSnapshot *snapshot, CanvasPoint middle,
                                  InlaySeverity severity);

G_END_DECLS
