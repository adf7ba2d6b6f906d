// The shapes that the runtime's modules share. Python writes the rules in ssg/render/rules.py.

interface StoryRules {
  id: string;
  /** The id that an earlier release made for it, if that was another. */
  formerId?: string;
  title: string;
  start: string;
  labels: Record<string, string>;
  /** By fact, such as `game:gold`. */
  variables: Record<string, Variable>;
  /** The id and the key of each puzzle that a condition names. */
  puzzles: [string, string][];
  /** The chapters that VISITED asks about. No others are tracked, so a state does not grow as it is played. */
  watched: string[];
  autostart: boolean;
  /** Whether an address may lead to any chapter. */
  open: boolean;
  /** Whether its save is no more than a bookmark. */
  book: boolean;
  /** Whether its steps cannot be undone. */
  final?: boolean;
  whenever?: { if: Formula; to: string }[];
  /** What its timer allows. */
  seconds?: number;
  marking?: {
    pass?: number;
    best?: boolean;
    answers?: boolean;
    form?: string;
    /** Those with questions, each with whether its questions count unseen. */
    chapters: [string, boolean][];
  };
  /** The chapters that are endings, in a marked story and on a learning platform. */
  endings: string[];
  /** On a learning platform, each question's identity, id and type, in a fixed order. */
  interactions: [string, string, string][];
}

interface Marked {
  marks: number;
  /** The part of the work that is the answer, or "" for all of it. Without it, the answer is not noted. */
  field?: string;
  /** Changes when the same values would mean another answer. */
  edition?: number;
  share?: "parts" | "ticks";
  /** Its prompt, and then the lines of its answer. Only if the result shows the right answers. */
  key?: unknown[];
}

/** Format 1, as docs/programmers/result-formats.md describes it. */
interface PupilRecord {
  format: number;
  /** Tells one attempt from every other. */
  sitting: string;
  attempt: number;
  name: string;
  /** That of the game whose pools count. */
  seed?: string;
  /** Whether the pupil has been shown all the right answers. */
  isClosed?: boolean;
  /** Those that the pupil has met, by identity. */
  questions: Record<string, RecordEntry>;
  /** The chapters with questions that the pupil has opened. */
  seen: string[];
}

interface RecordEntry {
  checks: number;
  hints: number;
  /** The share of its marks. */
  got: number;
  of: number;
  /** `wrong` has 1 for each wrong value, and is left out of a right answer. */
  first?: { answer: string[]; wrong?: number[]; edition?: number };
  key?: string[];
}

interface Quantity {
  number: number;
  within: number;
  percent?: boolean;
  units?: string[];
}

type Value = number | string | boolean;

interface Variable {
  type: "yesno" | "number" | "percent" | "age" | "text" | "dropdown";
  start?: Value;
  /** What readers see it called, unless it is hidden. */
  label?: string;
  min?: number;
  max?: number;
  options?: string[];
}

/** A value, or an operation's name and its operands. */
type Formula = Value | [string, ...any[]];

interface Assignment {
  fact: string;
  value: Formula;
}

/** One use of chance. Every whole number from `low` to `high` can come up. */
interface Roll {
  name: "DICE" | "RANDOM" | "draw" | "pool";
  low: number;
  high: number;
  /** The assignment or the draw that rolls. */
  origin: object;
  sample(random: () => number): number;
}

type Chance = (roll: Roll) => number;

interface Story extends StoryRules {
  /** Undefined for a chapter that does not exist, or has not arrived yet. */
  chapter(id: string): ChapterRules | undefined;
}

interface ChapterRules {
  nodes: StoryNode[];
  ending?: "win" | "lose";
  /** In a chapter with forks, the node that is on show once all are answered. */
  finale?: number;
  /** The key of the media file that loops while it shows. */
  sound?: string;
}

