/* Embree 3 or 4, whichever the build found. They differ in how a query is passed. */
#pragma once

#include <stdbool.h>

#ifdef INLAY_EMBREE_4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

/* A callback's `context` points at the query, so a struct that starts with one can carry more. */
typedef struct {
#ifdef INLAY_EMBREE_4
  struct RTCRayQueryContext context;
  enum RTCRayQueryFlags flags;
  RTCFilterFunctionN filter;
#else
  struct RTCIntersectContext context;
#endif
} EmbreeQuery;

/* EMBREE_INTERSECT() and EMBREE_OCCLUDED() are the arguments that follow the scene in the calls of
 * those names. A query's filter is called only in a scene that has EMBREE_SCENE_FLAG_FILTERS. */
#ifdef INLAY_EMBREE_4
#define EMBREE_ARGUMENTS(type, query)                                                              \
  (&(struct type){ .flags = (query)->flags,                                                        \
                   .feature_mask = RTC_FEATURE_FLAG_ALL,                                           \
                   .context = &(query)->context,                                                   \
                   .filter = (query)->filter })
#define EMBREE_INTERSECT(query, rays) (rays), EMBREE_ARGUMENTS (RTCIntersectArguments, query)
#define EMBREE_OCCLUDED(query, rays) (rays), EMBREE_ARGUMENTS (RTCOccludedArguments, query)
#define EMBREE_SCENE_FLAG_FILTERS RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS
#else
#define EMBREE_INTERSECT(query, rays) &(query)->context, (rays)
#define EMBREE_OCCLUDED(query, rays) &(query)->context, (rays)
#define EMBREE_SCENE_FLAG_FILTERS RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION
#endif

/* @filter may be NULL. */
static inline EmbreeQuery
embree_make_query (bool coherent, RTCFilterFunctionN filter)
{
  EmbreeQuery query;

#ifdef INLAY_EMBREE_4
  rtcInitRayQueryContext (&query.context);
  query.flags = (coherent ? RTC_RAY_QUERY_FLAG_COHERENT : 0) |
                (filter ? RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER : 0);
  query.filter = filter;
#else
  rtcInitIntersectContext (&query.context);
  query.context.flags = coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : 0;
  query.context.filter = filter;
#endif
  return query;
}
