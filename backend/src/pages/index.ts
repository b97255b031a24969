export { passwordLink } from './account/links.ts';
export { pages } from './plugin.tsx';
