import type { SurfaceElement } from 'a2ui-surface';
import { A2uiSurface } from 'a2ui-surface/react';
import { useEffect, useRef } from 'react';
import { savedMessages } from '../../shop';

export function ReceiptPage() {
  const surface = useRef<SurfaceElement>(null);
  useEffect(() => {
    const element = surface.current!;
    element.push(savedMessages);
    return () => element.push({ version: '1.0', deleteSurface: { surfaceId: 'receipt' } });
  }, []);
  return <A2uiSurface ref={surface} />;
}
