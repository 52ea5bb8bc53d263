import { existsSync, rmSync } from 'node:fs';
import { aptInstall, aptUnpack } from './apt.js';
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
  'ca-certificates',
];

if (!existsSync('/etc/debian_version')) throw new Error("The WordPress test needs Debian's packages.");
if (![UNPACKED, '/usr/bin/php', '/usr/sbin/mariadbd'].every(existsSync)) aptInstall(...PROGRAMS);
if (!existsSync(UNPACKED)) aptUnpack(SUITE, ['wordpress', 'wordpress-theme-twentytwentythree', ...LIBRARIES], UNPACKED);
// It links to the system's /etc, and only Apache reads it.
rmSync(`${UNPACKED}/usr/share/wordpress/.htaccess`, { force: true });
