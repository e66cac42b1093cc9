// What the meter in a process and the marker agree on.

/** The meter writes lines here: the milliseconds of processor time so far, or "waiting". */
export const METER_FD = 4;
export const TICK_MS = 100;
