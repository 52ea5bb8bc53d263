/** Writes the basic catalog's icons, taken from Lucide, as one path each. */
import { writeFileSync } from 'node:fs';
import { icons, type IconNode } from 'lucide';
import svgpath from 'svgpath';

const LUCIDE_NAMES = {
  accountCircle: 'CircleUser',
  add: 'Plus',
  arrowBack: 'ArrowLeft',
  arrowForward: 'ArrowRight',
  attachFile: 'Paperclip',
  calendarToday: 'Calendar',
  call: 'Phone',
  camera: 'Camera',
  check: 'Check',
  close: 'X',
  delete: 'Trash',
  download: 'Download',
  edit: 'Pencil',
  event: 'CalendarCheck',
  error: 'CircleAlert',
  fastForward: 'FastForward',
  favorite: 'Heart',
  favoriteOff: 'Heart',
  folder: 'Folder',
  help: 'CircleQuestionMark',
  home: 'House',
  info: 'Info',
  locationOn: 'MapPin',
  lock: 'Lock',
  lockOpen: 'LockOpen',
  mail: 'Mail',
  menu: 'Menu',
  moreVert: 'EllipsisVertical',
  moreHoriz: 'Ellipsis',
  notificationsOff: 'BellOff',
  notifications: 'Bell',
  pause: 'Pause',
  payment: 'CreditCard',
  person: 'User',
  phone: 'Phone',
  photo: 'Image',
  play: 'Play',
  print: 'Printer',
  refresh: 'RotateCw',
  rewind: 'Rewind',
  search: 'Search',
  send: 'SendHorizontal',
  settings: 'Settings',
  share: 'Share2',
  shoppingCart: 'ShoppingCart',
  skipNext: 'SkipForward',
  skipPrevious: 'SkipBack',
  star: 'Star',
  starHalf: 'StarHalf',
  starOff: 'Star',
  stop: 'Square',
  upload: 'Upload',
  visibility: 'Eye',
  visibilityOff: 'EyeOff',
  volumeDown: 'Volume1',
  volumeMute: 'Volume',
  volumeOff: 'VolumeX',
  volumeUp: 'Volume2',
  warning: 'TriangleAlert',
} satisfies Record<string, keyof typeof icons>;

function outline([shape, attributes]: IconNode[number]): string {
  const number = (name: string) => Number(attributes[name] ?? 0);
  switch (shape) {
    case 'path':
      return String(attributes.d);
    case 'line':
      return `M${attributes.x1} ${attributes.y1}L${attributes.x2} ${attributes.y2}`;
    case 'polyline':
      return `M${attributes.points}`;
    case 'circle': {
      const r = number('r');
      const half = (dx: number) => `a${r} ${r} 0 0 0 ${dx} 0`;
      return `M${number('cx') - r} ${number('cy')}${half(2 * r)}${half(-2 * r)}`;
    }
    case 'rect': {
      const r = number('rx');
      const [w, h] = [number('width') - 2 * r, number('height') - 2 * r];
      const corner = (dx: number, dy: number) => `a${r} ${r} 0 0 1 ${dx} ${dy}`;
      return `M${number('x') + r} ${number('y')}h${w}${corner(r, r)}v${h}${corner(-r, r)}h${-w}${corner(-r, -r)}v${-h}${corner(r, -r)}`;
    }
    default:
      throw new Error(`No path for a <${shape}>`);
  }
}

/** A tenth of a unit is under a tenth of a pixel. */
const compact = (path: string) => svgpath(path).rel().round(1).toString().replace(/\b0\./g, '.');

const paths = Object.entries(LUCIDE_NAMES).map(([name, source]) => [
  name,
  icons[source].map((shape) => compact(outline(shape))).join(''),
]);

writeFileSync(
  'catalogs/basic/icons.generated.ts',
  `export const ICONS: Record<string, string> = ${JSON.stringify(Object.fromEntries(paths), null, 2)};\n`,
);
