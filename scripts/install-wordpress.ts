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
  // The package demands a web server and a way to run PHP in it. These choices start no service.
  const unused = ['mini-httpd', 'php', 'php-cgi'];
  aptInstall('wordpress', 'wordpress-theme-twentytwentythree', 'php-cli', 'php-xml', 'mariadb-server-core', ...unused);
}
