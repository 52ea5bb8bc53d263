import type { SurfaceElement } from 'a2ui-surface';
import { A2uiSurface } from 'a2ui-surface/react';
import { useEffect, useRef } from 'react';
import { savedMessages } from '../../shop';

export function ReceiptPage() {
  const surface = useRef<SurfaceElement>(null);
  useEffect(() => surface.current?.push(savedMessages), []);
  return <A2uiSurface ref={surface} />;
}
