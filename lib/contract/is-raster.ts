const RASTER_TYPES: readonly string[] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** These cannot hold a script, so they are the only files that a browser is allowed to show. */
export function isRaster(mediaType: string): boolean {
  return RASTER_TYPES.includes(mediaType);
}
