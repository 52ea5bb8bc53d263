import { fileURLToPath } from 'node:url';

/** The Debian suite whose WordPress the tests run. `sid` has the newest; WORDPRESS_SUITE=bookworm is 6.1. */
export const SUITE = process.env.WORDPRESS_SUITE ?? 'sid';

/** Where its packages are unpacked. */
export const UNPACKED = fileURLToPath(new URL(`../.cache/wordpress/${SUITE}`, import.meta.url));
