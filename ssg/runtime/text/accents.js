/**
 * Takes away accents and optional vowel points, as ssg/puzzles/letters.py does.
 * @param {string} text
 */
export function withoutAccents(text) {
  const accents = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05bf-\u05c7]|\u0640|[\u064b-\u065f]|\u0670|\ufe0f/g;
  return text.normalize("NFD").replace(accents, "").normalize();
}
