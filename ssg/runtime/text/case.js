import { asTyped } from "./keyboard.js";

/** @typedef {Record<string, string>} Respellings A language's way to write a letter without its key: ü as ue. */

/**
 * The second level of folding: also letter case, and forms of one letter such as ² and 2, or the two kana.
 * ssg/puzzles/typed_text.py is its twin.
 * @param {string} text
 * @param {Respellings} respellings
 */
export function withoutCase(text, respellings = {}) {
  return (
    asTyped(text.normalize("NFKC"))
      // Down, up and down again, so that ẞ, ß and ss meet, as do ı and i.
      .toLowerCase()
      .toUpperCase()
      .toLowerCase()
      .replace(/i\u0307/g, "i")
      .replace(/ς/g, "σ")
      .replace(/ى/g, "ي")
      .replace(/[ァ-ヶ]/g, (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60))
      .normalize()
      .replace(/./g, (letter) => respellings[letter] ?? letter)
  );
}
