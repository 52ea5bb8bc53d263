import { existsSync, rmSync } from 'node:fs';
import { aptInstall, aptUnpack, hasApt } from './apt.js';
import { SUITE, UNPACKED } from './wordpress-source.js';

const PROGRAMS = ['php-cli', 'php-xml', 'php-mysql', 'php-gd', 'mariadb-server-core', 'mariadb-client-core'];
/** Debian's WordPress links to the files of these libraries. */
const LIBRARIES = [
  'libjs-cropper',
  'libjs-jquery-ui',
  'libjs-lodash',
  'libjs-underscore',
  'libphp-phpmailer',
  'php-getid3',
];

if (!hasApt) throw new Error("The WordPress test needs Debian's packages.");
if (![UNPACKED, '/usr/bin/php', '/usr/sbin/mariadbd'].every(existsSync)) aptInstall(...PROGRAMS);
if (!existsSync(UNPACKED)) aptUnpack(SUITE, ['wordpress', 'wordpress-theme-twentytwentythree', ...LIBRARIES], UNPACKED);
// These link to the system's /etc. Only Apache reads the first, and only a request to another site the second.
for (const link of ['.htaccess', 'wp-includes/certificates/ca-bundle.crt'])
  rmSync(`${UNPACKED}/usr/share/wordpress/${link}`, { force: true });
