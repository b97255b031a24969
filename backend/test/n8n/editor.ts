import type { Browser } from 'playwright-core';
import type { RunningN8n } from '../../src/stack/index.ts';

/** Signs in to n8n's editor and opens a workflow's canvas. */
export async function openCanvas(
  browser: Browser,
  n8n: RunningN8n,
  workflowId: string,
  viewport = { width: 1600, height: 1000 },
) {
  const page = await browser.newPage({ baseURL: n8n.url, viewport });
  await page.route(
    (url) => url.origin !== n8n.url,
    (route) => route.abort(),
  );
  await page.request.post('/rest/login', {
    data: { emailOrLdapLoginId: n8n.login.email, password: n8n.login.password },
  });
  await page.goto(`/workflow/${workflowId}`);
  await page.locator('[data-test-id="canvas-node"]').first().waitFor({ timeout: 120_000 });
  return page;
}
