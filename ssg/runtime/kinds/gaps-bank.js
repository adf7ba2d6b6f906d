import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";

/** @typedef {[written: string, plain?: string]} Word as the work holds it, and without its formatting if that differs */

/**
 * Makes each gap a list of the bank's words. Pressing a word in the bank is a short cut for a pointer.
 * @param {HTMLElement} board
 * @param {HTMLElement[]} fields
 * @param {Word[]} bank
 * @param {(gap: number, text: string) => void} fill
 * @returns {(texts: string[]) => void} shows what the gaps hold
 */
export function offerBank(board, fields, bank, fill) {
  const words = all("[data-word]", board);
  const advice = Object.assign(document.createElement("p"), { className: "aside", role: "status" });
  words[0].parentElement?.after(advice);
  /** @type {string[]} */
  let textsDrawn = [];

  for (const field of fields) field.append(...bank.map(([text, plain = text]) => new Option(plain, text)));
  words.forEach((word, index) => {
    word.onclick = () => {
      if (textsDrawn.includes("")) fill(textsDrawn.indexOf(""), bank[index][0]);
      else if (fields[0].matches(":enabled"))
        advice.textContent = label("Every gap is full. Press a gap to change its word.");
    };
  });

  return (texts) => {
    advice.textContent = "";
    words.forEach((word, index) => {
      word.toggleAttribute("data-used", texts.includes(bank[index][0]));
    });
    fields.forEach((field, gap) => {
      // A list can neither wrap nor format its word, so a copy lies under it.
      const copy = one("[data-chosen]", field.parentElement ?? field);
      const word = words[bank.findIndex(([text]) => text === texts[gap])];
      if (copy && texts[gap] !== textsDrawn[gap]) copy.innerHTML = word?.innerHTML ?? "";
    });
    textsDrawn = texts;
  };
}
