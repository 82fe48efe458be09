/** The page's limits. The engine refuses more with a fault that says so. */

/** The most cells in a maze or a puzzle. In a picture, each pixel may be a cell. */
export const MOST_CELLS = 4096 * 4096;

/** The most pixels in a picture. */
export const MOST_PIXELS = 8192 * 8192;

/** The largest file that is read. */
export const MOST_FILE_BYTES = 64 * 2 ** 20;

/** For a request that names no time limit. */
export const DEFAULT_SECONDS = 10;
