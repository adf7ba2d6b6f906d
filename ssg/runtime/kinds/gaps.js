import { all, isComposingKey } from "../dom/elements.js";
import { kinds } from "../parts/puzzle.js";
import { judgeRiddle } from "./riddle-matching.js";

/**
 * @typedef {import("./riddle-matching.js").Riddle} Riddle
 * @typedef {Pick<Riddle, "articles" | "respellings"> & {gaps: Riddle["answers"][]}} Gaps
 */

/**
 * The work is the text in each gap, whether typed or chosen from a bank.
 * @type {Kind<Gaps, string[], {gap: number, text: string}>}
 */
const gapsKind = {
  start: ({ gaps }) => gaps.map(() => ""),
  move: (texts, { gap, text }) => texts.map((old, index) => (index === gap ? text : old)),

  fits: (texts, { gaps }) =>
    Array.isArray(texts) && texts.length === gaps.length && texts.every((text) => typeof text === "string"),

  judge(texts, data) {
    const verdicts = data.gaps.map((answers, gap) =>
      judgeRiddle(texts[gap], { ...data, answers, misses: [] }),
    );
    const wrong = verdicts.map((verdict) => !verdict?.correct);
    return verdicts.every(Boolean) ? { correct: !wrong.includes(true), wrong } : undefined;
  },

  solution: ({ gaps }) => gaps.map(([first]) => `${first.number ?? first.text}`),

  mount(board, _data, act) {
    const fields = /** @type {HTMLInputElement[]} */ (all("[data-gap]", board));
    const bank = all("[data-word]", board);
    let visits = 0;
    fields.forEach((field, gap) => {
      field.append(...bank.map(({ textContent }) => new Option(textContent ?? "")));
      // Whatever is entered in one visit to a gap is undone as one.
      field.onfocus = () => visits++;
      field.oninput = () => act({ gap, text: field.value }, `${gap} ${visits}`);
      // Enter checks the answer only when there is no other gap to go on to.
      field.onkeydown = (event) => {
        const next = [...fields.slice(gap + 1), ...fields.slice(0, gap)].find(({ value }) => !value);
        if (event.key !== "Enter" || !next || bank.length || isComposingKey(event)) return;
        event.stopPropagation();
        next.focus();
      };
    });
    // A short cut for a pointer. Each gap is a list of the same words.
    for (const word of bank) {
      word.onclick = () => {
        const gap = fields.findIndex(({ value }) => !value);
        if (gap >= 0) act({ gap, text: word.textContent ?? "" });
      };
    }
    return (texts) => {
      fields.forEach((field, gap) => {
        if (field.value !== texts[gap]) field.value = texts[gap];
      });
      for (const word of bank) word.toggleAttribute("data-used", texts.includes(word.textContent ?? ""));
    };
  },
};

kinds.gaps = gapsKind;
