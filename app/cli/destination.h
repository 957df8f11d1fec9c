/* Checks on a path that a command is about to write, made before any long work. Each says why, if
 * it does not return CLI_SUCCESS. */
#pragma once

#include "app/cli/input.h"
#include "core/scene/scene.h"

/* Whether @path can be created or replaced. Nothing is left behind. */
CliStatus cli_destination_check_writable (const char *path);

/* Whether writing @path would destroy the document or a file that it names. Files are compared by
 * identity, so no link or spelling hides one. */
CliStatus cli_destination_check_document (const char *path, const CliInput *input);

/* Likewise for the images that the scene's mesh files name. */
CliStatus cli_destination_check_scene (const char *path, const InlayScene *scene);
