// Browsers send a host's cookies to every port. With the pages and their cookies under one path,
// an n8n on the same host never receives a reviewer's session.
export const ROOT = '/app';

type Query = Record<string, string | undefined>;

/** A page's address. Empty values are left out of the query. */
export function to(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : []));
  const search = new URLSearchParams(given).toString();
  return `${ROOT}${path}${search && '?'}${search}`;
}

/** Where to go after signing in: one of these pages, and never another site. */
export function localAddress(address = ''): string {
  return /^\/app\/[\w\-/?=&%+.]*$/.test(address) && !/\.\.|%2e/i.test(address) ? address : to('/');
}
