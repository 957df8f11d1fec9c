#include "core/assets/mesh/reader/welder.h"

typedef union {
  InlayVertex vertex;
  float numbers[8];
  guint64 words[4];
} Bits;

static guint32
hash_bits (const Bits *bits)
{
  guint64 hash = 0;

  for (guint i = 0; i < G_N_ELEMENTS (bits->words); i++) {
    hash = (hash ^ bits->words[i]) * 0x9e3779b97f4a7c15u;
    hash ^= hash >> 32;
  }
  return (guint32) hash;
}

static void
grow (Welder *self)
{
  const guint n_slots = MAX (4 * self->n_slots, 1024);
  struct WelderSlot *slots = g_new0 (struct WelderSlot, n_slots);

  for (guint i = 0; i < self->n_slots; i++) {
    guint at = self->slots[i].hash & (n_slots - 1);

    if (self->slots[i].index == 0)
      continue;
    while (slots[at].index != 0)
      at = (at + 1) & (n_slots - 1);
    slots[at] = self->slots[i];
  }
  g_free (self->slots);
  self->slots = slots;
  self->n_slots = n_slots;
  self->vertices = g_renew (InlayVertex, self->vertices, n_slots / 2);
}

guint32
welder_add (Welder *self, InlayVertex vertex)
{
  Bits bits = { vertex };
  guint32 hash;

  /* Turns -0 into 0, which it equals. */
  for (guint i = 0; i < G_N_ELEMENTS (bits.numbers); i++)
    bits.numbers[i] += 0.0f;
  hash = hash_bits (&bits);

  if (2 * self->n_vertices == self->n_slots)
    grow (self);
  for (guint at = hash;; at++) {
    struct WelderSlot *slot = &self->slots[at & (self->n_slots - 1)];

    if (slot->index == 0) {
      self->vertices[self->n_vertices++] = bits.vertex;
      *slot = (struct WelderSlot){ hash, self->n_vertices };
      return slot->index - 1;
    }
    if (slot->hash == hash &&
        memcmp (&self->vertices[slot->index - 1], bits.words, sizeof bits.words) == 0)
      return slot->index - 1;
  }
}

void
welder_clear (Welder *self)
{
  g_free (self->vertices);
  g_free (self->slots);
}
