const TICK_MS = 100;

/**
 * Calls `expire` after some seconds, and returns what cancels that. It counts ticks, so that time in
 * which this process was suspended does not count.
 */
export function afterSecondsAwake(seconds: number, expire: () => void): () => void {
  let ticks = 0;
  const timer = setInterval(() => {
    ticks++;
    if (ticks * TICK_MS >= seconds * 1000) expire();
  }, TICK_MS);
  return () => clearInterval(timer);
}
