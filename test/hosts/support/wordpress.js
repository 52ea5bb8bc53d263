/** Debian's WordPress, copied to a folder of its own, with its own database and no way out to the network. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { UNPACKED } from '../../../scripts/wordpress-source.js';
import { until } from '../../support/browser.js';
import { run, temporaryFolder } from './project.js';
import { freePort } from '../../support/free-port.js';

export const PASSWORD = 'only-for-this-test';

const config = (folder, origin) => `<?php
define('DB_NAME', 'wordpress');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:${folder}/socket');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '${origin}');
define('WP_SITEURL', '${origin}');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('FS_METHOD', 'direct');
define('WP_DEBUG', true);
define('WP_DEBUG_DISPLAY', false);
define('WP_DEBUG_LOG', '${folder}/debug.log');
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';`;

const OFFLINE = `<?php
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site makes no requests.'));
add_filter('pre_wp_mail', '__return_false');
add_filter('pre_option_show_avatars', '__return_zero');`;

const INSTALL = `define('WP_INSTALLING', true);
require 'wp-load.php';
require 'wp-admin/includes/upgrade.php';
wp_install('Shop', 'admin', 'admin@example.com', false, '', '${PASSWORD}');
wp_insert_user(['user_login' => 'author', 'user_pass' => '${PASSWORD}', 'role' => 'author']);`;

/** `php` runs code inside the site, and resolves to what it printed. */
export async function startWordPress(t) {
  const servers = [];
  // Registered first, so that the servers have stopped before their folder goes.
  t.after(() => Promise.all(servers.map((server) => server.kill('SIGKILL') && once(server, 'exit'))));
  const start = (command, ...args) => servers.push(spawn(command, args, { stdio: 'ignore' }));
  const folder = temporaryFolder(t);
  const site = `${folder}/site`;
  const origin = `http://127.0.0.1:${await freePort()}`;

  const database = ['--no-defaults', `--datadir=${folder}/data`, `--user=${userInfo().username}`];
  await run(folder, ['mariadb-install-db', ...database, '--auth-root-authentication-method=normal', '--skip-test-db']);
  start('/usr/sbin/mariadbd', ...database, '--skip-networking', `--socket=${folder}/socket`);

  // Debian links to shared libraries' files, and to its own configuration.
  await run(folder, ['cp', '--recursive', '--dereference', `${UNPACKED}/usr/share/wordpress`, site]);
  writeFileSync(`${site}/wp-config.php`, config(folder, origin));
  mkdirSync(`${site}/wp-content/mu-plugins`);
  writeFileSync(`${site}/wp-content/mu-plugins/offline.php`, OFFLINE);

  const create = `(new mysqli('localhost', 'root', '', '', 0, '${folder}/socket'))->query('CREATE DATABASE wordpress');`;
  await until(
    () =>
      run(site, ['php', '-r', create]).then(
        () => true,
        () => false,
      ),
    'MariaDB answers',
  );
  await run(site, ['php', '-r', INSTALL]);
  start('php', '-S', new URL(origin).host, '-t', site);
  await until(() => fetch(`${origin}/wp-login.php`).catch(() => false), 'WordPress answers');

  return {
    origin,
    site,
    log: `${folder}/debug.log`,
    php: (code) => run(site, ['php', '-r', `require 'wp-load.php'; ${code}`]),
  };
}
