/**
 * The first level of folding: takes away what keyboards do unasked, and nothing that a reader
 * chose. So letter case counts, and x² is not x2. ssg/puzzles/typed_text.py is its twin.
 * @param {string} text
 */
export function asTyped(text) {
  // `ssg check` compares the same plain words in every state.
  if (!/[^ -_a-~]| {2}/.test(text)) return text.trim();
  return (
    text
      // Not every format character: those past U+FFFF tell one flag from another.
      .replace(/[\xad\u061c\u0640\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff]|\ufe0e|\ufe0f/g, "")
      // An ellipsis, ligatures and joined letters, and full and half widths.
      .replace(/[…\ufb00-\ufdfb\ufe70-\uffef]/g, (form) => form.normalize("NFKD"))
      .normalize("NFD")
      // NFKC turns ´ into a space and an accent.
      .replace(/[‘’‚ʻʼ\x60´\u05f3]| \u0301/g, "'")
      .replace(/[“”„«»\u05f4]/g, '"')
      .replace(/\p{Nd}/gu, digitValue)
      // A Japanese keyboard's minus key gives the long vowel mark.
      .replace(/[\u2010-\u2015\u2212\u05be]|(^|\d)ー/g, "$1-")
      .replace(/./g, (variant) => VARIANTS[variant] ?? variant)
      .replace(/\s+/g, " ")
      .trim()
      .normalize()
  );
}

/**
 * Persian yeh and kaf, the Arabic signs in numbers, and Romanian's comma below for a cedilla.
 * @type {Record<string, string>}
 */
const VARIANTS = { ی: "ي", ک: "ك", "٫": ".", "٬": ",", "٪": "%", "\u0326": "\u0327" };

/**
 * Unicode lists each script's digits in a run from its zero.
 * @param {string} digit
 */
function digitValue(digit) {
  let count = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - count - 1))) count++;
  return `${count % 10}`;
}
