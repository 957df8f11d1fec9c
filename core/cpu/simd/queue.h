/* A list of records that is stored a field at a time, so that it is read and written by the vector.
 * A record is a struct of nothing but F, U and B. */
#pragma once

#include "core/cpu/simd/rows.h"

typedef struct {
  float *fields;
  /* From one field to the next. */
  gsize stride;
  guint count;
} Queue;

typedef float Unaligned __attribute__ ((vector_size (sizeof (F)), aligned (4), may_alias));

#define FIELDS_OF(type) (sizeof (type) / sizeof (F))

KERNEL Queue
queue_make (guint n_fields, guint capacity)
{
  /* A push writes a whole vector. The excess also keeps the fields in different cache sets. */
  const gsize stride = capacity + 16;

  return (Queue){ g_aligned_alloc0 (n_fields * stride, sizeof (float), 64), stride, 0 };
}

KERNEL void
queue_clear (Queue *self)
{
  g_aligned_free (self->fields);
}

/* Appends the first @n_fields of the lanes to @keep. */
KERNEL void
queue_push (Queue *self, gconstpointer record, guint n_fields, B keep)
{
  const Packer packer = make_packer (keep);
  float *const end = self->fields + self->count;
  const gsize stride = self->stride;

  if (packer.bits == 0)
    return;
#pragma GCC unroll 32
  for (guint i = 0; i < n_fields; i++)
    *(Unaligned *) (end + i * stride) = pack (&packer, ((const Unaligned *) record)[i]);
  self->count += (guint) __builtin_popcount (packer.bits);
}

/* Reads the records from @first on, and returns which lanes hold one. */
KERNEL B
queue_read (const Queue *self, guint first, gpointer record, guint n_fields)
{
#pragma GCC unroll 32
  for (guint i = 0; i < n_fields; i++)
    ((Unaligned *) record)[i] = *(const Unaligned *) (self->fields + i * self->stride + first);
  return lanes_below (first, self->count);
}
