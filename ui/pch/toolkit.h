/* Precompiled, since reading these is most of the work of compiling a panel. Files still include
 * what they use. */
#include <adwaita.h>
