export default { base: '/hosts/react/' };
