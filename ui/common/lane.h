/* Background work of which only the latest request matters. One job runs at a time, and one waits.
 */
#pragma once

#include "ui/common/background.h"

G_BEGIN_DECLS

typedef struct InlayLane InlayLane;

/* Called on the main thread, with a job that has been worked. */
typedef void (*InlayLaneFunc) (gpointer owner, gpointer job);

InlayLane *inlay_lane_new (InlayJobFunc work, InlayLaneFunc deliver, GDestroyNotify free_job,
                           gpointer owner);
/* Returns at once, and nothing more is delivered. */
void inlay_lane_free (InlayLane *self);

/* Takes over @job, in place of any that is waiting. The running one is still delivered, or a long
 * drag would show nothing. */
void inlay_lane_submit (InlayLane *self, gpointer job);
/* No job that has been submitted so far is delivered. */
void inlay_lane_discard (InlayLane *self);

gboolean inlay_lane_is_idle (const InlayLane *self);

G_END_DECLS
