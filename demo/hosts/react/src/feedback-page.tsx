import type { Action, SurfaceElement } from 'a2ui-surface';
import { A2uiSurface } from 'a2ui-surface/react';
import { useNavigate } from 'react-router';
import { withToken } from '../../shop';

export function FeedbackPage() {
  const navigate = useNavigate();

  async function onAction(event: CustomEvent<Action>) {
    event.preventDefault();
    const arrived = await (event.target as SurfaceElement).send(event.detail);
    if (arrived) await navigate(`/receipt?stars=${Number(event.detail.context.stars)}`);
  }

  return (
    <A2uiSurface transport="/hosts/agent" fetch={withToken} onAction={onAction}>
      <div slot="loading">Asking the agent…</div>
    </A2uiSurface>
  );
}
