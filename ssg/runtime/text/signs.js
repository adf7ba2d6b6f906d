/**
 * Whether two texts in lower case, with the same digits, also have the same numbers: -5 is not 5, and 3.5 is
 * not 35. ssg/kinds/riddle/matching.py is its twin.
 * @param {string} typed
 * @param {string} answer
 */
export function signsAgree(typed, answer) {
  const typedGaps = gapsIn(typed);
  return gapsIn(answer).every((wanted, position) => {
    const given = typedGaps[position];
    if (/M/.test(wanted + given)) return /[-M]/.test(wanted) && /[-M]/.test(given);
    if (wanted === "D") return /^[D.,:]$/.test(given);
    if (wanted === "F") return /^[F/]$/.test(given);
    // A typed mark may stand for any separator of the answer's, as in 10.30 for 10:30, but not for none.
    return !/[DFW]/.test(wanted + given) || !!(wanted && given);
  });
}

/**
 * What stands before, between and after the digits. A capital takes the place of each sign that carries
 * meaning: Minus, Decimal mark, Fraction bar, and the space after a fraction's Whole part.
 * @param {string} text
 */
function gapsIn(text) {
  return text
    .replace(/(?:^- ?|([ ([=,:;\p{Sc}])-)(?=\p{Sc}?\.?\d)/gu, "$1M")
    .replace(/\d+(?:[-.,/:]\d+)*/g, marked)
    .replace(/(\d) (?=\d+F)/g, "$1W")
    .split(/\d/);
}

/**
 * A date has several marks, or a leading zero. 17,000 may be thousands, so its mark is left as a separator.
 * @param {string} figures digits, and the marks between them
 */
function marked(figures) {
  if (/^0\d|^[1-9]\d{0,2}[.,]\d{3}$/.test(figures)) return figures;
  return figures
    .replace(/^(\d+(?:,\d{2,3})*)\.(\d+)$|^(\d+(?:\.\d{3})*),(\d+)$/, "$1$3D$2$4")
    .replace(/^(\d+)[/]([1-9]\d*)$/, "$1F$2");
}
