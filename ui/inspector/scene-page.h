/* The whole scene: objects, lights, camera and surroundings. It follows the document by itself. */
#pragma once

#include "core/scene/scene.h"
#include "ui/inspector/field-list.h"

G_BEGIN_DECLS

InlayFieldList *inlay_scene_page_new (InlayDocument *document);

/* What the document last came to, which knows the meshes' parts and where the camera stands. */
void inlay_scene_page_set_scene (InlayFieldList *form, InlayScene *scene);

G_END_DECLS
