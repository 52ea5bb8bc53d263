<script setup lang="ts">
import type { Action } from 'a2ui-surface';
import { A2uiSurface } from 'a2ui-surface/vue';
import { ref } from 'vue';
import { withToken } from '../../shop';

const last = ref<Action>();
</script>

<template>
  <A2uiSurface transport="/hosts/agent" :fetch="withToken" @action="last = $event.detail">
    <template #loading>Asking the agent…</template>
  </A2uiSurface>
  <p v-if="last">Vue got {{ last.name }} with {{ last.context.stars }} stars.</p>
</template>
