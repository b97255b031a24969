import getPort from 'get-port';

export const LOOPBACK = '127.0.0.1';

/** The preferred port if it is free on loopback, otherwise any port that is. */
export function freePort(preferred?: number): Promise<number> {
  return getPort({ host: LOOPBACK, port: preferred });
}
