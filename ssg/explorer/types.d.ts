// What the route explorer adds to the runtime's shapes. Python writes them in ssg/check/explorer.py.

interface StoryNode {
  /** A puzzle's {assumes} conditions. */
  assumes?: Formula[];
  /** What must hold for its computed answers and options to be sound. */
  doubts?: Formula[];
  /** Where those begin among `assumes`, if they have been added there. */
  firstDoubt?: number;
  /** Its condition as the author wrote it, and what the page adds: no cover, a label, a keypad's keys. */
  parts?: { written: Formula; unwritten: Formula };
  /** The answers worth trying for a typed {ask}. */
  tries?: (string | number)[];
  /** Instead, an assignment that rolls every number that can be typed. */
  answers?: Assignment[];
  /** Whether a puzzle belongs to the game only for the explorer, which has to know when it is solved. */
  isPlain?: boolean;
  /** Whether it stands for Previous or an entry in the Contents, which the explorer adds. */
  byContents?: boolean;
}

interface Variable {
  /** Whether readers type it, so that it can be anything within its bounds. */
  isAsked?: boolean;
  /** Whether its real values are wanted, so that none may stand in for another. */
  isExact?: boolean;
}

interface ChapterRules {
  /** Whether a route ends here, at a marked ending or for want of a way on. */
  ends?: boolean;
  /** Whether it stands outside a linear story's order. */
  outside?: boolean;
}

interface WholeStory extends Story {
  chapters: Map<string, ChapterRules>;
  linear: boolean;
  sidePages: SidePage[];
  /** Whether doubts that cannot be settled beforehand go into the search. */
  assumesDoubts?: boolean;
}

/** A chapter, the notebook or an examined item. */
interface Page {
  id: string;
  nodes: StoryNode[];
}

interface SidePage extends Page {
  opensIf: Formula;
}

/** Work that pauses now and then, and is told how much CPU time has been used. */
type Task<Result = void> = Generator<undefined, Result, number>;

/** A chapter, or the moment before the game. */
interface Vertex extends ChapterRules {
  id: string;
  number: number;
  /** By node. */
  footprints: Footprint[];
  edges: Edge[];
  /** Where a step that comes here can be sent on to. */
  sendsTo: Vertex[];
}

/** A node that can offer moves. The start of the game has no node. */
interface Edge {
  from: Vertex;
  index?: number;
  /** How far a search must go to take it. */
  scope: number;
  leadsTo: Vertex[];
  mayStay: boolean;
  befalls?: boolean;
}

/** Something that is true of some states. Sets of states are numbers. */
interface Question {
  where(set: number): number;
  /** A set that agrees with every answer so far. */
  truth(): number;
}

/** Something that has one of several values in each state, each with a code. */
interface Reading {
  values: any[];
  codesToTry(set: number): Iterable<number>;
  having(codes: number[]): number;
  codeFor(factNamed: (fact: string) => unknown): number;
}

/** How a step should end: in these states, or by failing through this assignment or node. */
interface StepTarget {
  at(vertex: Vertex): number;
  culprit?: object;
}

/** A move and how its rolls fell. The first move of a route is the start of the game, and has no move. */
interface RolledMove {
  move?: Move;
  rolls: number[];
}

/** One thing that a reader does, in a route that has been played through the whole story. */
interface RouteStep extends Move {
  chapter: string;
  rolls: { name: Roll["name"]; value: number }[];
  /** True for a plain puzzle or reveal, which is no step of the game. */
  plain?: boolean;
}

/** What a finding is about. */
interface FindingSubject {
  code: string;
  chapter: string;
  node?: number;
  /** Why a formula failed, or which assumption. */
  detail?: string | number;
  /** A node whose plain puzzles and reveals the route must also open. */
  opens?: number;
}

/** A finding that is known to be true, and needs a route. */
interface PendingFinding extends FindingSubject {
  scope: number;
  /** Where a route may end: in some states at a vertex, or with one more step from those. */
  finals: { vertex: Vertex; step?: { edge: Edge; target: StepTarget } }[];
  /** Those states, for each of `finals`. */
  sets: number[];
}

/** A finding with a route that has yet to be spelt out. */
interface RoutedFinding extends FindingSubject {
  rolledMoves: RolledMove[];
  shortest: boolean;
}
