import { defineConfig } from 'vitest/config';

// Scripts that need the tests' backend and browser: `npm run tool -- NAME`.
export default defineConfig({
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  test: {
    include: ['backend/tools/*.tool.ts'],
    globalSetup: 'backend/test/support/global-setup.ts',
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 900_000,
    hookTimeout: 120_000,
  },
});
