/* Finds what the programs read while running, whether they are installed or in the build tree. */
#pragma once

/* Returns the folder @built, which is relative to the program's own, or else @installed. */
char *resources_find_folder (const char *built, const char *installed);

/* Makes gettext() use Inlay's translations. @built is as above. */
void resources_bind_translations (const char *built);
