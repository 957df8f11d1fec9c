/* The editor's application object. Each process is its own instance, so it needs no session bus. */
#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define INLAY_TYPE_APPLICATION (inlay_application_get_type ())
G_DECLARE_FINAL_TYPE (InlayApplication, inlay_application, INLAY, APPLICATION, AdwApplication)

/* Call inlay_settings_open() first. */
InlayApplication *inlay_application_new (const char *examples_folder);

G_END_DECLS
