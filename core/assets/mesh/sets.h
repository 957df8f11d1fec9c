/* Disjoint sets, as an array in which each element starts as its own parent. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the root of @element. */
static inline guint32
inlay_sets_find (guint32 *parents, guint32 element)
{
  while (parents[element] != element)
    element = parents[element] = parents[parents[element]];
  return element;
}

/* The lower root becomes that of both. */
static inline void
inlay_sets_join (guint32 *parents, guint32 a, guint32 b)
{
  a = inlay_sets_find (parents, a);
  b = inlay_sets_find (parents, b);
  parents[MAX (a, b)] = MIN (a, b);
}

G_END_DECLS
