/* A small forward renderer that knows nothing of Inlay but the files of a GLSL export. */
#pragma once

#include <json.h>

/* Draws what @description says, in an OpenGL or OpenGL ES context of its own, over a transparent
 * frame. Returns RGBA, top row first. */
float *test_engine_draw (json_object *description, const char *folder, int size);
