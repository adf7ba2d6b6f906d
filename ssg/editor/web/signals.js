/** Something that happens, and that several parts of the editor follow. @template [News=void] */
export class Signal {
  /** @type {((news: News) => unknown)[]} */
  #listeners = [];

  /** @param {(news: News) => unknown} listener */
  on(listener) {
    this.#listeners.push(listener);
  }

  /** @param {News} news */
  send(news) {
    for (const listener of this.#listeners) listener(news);
  }
}

/**
 * Gives a function that asks for some work. The work begins once there has been no request for `pause`
 * milliseconds, or `longest` after the first. It never runs twice at once.
 * @param {() => Promise<unknown>} work
 * @param {number} pause
 * @param {number} longest
 */
export function afterPause(work, pause, longest = Number.POSITIVE_INFINITY) {
  let [timer, firstAsked, isRunning, isDue] = [0, 0, false, false];
  const run = async () => {
    firstAsked = 0;
    isDue = isRunning;
    if (isRunning) return;
    isRunning = true;
    try {
      await work();
    } finally {
      isRunning = false;
      if (isDue) run();
    }
  };
  return () => {
    firstAsked ||= Date.now();
    clearTimeout(timer);
    timer = setTimeout(run, Math.min(pause, firstAsked + longest - Date.now()));
  };
}
