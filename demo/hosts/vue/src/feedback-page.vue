<script setup lang="ts">
import type { Action, SurfaceElement } from 'a2ui-surface';
import { A2uiSurface } from 'a2ui-surface/vue';
import { useRouter } from 'vue-router';
import { withToken } from '../../shop';

const router = useRouter();

async function onAction({ target, detail }: CustomEvent<Action>) {
  const arrived = await (target as SurfaceElement).send(detail);
  if (arrived) await router.push(`/receipt?stars=${Number(detail.context.stars)}`);
}
</script>

<template>
  <A2uiSurface transport="/hosts/agent" :fetch="withToken" @action.prevent="onAction">
    <template #loading>Asking the agent…</template>
  </A2uiSurface>
</template>
