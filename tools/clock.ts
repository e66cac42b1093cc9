const TICK_MS = 100;

/**
 * Calls `expire` after some seconds, not counting time in which this process is suspended. Returns a
 * function that cancels it.
 */
export function afterSecondsAwake(seconds: number, expire: () => void): () => void {
  let ticks = 0;
  const timer = setInterval(() => {
    ticks++;
    if (ticks * TICK_MS >= seconds * 1000) expire();
  }, TICK_MS);
  return () => clearInterval(timer);
}
