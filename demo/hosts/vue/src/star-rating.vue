<script setup lang="ts">
defineOptions({ inheritAttrs: false });
const { value = 0 } = defineProps<{ value?: number }>();
const emit = defineEmits<{ 'a2ui-write': [{ property: string; value: number }] }>();
</script>

<template>
  <button
    v-for="stars in 5"
    :key="stars"
    part="star"
    :aria-label="`${stars} of 5`"
    :aria-pressed="stars === value"
    @click="emit('a2ui-write', { property: 'value', value: stars })"
  >
    {{ stars <= value ? '★' : '☆' }}
  </button>
</template>
