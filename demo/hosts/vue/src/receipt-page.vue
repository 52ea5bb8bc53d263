<script setup lang="ts">
import { A2uiSurface } from 'a2ui-surface/vue';
import { onMounted, useTemplateRef } from 'vue';
import { useRoute } from 'vue-router';
import { receipt } from '../../shop';

const { query } = useRoute();
const surface = useTemplateRef('surface');
onMounted(() => surface.value?.element?.push(receipt(Number(query.stars))));
</script>

<template>
  <A2uiSurface ref="surface" />
</template>
