// The learning platform's SCORM 1.2 interface. Without one, the story is an ordinary page.

const MOST_PARENTS = 7;

/** @param {any} frame */
function interfaceAbove(frame) {
  for (let up = 0; frame && up <= MOST_PARENTS; up++, frame = frame.parent) {
    try {
      if (frame.API?.LMSInitialize) return frame.API;
    } catch {
      // A frame from another origin says nothing, but the one above it may.
    }
  }
}

export const platform = interfaceAbove(window) ?? interfaceAbove(opener) ?? interfaceAbove(top?.opener);
platform?.LMSInitialize("");

/** @param {string} name within `cmi` */
export const platformValue = (name) => `${platform?.LMSGetValue(`cmi.${name}`) ?? ""}`;

/** A platform would store whatever a review sent it. */
export const isReview = /review|browse/.test(platformValue("core.lesson_mode"));

export let isFinished = !platform;

/** @type {Record<string, string>} */
const sentValues = {};

/** @param {string} name within `cmi` @param {string | number} value */
export function tellPlatform(name, value) {
  if (isFinished || isReview || sentValues[name] === `${value}`) return;
  sentValues[name] = `${value}`;
  platform.LMSSetValue(`cmi.${name}`, `${value}`);
}

export function commitToPlatform() {
  if (isFinished || isReview) return;
  const seconds = Math.floor(performance.now() / 1000);
  const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
    `${Math.floor(part)}`.padStart(2, "0"),
  );
  tellPlatform("core.session_time", time.join(":"));
  platform.LMSCommit("");
}

export function leavePlatform() {
  commitToPlatform();
  if (!isFinished) platform.LMSFinish("");
  isFinished = true;
}
