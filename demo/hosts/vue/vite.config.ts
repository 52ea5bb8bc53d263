import vue from '@vitejs/plugin-vue';

export default { base: '/hosts/vue/', plugins: [vue()] };
