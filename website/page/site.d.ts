type Archives = Record<"wasm" | "library" | "game", Blob>;
type Progress = {
  what: "the game" | "the expert and the coach";
  percent: number;
  stalled: boolean;
};
type Opened = { refused: boolean; empty: boolean; copies: string[] };

type ToWorker =
  | { type: "message"; text: string }
  | { type: "start coach" }
  | { type: "dump" }
  | { type: "visibility"; hidden: boolean }
  | { type: "restore"; file?: Blob; name: string }; // With no file, the games kept under other paths.
type Order = (order: ToWorker) => void;

type FromWorker =
  | { type: "message"; text: string }
  | ({ type: "progress" } & Progress)
  | ({ type: "opened" } & Opened)
  | { type: "started" }
  | { type: "downloaded" }
  | { type: "restored"; name: string; guest: boolean }
  | { type: "overtaken" | "too old" }
  | { type: "failed"; file?: string }
  | { type: "file"; file: Blob }
  | { type: "refused"; reason: string };

/** The little of Pyodide that is used here. */
type Python = {
  // biome-ignore lint/suspicious/noExplicitAny: it is whatever the Python gives
  runPython(code: string): any;
  unpackArchive(archive: ArrayBuffer, format: "zip"): void;
  FS: {
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array;
    writeFile(path: string, data: Uint8Array): void;
  };
};
type PythonBytes = { toJs(): Uint8Array };

declare const SCRIPTS_AND_STYLES: string[];

/** build.json, which build.py writes. */
type Build = { page: string; policy: string; hashes: Record<string, string[]>; extras: string[] };
