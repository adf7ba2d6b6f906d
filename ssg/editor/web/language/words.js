// What forms call tags and options. One that is not listed here goes by its own name.

const TAGS = /** @type {Record<string, string>} */ ({
  order: "Ordering puzzle",
  pick: "Multiple choice",
  match: "Matching puzzle",
  gaps: "Text with gaps",
  use: "Use an item",
  grid: "Logic grid",
  crossing: "Crossing lines",
  overlay: "Tracing sheet",
  scene: "Room to explore",
  fork: "Conversation",
  set: "Change a variable",
  goto: "Send the reader on",
  if: "Conditional text",
  elseif: "Further condition",
  else: "Otherwise",
  "game:": "Show a variable",
  show: "Show a calculation",
  ask: "Ask the reader",
  draw: "Random passage",
  pool: "Pool of questions",
  wordsearch: "Word search",
  "player:": "Player’s field",
  clues: "Player’s clues",
  include: "Shared text",
  chapter: "Chapter in this file",
  success: "Success passage",
  wrong: "Reply to a wrong answer",
  id: "Name",
  assumes: "Assumption",
  knowable: "Clue that it needs",
  note: "Design note",
});

const OPTIONS = /** @type {Record<string, string>} */ ({
  to: "Leads to",
  return: "Leads back",
  once: "Only once",
  if: "Only if",
  else: "Reason while it is shut",
  set: "Change",
  "fail set": "Change after a wrong answer",
  id: "Name for conditions",
  at: "Place",
  into: "Keep the answer in",
  me: "The reader’s name",
  on: "Picture",
  miss: "Wrong answer",
  because: "Why it is wrong",
  showwrong: "Say which parts are wrong",
  showkey: "Show the key",
  bank: "Offer a bank of words",
  count: "How many to deal",
  hard: "All eight directions",
});

/** What the text in a block is: its label, and how to write it. */
const BODIES = /** @type {Record<string, [string, string]>} */ ({
  order: ["Items", "Write one on each line, in the right order. Readers get them shuffled."],
  match: ["Pairs", "Write one on each line, with -> between its two halves."],
  gaps: ["Text", "Put [[ and ]] around each missing word."],
  crossword: ["Words and clues", "Write one word on each line, with -> before its clue."],
  wordsearch: ["Words", "Write one on each line. To list a clue in its place, add -> and the clue."],
  chat: ["Messages", "Write one on each line: a name, a colon, and what they say."],
  cryptogram: ["Message", "Write it plainly. Readers get it in cipher."],
  overlay: ["Page", "The sheet is laid over this text."],
  lock: ["Text once it opens", ""],
});

/** Where the table's help speaks of what is typed, and a form shows something else. By tag, or tag and option. */
const HELP = /** @type {Record<string, string>} */ ({
  success: "This shows once the puzzle is solved. Put the way on in here, or readers can skip the puzzle.",
  "choice to": "Choose a chapter, or tick Leads back under More options.",
  "spot to": "A spot either leads to a chapter or shows its text.",
  "use item": "This is the thing that works.",
  "answer answer": "Write a word, a number, or a calculation such as game:time * 12.5.",
  "hint hint": "Each press of the Hint button shows the next hint.",
});

/** The same for mistakes, by how the message begins. */
const MISTAKES = {
  "A choice needs a label": "Choose the chapter that this leads to.",
  "No option is correct": "Tick Correct on the right option.",
};

/** Cures that speak of files, and how the same is done here. @type {[RegExp, string][]} */
const CURES = [
  [/^Add it to story\.yaml under variables.*/, "Add it under Variables."],
  [
    /^Put ending: win in the front matter of (.*)\./,
    "Open $1, press This chapter…, and make it a winning ending.",
  ],
  [/put ending: win or ending: lose in its front matter/, "make it an ending under This chapter"],
  [/^Set (.*) somewhere before this/, "Add a change that sets $1 to an earlier spot, puzzle or choice"],
];

/** @param {string} cure */
export const cureInEditorWords = (cure) =>
  CURES.reduce((text, [said, words]) => text.replace(said, words), cure);

/** A cure that shows a tag is of no use in a form. @param {{message: string, cure: string}} mistake */
export const mistakeInFormWords = ({ message, cure }) =>
  Object.entries(MISTAKES).find(([start]) => message.startsWith(start))?.[1] ??
  (cure.includes("{") ? message : `${message} ${cure}`);

/** @param {TagEntry} entry @param {TagOption} [option] */
export const helpOf = (entry, option) =>
  HELP[option ? `${entry.name} ${option.name}` : entry.name] ?? plainHelp((option ?? entry).help);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {TagEntry} entry */
export const titleOf = ({ name }) => TAGS[name] ?? capitalised(name);

/** @param {{name: string}} option */
export const labelOf = ({ name }) => OPTIONS[name] ?? capitalised(name);

/** @param {TagEntry} entry */
export const bodyWordsOf = ({ name }) => BODIES[name] ?? ["Text", ""];

/** The table's help is Markdown. @param {string} help */
export const plainHelp = (help) =>
  help.replace(/`([^`]*)`/g, (_, code) => `“${code.replace(/^\{(\w+)\}$/, "$1")}”`);
