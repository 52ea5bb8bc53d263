import { existsSync } from 'node:fs';
import { aptInstall } from './apt.js';

const NEEDED = [
  '/usr/share/wordpress/wp-content/themes/twentytwentythree',
  '/usr/share/wordpress/wp-load.php',
  '/usr/bin/php',
  '/usr/sbin/mariadbd',
];

if (!NEEDED.every(existsSync)) {
  if (!existsSync('/etc/debian_version')) throw new Error("The WordPress test needs Debian's packages.");
  // The package demands a web server, which the test doesn't use. Unlike Apache, this one listens only on localhost.
  const server = 'mini-httpd';
  aptInstall('wordpress', 'wordpress-theme-twentytwentythree', 'php-cli', 'php-xml', 'mariadb-server-core', server);
}
