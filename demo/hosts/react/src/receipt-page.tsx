import type { SurfaceElement } from 'a2ui-surface';
import { A2uiSurface } from 'a2ui-surface/react';
import { useEffect, useRef } from 'react';
import { useSearchParams } from 'react-router';
import { receipt } from '../../shop';

export function ReceiptPage() {
  const stars = Number(useSearchParams()[0].get('stars'));
  const surface = useRef<SurfaceElement>(null);
  useEffect(() => {
    const element = surface.current!;
    element.push(receipt(stars));
    return () => element.push({ version: '1.0', deleteSurface: { surfaceId: 'receipt' } });
  }, [stars]);
  return <A2uiSurface ref={surface} />;
}
