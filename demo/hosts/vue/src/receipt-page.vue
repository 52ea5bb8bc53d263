<script setup lang="ts">
import { A2uiSurface } from 'a2ui-surface/vue';
import { onMounted, useTemplateRef } from 'vue';
import { savedMessages } from '../../shop';

const surface = useTemplateRef('surface');
onMounted(() => surface.value?.element?.push(savedMessages));
</script>

<template>
  <A2uiSurface ref="surface" />
</template>
