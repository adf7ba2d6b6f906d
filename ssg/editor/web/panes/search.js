import { fill, make } from "../dom.js";
import { paths, textOf } from "../files/project.js";
import { textBox } from "../forms/controls.js";
import { showDialog } from "../forms/dialog.js";
import { chapterAt } from "../language/chapters.js";
import { openFile, view } from "../text/view.js";
import { showPane } from "./layout.js";

const MOST_LISTED = 100;
const CHARACTERS_AROUND = 50;

export async function showSearch() {
  /** @type {[path: string, from: number, to: number] | undefined} */
  let chosen;
  /** @param {() => void} close */
  const body = (close) => {
    const [count, list] = [make("p", { class: "help", role: "status" }), make("div", { class: "menu" })];
    /** @param {string} path @param {RegExpExecArray} found */
    const rowOf = (path, { 0: words, index, input }) => {
      const before = input.slice(Math.max(0, index - CHARACTERS_AROUND), index).replace(/.*\n/s, "");
      const after = input
        .substring(index + words.length, index + words.length + CHARACTERS_AROUND)
        .replace(/\n.*/s, "");
      const onclick = () => {
        chosen = [path, index, index + words.length];
        close();
      };
      const where = make("strong", {}, `${chapterAt(path, index)?.title ?? path}: `);
      return make("button", { type: "button", onclick }, where, before, make("mark", {}, words), after);
    };
    /** @param {string} words */
    const search = (words) => {
      const pattern = new RegExp(words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "giu");
      const found = words
        ? paths()
            .sort()
            .flatMap((path) => [...textOf(path).matchAll(pattern)].map((one) => ({ path, one })))
        : [];
      count.textContent =
        words &&
        `Found ${found.length}${found.length > MOST_LISTED ? `. Here are the first ${MOST_LISTED}.` : "."}`;
      fill(
        list,
        found.slice(0, MOST_LISTED).map(({ path, one }) => rowOf(path, one)),
      );
    };
    return [
      textBox("", search, { "aria-label": "Words to find", placeholder: "Words to find in every chapter" }),
      count,
      list,
    ];
  };
  await showDialog({ title: "Search", body });
  if (!chosen) return;
  showPane("text");
  openFile(...chosen);
  view.focus();
}
