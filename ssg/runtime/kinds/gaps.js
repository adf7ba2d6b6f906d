import { all, isComposingKey } from "../dom/elements.js";
import { kinds } from "../parts/puzzle.js";
import { offerBank } from "./gaps-bank.js";
import { judgeRiddle } from "./riddle-matching.js";

/**
 * @typedef {import("./riddle-matching.js").Riddle} Riddle
 * @typedef {Pick<Riddle, "articles" | "respellings"> & {gaps: Riddle["answers"][], bank?: import("./gaps-bank.js").Word[]}} Gaps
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

  lacking: (board, texts) => ({
    part: all("[data-gap]", board)[texts.findIndex((text) => !text.trim())]?.parentElement,
  }),

  mount(board, { bank }, act) {
    const fields = /** @type {HTMLInputElement[]} */ (all("[data-gap]", board));
    const drawBank = bank && offerBank(board, fields, bank, (gap, text) => act({ gap, text }));
    /** @type {string[]} */
    let textsDrawn = [];
    let visits = 0;
    fields.forEach((field, gap) => {
      // Whatever is entered in one visit to a gap is undone as one.
      field.onfocus = () => visits++;
      field.oninput = () => act({ gap, text: field.value }, `${gap} ${visits}`);
      // Enter checks the answer only when there is no other gap to go on to.
      field.onkeydown = (event) => {
        const empty = fields.filter((_, other) => other !== gap && !textsDrawn[other]);
        if (event.key !== "Enter" || !empty.length || bank || isComposingKey(event)) return;
        event.stopPropagation();
        (empty.find((other) => fields.indexOf(other) > gap) ?? empty[0]).focus();
      };
    });
    return (texts) => {
      textsDrawn = texts;
      fields.forEach((field, gap) => {
        if (field.value !== texts[gap]) field.value = texts[gap];
      });
      drawBank?.(texts);
    };
  },
};

kinds.gaps = gapsKind;
