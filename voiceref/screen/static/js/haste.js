// Nobody takes in a new view, or means a press twice, in less than a quarter of a second.

const HASTE_MS = 250;

/** Whether that moment, by Date.now(), has only just passed. The clock may have been set since. */
export const isRecent = (moment) => Math.abs(Date.now() - moment) < HASTE_MS;
