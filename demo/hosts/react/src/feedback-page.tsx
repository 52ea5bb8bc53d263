import type { Action } from 'a2ui-surface';
import { A2uiSurface } from 'a2ui-surface/react';
import { useState } from 'react';
import { withToken } from '../../shop';

export function FeedbackPage() {
  const [last, setLast] = useState<Action>();
  return (
    <>
      <A2uiSurface transport="/hosts/agent" fetch={withToken} onAction={(event) => setLast(event.detail)}>
        <div slot="loading">Asking the agent…</div>
      </A2uiSurface>
      {last && <p>{`React got ${last.name} with ${last.context.stars} stars.`}</p>}
    </>
  );
}
