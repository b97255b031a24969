import { serve } from '../app.ts';
import { RelayError, systemCodeOf } from '../support/index.ts';
import { withRelay } from './installation.ts';
import { stopSignal, whenAborted } from './stop-signal.ts';

export function serveUntilStopped(): Promise<undefined> {
  const signal = stopSignal();
  return withRelay(async (relay) => {
    const { stop } = await serve(relay).catch((error: unknown) => {
      if (systemCodeOf(error) !== 'EADDRINUSE') throw error;
      const message = `Port ${relay.settings.port} is in use.`;
      throw new RelayError('port_in_use', message, 'Set RELAY_PORT to a free one.');
    });
    await whenAborted(signal);
    // What is still in flight by then is recovered as it is after a crash.
    setTimeout(() => {
      relay.log.error('stopped with work in flight: raise RELAY_SHUTDOWN_SECONDS to wait for it');
      process.exit(1);
    }, relay.settings.shutdownMs).unref();
    await stop();
    return undefined;
  });
}
