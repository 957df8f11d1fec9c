/* For passes that need only the rasteriser's own depth, or its count of pixels. */

void
main ()
{
}