/** One thing in a chapter. Each type uses some of these fields, and a field left out is false or empty. */
interface StoryNode {
  type: string;
  /** The passage that must be on show for this node to be. */
  inside?: number;
  to: string;
  anchor?: string;
  /** Names a puzzle's result. */
  key: string;
  kind: string;
  once?: boolean;
  data: any;
  /** The node that a passage belongs to. */
  of: number;
  /** Whether its result is a fact of the game. */
  game?: boolean;
  if?: Formula;
  set?: Assignment[];
  fail?: Assignment[];
  /** The branch before this one. */
  after?: number;
  /** Whether a choice stays on show, disabled, while its condition is false. */
  excused?: boolean;
  /** What must hold for a label in a sentence to have any words. */
  worded?: Formula;
  next?: boolean;
  gated?: boolean;
  fact: string;
  weights: number[];
  position: number;
  /** How many options a pool deals, and how many it has. */
  count: number;
  size: number;
  /** In a marked story, on each puzzle that has marks. */
  question?: Marked;
  /** Whether a {goto} that waits takes no text along. */
  drops?: boolean;
  /** Whether a reveal is shut again on each arrival. */
  afresh?: boolean;
  formula?: Formula;
  /** How many a reader may type, if it asks for a number. */
  decimals?: number;
  /** What must hold for a puzzle to have an answer. */
  solvable?: Formula;
  /** The same for a wrong answer. Only `ssg check` is told. */
  fallible?: Formula;
  /** Whether solving it opens a passage. Only stories with `whenever` say. */
  opens?: boolean;
  /** Whether its facts outlast leaving the chapter, because `return` can lead back. */
  kept?: boolean;
  /** Names an option, or a {set} or {goto} that waits for a fork. */
  mark: string;
  /** Whether what follows it in a conversation can have to wait for it. */
  blocks?: boolean;
  chapter: string;
  /** Whether its chapter is an ending. */
  ends?: boolean;
  /** Whether it is a plain puzzle with one try, which the explorer plays as one of the game's with many. */
  hasOneTry?: boolean;
  /** Where a `return` can lead. Only `ssg check` is told. */
  sends?: string[];
}

/** Where a reader is, and every fact that the story keeps about them. Never changed in place. */
interface State {
  chapter: string;
  facts: Record<string, any>;
}

/** Something that a reader does: with one of the chapter's nodes, or by naming a chapter. */
interface Move {
  node?: number;
  to?: string;
  /** Whether an address or the contents led to an ending, which then has no outcome. */
  unearned?: boolean;
  correct?: boolean;
  work?: unknown;
  value?: string | number;
}

interface Result {
  solved: boolean;
  /** The reader's last arrangement, in the form that the puzzle's kind gives it. */
  work?: any;
}

/** Looks up the results that are kept outside the state. */
type PlainResults = (node: StoryNode) => Result | undefined;

/** Enough to evaluate a formula. */
interface Situation {
  story: Story;
  state: State;
  chance?: Chance;
  /** The one being worked out, if any. */
  assignment?: Assignment;
  /** Only in `ssg check`, where the state stands for a whole set of states. */
  standIn?: StandIn;
}

/** Takes over the work that is far quicker for a set of states at once than for one fact after another. */
interface StandIn {
  holds(at: Situation, condition: Formula): boolean;
  assign(turn: Turn, assignment: Assignment): void;
  /**
   * Answers one of many questions that are asked in a row. `subject` must always come with the same one.
   * `onlyFact` is for one that reads nothing else.
   */
  decide(scene: Outlook, subject: object, question: (scene: Outlook) => boolean, onlyFact?: string): boolean;
}

/** What a node may go by, to say whether it shows and what it offers. */
interface Outlook extends Situation {
  nodes: StoryNode[];
  plain: PlainResults;
}

interface Scene extends Outlook {
  shown: boolean[];
  /** Whether it is only to be read, and offers no moves. */
  frozen?: boolean;
}

type Phase = "apply" | "leave" | "arrive" | "finish";

/** How far a step has got. With the state, it decides all the rest. */
interface Stage {
  phase: Phase;
  /** The node whose turn it is. */
  index: number;
  /** How often the step has been sent to a chapter. */
  hops: number;
  /** While applying. */
  move?: Move;
  /** While leaving. */
  to?: string;
  unearned?: boolean;
  resumes?: boolean;
}

/** A step being worked out. Its state is a private copy, which is dropped if the step fails. */
interface Turn extends Situation {
  chance: Chance;
}

/** A node's part in a phase of a step. If it returns a chapter, the step goes there at once. */
type Part = (node: StoryNode, turn: Turn, move: Move) => unknown;

/** Its functions keep nothing but facts, and touch only those that its footprint declares. */
interface NodeType {
  /** Whether the node is on show, given that the passage around it is. */
  shows?(node: StoryNode, scene: Outlook): boolean;
  /** The moves that it offers while on show. */
  moves?(node: StoryNode, scene: Outlook): Move[];
  /** Makes one of its moves. The step then goes to the node's `to`, if it has one. */
  apply?: Part;
  /** Runs on every arrival in its chapter, on show or not. */
  arrive?: Part;
  /** Runs on every departure, and cannot change where that leads. */
  leave?: Part;
  /** Runs at the end of every step that ends in its chapter. */
  finish?: Part;
  /** Whether the chapter that it leads to goes on as it was left, with no arrival. */
  resumes?: boolean;
  /** Whether its moves are those that are offered while `hooks.isHeld`, and only then. */
  releases?: boolean;
  /** Makes up what a save from an earlier edition lacks for this node. */
  settle?(node: StoryNode, turn: Turn): void;
}

