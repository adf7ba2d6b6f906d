// What the route explorer adds to the runtime's shapes. Python writes them in ssg/check/explorer.py.

interface StoryNode {
  /** A puzzle's {assumes} conditions. */
  assumes?: Formula[];
  /** The answers worth trying for a typed {ask}. */
  tries?: string[];
}

interface ChapterRules {
  /** Whether a route ends here, at a marked ending or for want of a way on. */
  ends?: boolean;
}

interface WholeStory extends Story {
  chapters: Map<string, ChapterRules>;
}

/** How much of a fact can affect what lies ahead: 1 for whether it exists, 2 for its value. */
type Needs = Map<string, number>;

/** A move and how its rolls fell. The first leg of a route is the start of the game, and has no move. */
interface Leg {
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

interface Finding {
  code: string;
  chapter: string;
  node?: number;
  /** Why a formula failed, or which assumption. */
  detail?: string | number;
  route: RouteStep[];
  /** The state that the route ends in. */
  facts: State["facts"];
  /** Those that matter there. */
  relevant: string[];
  shortest: boolean;
}

/** Something found, with a way there that has yet to be spelt out. */
interface Sighting extends Pick<Finding, "code" | "chapter" | "node" | "detail"> {
  legs(): Leg[];
  /** A node whose plain puzzles and reveals the route must also open. */
  opens?: number;
  shortest: boolean;
}
