type Markup = import("preact").VNode;
type Content = import("preact").ComponentChildren;
type Tone = "good" | "bad" | "warn" | "busy" | "halt" | "quiet";
type Query = Record<string, string | undefined>;

/** Values that are their own labels, or labels by value. */
type Options = string[] | Record<string, string>;

type Column<T> = [head: Content, cell: (item: T) => Content, cssClass?: string];

interface Resource<T> {
  data?: T;
  error?: import("../core/api.js").Problem;
  /** The data belongs to the request before, and is kept so that the page does not flash. */
  stale?: boolean;
}

interface Form<T> {
  readonly value: T;
  readonly problem: import("../core/api.js").Problem | null;
  /** The field on show that the problem is about. */
  readonly culprit: string | undefined;
  readonly busy: boolean;
  readonly dirty: boolean;
  readonly fields: Set<string>;
  get(path: string): unknown;
  set(path: string, value: unknown): void;
  submit(send: (value: T) => Promise<unknown>): (event: Event) => Promise<void>;
}

interface FieldProps {
  form: Form<unknown>;
  name: string;
  label: string;
  type?: "text" | "password" | "number" | "date" | "instant" | "checkbox" | "textarea" | "list";
  hint?: string;
  /** Of an instant, if not the zone in which times are shown. */
  zone?: string;
  /** With options, the label of the choice that leaves the value out. */
  placeholder?: string;
  options?: Options;
  suggestions?: string[];
  autocomplete?: string;
  required?: boolean;
  disabled?: boolean;
  mono?: boolean;
  wide?: boolean;
}

/** A stored object that a form edits. */
interface Edited {
  /** Where the API has it. */
  path: string;
  stored: { version?: number };
  /** Leaves out what is no setting, and so makes no conflict. */
  settingsOf?(stored: object): object;
}

interface Conflict {
  before: object;
  after: object;
  theirs: Edited["stored"];
}

interface DialogSpec<T> {
  /** Gives the value its `version`, and shows a change that somebody else has made since. */
  edited?: Edited;
  title: string;
  text?: string;
  initial?: T;
  body?(form: Form<T>): Content;
  /** A text that it resolves to is shown as a toast. */
  submit?(value: T): Promise<unknown>;
  action?: string;
  danger?: boolean;
  wide?: boolean;
}

interface Window {
  CodeMirror: typeof import("codemirror");
  dagre: typeof import("dagre");
}
