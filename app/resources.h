/* Finds what the programs need while running, whether they are installed or in the build tree. */
#pragma once

/* Returns the path @installed if there is such a file, or else @built. Both start from the
 * program's own folder, so an installed tree may be moved. */
char *resources_find (const char *installed, const char *built);

/* Makes gettext() use Inlay's translations. @built is as above. */
void resources_bind_translations (const char *built);
