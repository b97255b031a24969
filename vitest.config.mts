import { defineConfig } from 'vitest/config';

// Tests use the simulated model, so a developer's real key must never reach them.
for (const name of Object.keys(process.env)) {
  if (name.startsWith('ANTHROPIC_')) Reflect.deleteProperty(process.env, name);
}

const inRealN8n = 'backend/test/n8n/**/*.test.ts';
const exclude = ['**/node_modules/**', '**/dist/**', '.relay/**'];
const oxc = { jsx: { runtime: 'automatic', importSource: 'preact' } } as const;

export default defineConfig({
  test: {
    globalSetup: 'backend/test/support/global-setup.ts',
    projects: [
      {
        extends: false,
        oxc,
        test: {
          name: 'relay',
          include: ['**/*.test.ts'],
          exclude: [...exclude, inRealN8n],
          // Much of a test's time is spent waiting, so no core is kept back.
          maxWorkers: '100%',
          testTimeout: 60_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
      {
        extends: false,
        oxc,
        test: {
          name: 'n8n',
          include: [inRealN8n],
          exclude,
          // Each file boots an n8n, and the first may have to install it.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 300_000,
          hookTimeout: 900_000,
          expect: { poll: { timeout: 60_000, interval: 250 } },
        },
      },
    ],
  },
});
