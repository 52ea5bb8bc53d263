/** Writes the basic catalog's icons, taken from Tabler, as one path each. */
import { readFileSync, writeFileSync } from 'node:fs';
import svgpath from 'svgpath';

const TABLER_NAMES = {
  accountCircle: 'user-circle',
  add: 'plus',
  arrowBack: 'arrow-left',
  arrowForward: 'arrow-right',
  attachFile: 'paperclip',
  calendarToday: 'calendar',
  call: 'phone',
  camera: 'camera',
  check: 'check',
  close: 'x',
  delete: 'trash',
  download: 'download',
  edit: 'pencil',
  event: 'calendar-event',
  error: 'alert-circle',
  fastForward: 'player-track-next',
  favorite: 'heart',
  favoriteOff: 'heart',
  folder: 'folder',
  help: 'help',
  home: 'home',
  info: 'info-circle',
  locationOn: 'map-pin',
  lock: 'lock',
  lockOpen: 'lock-open',
  mail: 'mail',
  menu: 'menu-2',
  moreVert: 'dots-vertical',
  moreHoriz: 'dots',
  notificationsOff: 'bell-off',
  notifications: 'bell',
  pause: 'player-pause',
  payment: 'credit-card',
  person: 'user',
  phone: 'phone',
  photo: 'photo',
  play: 'player-play',
  print: 'printer',
  refresh: 'refresh',
  rewind: 'player-track-prev',
  search: 'search',
  send: 'send-2',
  settings: 'settings',
  share: 'share',
  shoppingCart: 'shopping-cart',
  skipNext: 'player-skip-forward',
  skipPrevious: 'player-skip-back',
  star: 'star',
  starHalf: 'star-half',
  starOff: 'star',
  stop: 'player-stop',
  upload: 'upload',
  visibility: 'eye',
  visibilityOff: 'eye-off',
  volumeDown: 'volume-2',
  volumeMute: 'volume-4',
  volumeOff: 'volume-3',
  volumeUp: 'volume',
  warning: 'alert-triangle',
};

const icons: Record<string, [tag: 'path', { d: string }][]> = JSON.parse(
  readFileSync(new URL(import.meta.resolve('@tabler/icons/tabler-nodes-outline.json')), 'utf8'),
);

/** Spells each shape one way, which compresses best. A tenth of a unit is under a tenth of a pixel. */
const compact = (path: string) =>
  svgpath(path)
    .rel()
    .round(1)
    .iterate((segment) => {
      // A circle has no rotation.
      if (segment[0] === 'a' && segment[1] === segment[2]) segment[3] = 0;
      if (segment[0] === 'l' && !segment[2]) return [['h', segment[1]]];
      if (segment[0] === 'l' && !segment[1]) return [['v', segment[2]]];
      // Half a circle is both the large arc and the small one.
      if (segment[0] === 'a' && Math.hypot(segment[6], segment[7]) === 2 * segment[1]) segment[4] = 0;
    })
    .toString()
    .replace(/(?<![\d.])0\./g, '.')
    .replace(/(?<=\.\d) \./g, '.');

const paths = Object.values(TABLER_NAMES).map((name) => icons[name].map(([, { d }]) => compact(d)).join(''));

// Kept apart, the names repeat the catalog's list of them, which gzip stores once.
writeFileSync(
  'catalogs/basic/icons.generated.ts',
  `const NAMES = ${JSON.stringify(Object.keys(TABLER_NAMES))};
const PATHS = ${JSON.stringify(paths, null, 2)};
export const ICONS = Object.fromEntries(NAMES.map((name, index) => [name, PATHS[index]]));\n`,
);
