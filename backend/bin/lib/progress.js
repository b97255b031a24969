const REMINDER_MS = 20_000;

/**
 * Announces slow work, and shows that it is still going. Standard output belongs to the command.
 * @param {string} doing
 * @param {() => Promise<void>} work
 */
export async function withProgress(doing, work) {
  const started = Date.now();
  console.error(`${doing}…`);
  const reminder = setInterval(() => {
    console.error(`  still working (${Math.round((Date.now() - started) / 1000)} s)`);
  }, REMINDER_MS);
  try {
    await work();
  } finally {
    clearInterval(reminder);
  }
}
