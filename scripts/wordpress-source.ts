import { fileURLToPath } from 'node:url';

/** The Debian suite whose WordPress the tests run. A stable one keeps its version, while `sid` has the newest. */
export const SUITE = process.env.WORDPRESS_SUITE ?? 'trixie';

/** Where its packages are unpacked. */
export const UNPACKED = fileURLToPath(new URL(`../.cache/wordpress/${SUITE}`, import.meta.url));
