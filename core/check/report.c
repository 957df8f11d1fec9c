#include "core/check/report.h"

void
inlay_verdict_clear (InlayVerdict *self)
{
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  g_clear_pointer (&self->failure, g_free);
}

gboolean
inlay_verdict_fails (const InlayVerdict *self, gboolean strict)
{
  return inlay_findings_count (self->findings, INLAY_SEVERITY_ERROR) > 0 ||
         (strict && inlay_findings_count (self->findings, INLAY_SEVERITY_WARNING) > 0);
}
