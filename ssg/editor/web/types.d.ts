/** These three mirror the table of the language: see syntax/entries.py and source/setting_entries.py. */
interface TagOption {
  name: string;
  type: string;
  help: string;
  bare: boolean;
  required: boolean;
  repeats: boolean;
  then: TagOption[];
  words: string[];
}

interface TagEntry {
  name: string;
  help: string;
  example: string;
  leading: TagOption[];
  options: TagOption[];
  holds: "" | "markdown" | "lines" | "gaps";
  inside: string[];
  divides: boolean;
  in_sentence: boolean;
  is_puzzle: boolean;
}

interface Setting {
  name: string;
  type: string;
  help: string;
  example: string;
  default: string | boolean | null;
  otherwise: string;
  words: string[];
  keys: Setting[];
  only_for: string[];
}

interface About {
  form: "local" | "static";
  /** Tells one story's drafts and earlier versions from another's. */
  home: string;
  /** Where the story is on disk, in the local form. */
  place?: string;
  /** Set if the story is that one file, whatever else is in its folder. */
  /** The names of files that lie beside a story in one file, and are no part of it. */
  neighbours: string[];
  onlyFile?: string;
  /** Of the static form's files. */
  version?: string;
  title: string;
  tags: TagEntry[];
  functions: { name: string; help: string }[];
  storySettings: Setting[];
  variableKeys: Setting[];
  chapterSettings: Setting[];
  themes: string[];
  templates: Record<string, Record<string, string>>;
  suffixes: Record<"text" | "image" | "audio" | "video" | "font", string[]>;
  mostBytes: { media: number; story: number };
}

/** One tag, with each option's values as they are written. */
interface Tag {
  entry: TagEntry;
  values: Record<string, string[]>;
  /** Its whole text, for as long as nothing in it has been changed. */
  source?: string;
  /** Set if its options cannot be told apart. */
  isUnreadable?: boolean;
}

/** One of a block's own tags, and the text up to the next. The first part has only text. */
interface Part {
  tag?: Tag;
  text: string;
}

/** A tag that has no closing tag is a block with no parts. */
interface Block {
  opening: Tag;
  parts: Part[];
  closing: string;
}

interface Chapter {
  id: string;
  title: string;
  file: string;
  /** Where its text lies in the file, after any `{chapter}` line. */
  from: number;
  to: number;
  /** Where that line begins, if it has one. */
  dividerAt?: number;
}

interface Variable {
  name: string;
  type: string;
  label: string;
  options: string[];
  isItem: boolean;
}

interface Outline {
  title: string;
  isLinear: boolean;
  isMarked: boolean;
  order: string[];
  variables: Variable[];
  ids: string[];
  fields: string[];
}

interface Fix {
  label: string;
  was?: string;
  text?: string;
  chapter?: string;
  variable?: string;
  start?: unknown;
}

interface Problem {
  severity: "error" | "warning" | "note";
  code: string;
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  message: string;
  cure: string;
  followers: string[];
  fixes: Fix[];
  route: { steps: unknown[]; lines: string[] } | null;
}

interface Verdict {
  verdict: "proved" | "not-proved" | "failed";
  isPlayed: boolean;
  winnable: boolean | null;
  problems: Problem[];
  routes: unknown[];
}

type Bytes = Uint8Array<ArrayBuffer>;
type Content = string | Bytes;

/** Where a story's files are kept. A version is any text that changes whenever its file does. */
interface Store {
  /** Whether the files are safe from the browser's forgetting. */
  /** Of a folder that was chosen in the browser. */
  name?: string;
  isOnDisk: boolean;
  /** Whether they go with the tab. */
  isFleeting?: boolean;
  versions(): Promise<Record<string, string>>;
  /** It leaves out those that have gone. */
  read(paths: string[]): Promise<Record<string, [Bytes, string]>>;
  /** Null deletes it. Throws `Conflict` unless the file is at the version `base`, or is new and that is null. */
  write(path: string, content: Bytes | null, base: string | null): Promise<string | null>;
}

/** Puts a request to the workbench: see editor/workbench.py. Throws `Refusal`. */
type Ask = (request: string, given?: object) => Promise<any>;

interface SettingChange {
  path: string[];
  value?: unknown;
  name?: string;
}
