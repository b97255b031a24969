import { findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';

const backendFolder = dirname(findPackageJSON(import.meta.url) ?? '');

/** A path inside the backend's package, the same from source and from the build. */
export function packageFile(...path: string[]): string {
  return join(backendFolder, ...path);
}
