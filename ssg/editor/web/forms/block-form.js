// The form for any tag or block. It changes only the tags and passages that the author touches.

import { button, fill, focusFirst, make } from "../dom.js";
import { wordsFor } from "../faults.js";
import { ask } from "../host.js";
import {
  addPart,
  blockAt,
  exampleOf,
  hasOwnForm,
  isLastPart,
  newPart,
  partEntriesOf,
  removePart,
  tagsIn,
  writeBlock,
} from "../language/blocks.js";
import { resolved } from "../language/paths.js";
import { optionsOf, readTag, TAG, unquoted } from "../language/tags.js";
import { bodyWordsOf, helpOf, mistakeInFormWords, titleOf } from "../language/words.js";
import { notify } from "../notices.js";
import { story } from "../story.js";
import { placeForBlock } from "../text/formatting.js";
import { openPath } from "../text/view.js";
import { areaOf, areaOptionOf, pictureWithBoxes, setArea, spareArea } from "./areas.js";
import { field, inRow, textArea } from "./controls.js";
import { showDialog } from "./dialog.js";
import { pictureAddress } from "./media.js";
import { fieldsOfTag } from "./option-fields.js";

/** @typedef {() => Promise<{text: string, isInSentence: boolean} | undefined>} AskForBlock */

/** @param {Block} block @param {string} confirm @param {AskForBlock} askForInner @returns {Promise<string | undefined>} its text */
export async function showBlockForm(block, confirm, askForInner) {
  const { entry } = block.opening;
  const before = writeBlock(block);
  const isNew = block.opening.source === undefined;
  const form = new BlockForm(block, askForInner);
  const isConfirmed = await showDialog({
    title: titleOf(entry),
    help: helpOf(entry),
    body: [form.element],
    confirm,
    isUnchanged: () => !isNew && writeBlock(block) === before,
    doubt: () => mistakeIn(writeBlock(block)),
    isWide: !!form.boxedEntry,
  });
  return isConfirmed ? writeBlock(block) : undefined;
}

/** A form does not wait for a workbench that has not started yet, or has stopped. @param {string} text */
async function mistakeIn(text) {
  const found = (story.page.id || story.isBroken) && (await ask("block", { text }).catch(() => {}));
  return found ? mistakeInFormWords(found) : undefined;
}

/** @param {TagEntry} entry */
function exampleTagOf(entry) {
  const found = [...entry.example.matchAll(new RegExp(TAG, "g"))].find((one) => one[1] === entry.name);
  return found && readTag(found[0], entry);
}

class BlockForm {
  /** @param {Block} block @param {AskForBlock} askForInner */
  constructor(block, askForInner) {
    const { entry } = block.opening;
    this.block = block;
    this.askForInner = askForInner;
    /** The kind of part that has a box on the block's picture. */
    this.boxedEntry = partEntriesOf(entry).find(areaOptionOf);
    /** @type {Map<Part, HTMLElement>} */
    this.cards = new Map();
    this.list = make("div", { class: "stack" });
    this.adders = make("div", { class: "stack" });
    this.shownPicture = "";
    this.picture = pictureWithBoxes({
      tags: () => block.parts.flatMap(({ tag }) => (tag && tag.entry === this.boxedEntry ? tag : [])),
      onDrawn: (area) => this.placeDrawn(area),
      onChosen: (tag, wantsFields) =>
        this.goTo(
          block.parts.find((one) => one.tag === tag),
          wantsFields,
        ),
    });
    const opening = fieldsOfTag(block.opening, exampleTagOf(entry), () => this.showPicture(), [
      this.list,
      this.adders,
    ]);
    const fields = make("div", { class: "stack" }, opening);
    this.element = make("div", { class: "block-form" }, fields, this.boxedEntry && this.picture.element);
    this.drawParts();
    this.showPicture();
  }

  showPicture() {
    const { entry, values } = this.block.opening;
    const written = values[optionsOf(entry).find(({ type }) => type === "picture")?.name ?? ""]?.[0];
    const path = written ? resolved(openPath, unquoted(written)) : "";
    this.picture.element.hidden = !path;
    this.element.classList.toggle("has-picture", !!path);
    if (!path || path === this.shownPicture) return;
    this.shownPicture = path;
    pictureAddress(path).then(
      (address) => path === this.shownPicture && this.picture.image.setAttribute("src", address),
      (error) => notify(wordsFor(error)),
    );
  }

  /** A box goes to the first part that lacks one. @param {import("./areas.js").Area} area */
  placeDrawn(area) {
    const waiting = this.block.parts.find(({ tag }) => tag && tag.entry === this.boxedEntry && !areaOf(tag));
    const part = waiting ?? newPart(this.boxedEntry);
    setArea(/** @type {Tag} */ (part.tag), area);
    if (!waiting) addPart(this.block, part);
    this.drawParts();
    this.goTo(part, true);
  }

  /** @param {Part | undefined} part @param {boolean} takesFocus */
  goTo(part, takesFocus) {
    const card = part && this.cards.get(part);
    if (card && takesFocus) focusFirst(card);
    card?.scrollIntoView({ block: "nearest" });
  }