/** What one of a node's functions can do with facts. */
interface Use {
  reads?: string[];
  /** Conditions that it passes to `holds`. */
  tests?: (Formula | undefined)[];
  /** What it passes to `assignAll`, in order. */
  assigns?: Assignment[];
  writes?: string[];
  /** Whether it makes every one of those assignments and writes, each time. */
  always?: boolean;
  /** The chapters that it can return. */
  sends?: string[];
}

/** A node's uses by phase. `look` is for `shows` and `moves`. */
type Footprint = Partial<Record<Phase | "look", Use>> & {
  /** Whether its moves only befall a reader, so that they are no way out of being stuck. */
  befalls?: boolean;
  /** Facts that say where in its chapter the reader is. They only make `ssg check` quicker. */
  positions?: string[];
};

/** What it takes to undo one step: earlier values, null for none, and the chapter if the step was a move. */
interface Undo {
  chapter?: string;
  facts: Record<string, any>;
}

interface Game {
  state: State;
  past: Undo[];
  /** Counts the reader's games of this story. 0 until one begins. */
  round: number;
  /** How many earlier steps `past` no longer holds. */
  forgotten?: number;
  /** Unfinished puzzles, by key. This is no part of any step, so a whole game shares one, changed in place. */
  work?: Record<string, { work?: unknown; hints: number }>;
  /** Shared in the same way, in a story with a timer. */
  clock?: Clock;
}

interface Clock {
  /** Played so far. */
  seconds: number;
  hasRung?: boolean;
}

/** Format 1, as docs/programmers/save-format.md describes it. */
interface Save extends State, Omit<Game, "state"> {
  format: number;
  story: string;
  title: string;
  saved: string;
  types: Record<string, string>;
  /** Where the reader was before the browser's Back, if they have done nothing else since. */
  leftFrom?: State & Pick<Game, "past" | "forgotten">;
  /** Whether that took this game to where the visit began, as it does on the way out. */
  rewound?: boolean;
}

/**
 * Why the game changed: a move to a chapter, another step, the page's Back, the browser's Back or
 * Forward, loading a save, or taking up the autosave.
 */
type Cause = "arrival" | "step" | "return" | "rewind" | "load" | "resume";

/** Brings one element to life, and returns what keeps it up to date. */
type View = (element: HTMLElement, node: StoryNode, index: number) => (scene: Scene) => void;

/** A puzzle kind. `Work` is a reader's progress on it, as JSON; only `mount` and `lacking` may touch the page. */
interface Kind<Data = any, Work = any, Action = any> {
  start(data: Data, random: () => number): Work;
  move(work: Work, action: Action, data: Data): Work;
  /** Whether stored work has the right shape, since storage can be damaged. */
  fits(work: any, data: Data): boolean;
  /** Undefined for an incomplete answer. `state` is given for a check, and not for one that is over. */
  judge(work: Work, data: Data, state?: State): Verdict | undefined;
  /** The work of a reader who has solved it. */
  solution(data: Data): Work;
  /** The work after Undo, Redo or Start over, if some of the present work is a setting that they leave alone. */
  restore?(restored: Work, present: Work, data: Data): Work;
  /** The work after a wrong check, if that changes what the next move does. */
  refuse?(work: Work): Work;
  /** For an incomplete answer: what to say instead of the usual reply, and a part of the board to point out. */
  lacking?(
    board: HTMLElement,
    work: Work,
    data: Data,
  ): { text?: string; part?: HTMLElement | null } | undefined;
  /** Whether Undo and Redo also put the focus back on the control that had it. */
  followsUndo?: boolean;
  mount(board: HTMLElement, data: Data, act: Act<Action>): Draw<Work>;
}

/** Shows any work on a board. A kind that draws through another need not pass on the scene. */
type Draw<Work> = (work: Work, frozen: boolean, scene?: Scene) => void;

interface Verdict {
  correct: boolean;
  /** Names the `data-reply` elements to show. */
  reply?: number | number[];
  /** For `showwrong`, whether each part is wrong, by the number in its `data-markable`. */
  wrong?: boolean[];
  /** For `showwrong`, whether something that belongs to the answer was left out. */
  isShort?: boolean;
  /** For a marked story, the answer part by part, if no part of the work holds it. */
  given?: string[];
}

/** Makes a move. Those in a row with the same `gesture`, such as one drag, are undone as one. */
type Act<Action> = (action: Action, gesture?: unknown) => void;
