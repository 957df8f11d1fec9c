/* A shadow map needs only the rasteriser's own depth. */

void
main ()
{
}
