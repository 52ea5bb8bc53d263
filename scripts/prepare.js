/**
 * Builds the package when another project installs it from git. npm also runs this after every install in the
 * checkout itself, where `npm test` and `npm start` do their own build.
 */
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { sep } from 'node:path';

const { INIT_CWD } = process.env;
const inCheckout = INIT_CWD && (realpathSync(INIT_CWD) + sep).startsWith(process.cwd() + sep);

if (!inCheckout) execSync('npm run build', { stdio: 'inherit' });