  /** @param {TagEntry} entry */
  add(entry) {
    const part = newPart(entry);
    const count = this.block.parts.filter(({ tag }) => tag?.entry === entry).length;
    if (entry === this.boxedEntry && this.shownPicture && part.tag) setArea(part.tag, spareArea(count));
    addPart(this.block, part);
    this.drawParts();
    this.goTo(part, true);
  }

  /** @param {Part} part */
  remove(part) {
    removePart(this.block, part);
    this.cards.clear();
    this.drawParts();
    focusFirst(this.adders);
  }

  drawParts() {
    const { opening, parts } = this.block;
    /** @param {TagEntry} entry */
    const alike = (entry) => parts.filter(({ tag }) => tag?.entry === entry);
    const cards = parts.map((part) => {
      const card = this.cards.get(part) ?? this.cardFor(part);
      const { entry } = part.tag ?? {};
      const number =
        entry && (entry.divides || alike(entry).length > 1) && !isLastPart(entry)
          ? alike(entry).indexOf(part) + 1
          : "";
      if (entry) card.querySelector("legend")?.replaceChildren(`${titleOf(entry)} ${number}`.trim());
      this.cards.set(part, card);
      return card;
    });
    fill(this.list, cards);
    const entries = parts.length
      ? partEntriesOf(opening.entry).filter((one) => !(isLastPart(one) && alike(one).length))
      : [];
    /** @param {TagEntry} entry */
    const adder = (entry) =>
      button(`Add ${titleOf(entry).toLowerCase()}`, () => this.add(entry), { title: helpOf(entry) });
    const rare = entries.filter(({ name }) => /^(id|assumes|knowable|note)$/.test(name));
    fill(
      this.adders,
      inRow(...entries.filter((one) => !rare.includes(one)).map(adder)),
      rare.length > 0 && make("details", {}, make("summary", {}, "More parts"), inRow(...rare.map(adder))),
    );
    this.picture.redraw();
  }

  /** @param {Part} part */
  cardFor(part) {
    const { entry } = this.block.opening;
    const { tag } = part;
    if (!tag) {
      const usual = exampleOf(entry)?.parts[0].text.trim();
      const [label, help] = bodyWordsOf(entry);
      const traits = { placeholder: usual, required: entry.holds !== "markdown" };
      return usual || part.text.trim()
        ? this.passage(part, label, help, entry.holds === "markdown", traits)
        : make("div", { hidden: true });
    }
    const { divides } = tag.entry;
    const text =
      divides || part.text.trim()
        ? [this.passage(part, divides ? "Text" : "Text below it", "", divides, {})]
        : [];
    return make(
      "fieldset",
      { class: "card stack" },
      make("legend"),
      isLastPart(tag.entry) && make("p", { class: "help" }, helpOf(tag.entry)),
      fieldsOfTag(tag, exampleTagOf(tag.entry), () => this.picture.redraw(), text),
      button("Remove", () => this.remove(part), {
        class: "quiet card-remove",
        "aria-label": `Remove this ${titleOf(tag.entry).toLowerCase()}`,
      }),
    );
  }

  /** The blank lines around its words stay as they are. @param {Part} part @param {string} label @param {string} help @param {boolean} takesTags @param {object} traits */
  passage(part, label, help, takesTags, traits) {
    const [, above, words, below] = /** @type {string[]} */ (
      part.text.match(/^((?:[^\S\n]*\n)*)(.*?)((?:\n[^\S\n]*)*)$/s)
    );
    /** @param {string} text */
    const keep = (text) => (part.text = above + text + (words ? below : text && above && "\n"));
    const area = textArea(words, keep, traits);
    const editors = inRow();
    /** @param {number} from @param {number} to @param {string} text */
    const replace = (from, to, text) => {
      area.value = (area.value.slice(0, from) + text + area.value.slice(to)).trimEnd();
      area.dispatchEvent(new Event("input", { bubbles: true }));
      area.focus();
    };
    /** @param {number} position */
    const edit = async (position) => {
      const found = blockAt(area.value, position);
      const text = found && (await showBlockForm(found.block, "Done", this.askForInner));
      if (found && text !== undefined) replace(found.from, found.to, text);
    };
    const drawEditors = () =>
      fill(
        editors,
        tagsIn(takesTags ? area.value : "")
          .filter((one) => hasOwnForm(one) && !one.around && !one.entry.inside.length)
          .map(({ entry, from }) =>
            button(`Edit “${titleOf(entry)}”…`, () => edit(from + 1), { class: "quiet" }),
          ),
      );
    area.addEventListener("input", drawEditors);
    drawEditors();
    const insert = async () => {
      const inner = await this.askForInner();
      if (!inner) return;
      const [at, text] = inner.isInSentence
        ? [area.selectionEnd, inner.text]
        : placeForBlock(area.value, area.selectionEnd, inner.text);
      replace(at, at, text);
    };
    area.setSelectionRange(words.length, words.length);
    return field(
      label,
      make(
        "div",
        {},
        area,
        takesTags && button("Insert into this text…", insert, { class: "quiet" }),
        editors,
      ),
      help,
    );
  }
}
