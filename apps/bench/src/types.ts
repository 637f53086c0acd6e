/** One piece of work: a file, and for sections a query. */
export interface Item {
  path: string;
  query?: string;
}

/** What one tool did with all the items of a suite. */
export interface Measurement {
  loadSeconds: number;
  passSeconds: number[];
  peakMegabytes: number | null;
  /** Of the last pass, one per item; null where the tool failed. */
  outputs: unknown[];
}

export interface Settings {
  folder: string;
  max: number;
  only?: string[];
  passes: number;
  /** The Python that has the Python peers. */
  python: string;
  /** A folder in which the JavaScript peers are installed. */
  nodePeers: string;
  /** Where the labels are, if not beside the files. */
  labels?: string;
  /** How many files a batch gets. */
  count: number;
  /** The query of a batch; without one it extracts text. */
  section?: string;
  scratch: string;
}

export interface Tool {
  name: string;
  /** How to get it. */
  install: string;
  /** Gives nothing if the tool is missing. */
  measure(job: string, items: readonly Item[], settings: Settings): Promise<Measurement | undefined>;
}

export type Scores = Record<string, number>;

export interface Suite {
  about: string;
  /** What time is divided by. */
  unit: "page" | "MB" | "file";
  /** Pagewise first. */
  tools: readonly Tool[];
  items(settings: Settings): Item[];
  /** `reference` is PyMuPDF's output, where it ran. */
  score?(outputs: unknown[], items: readonly Item[], settings: Settings, reference?: unknown[]): Scores;
}

export interface Row {
  tool: string;
  /** The fastest pass. */
  seconds: number;
  /** Loading and the first pass. */
  freshSeconds: number;
  millisecondsPerUnit: number;
  peakMegabytes: number | null;
  failures: number;
  scores: Scores;
}

export interface Result {
  suite: string;
  about: string;
  files: number;
  unit: Suite["unit"];
  units: number;
  rows: Row[];
}
