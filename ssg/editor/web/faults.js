/** Something could not be done. Its message is for the author. */
export class Refusal extends Error {}

/** A file is no longer the version that an edit was made to. */
export class Conflict extends Error {}

/** @param {{result?: any, refusal?: string, conflict?: boolean}} answer from the server or a worker */
export function resultOf({ result, refusal, conflict }) {
  if (conflict) throw new Conflict();
  if (refusal) throw new Refusal(refusal);
  return result;
}

/** @param {unknown} error */
export const wordsFor = (error) =>
  error instanceof Refusal ? error.message : `Something went wrong in the editor itself (${error}).`;
