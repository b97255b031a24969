import type { Settings } from '../../support/index.ts';
import { to } from '../paths.ts';

/** From the settings, never from a request: a forged Host header would send the token elsewhere. */
export function publicAddress({ publicUrl, port }: Settings, path: string): string {
  return new URL(to(path), publicUrl ?? `http://127.0.0.1:${port}`).href;
}

export function passwordLink(settings: Settings, token: string): string {
  return publicAddress(settings, `/password/${token}`);
}
