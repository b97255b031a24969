export { pages } from './plugin.tsx';
