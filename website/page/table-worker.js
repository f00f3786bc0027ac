// Takes the server's place: it runs worker.py, and gives it the browser's storage and the coach.

import { coachWith } from "./coach.js";
import { download, WrongFile } from "./download.js";
import { install, startPython } from "./python.js";
import * as storage from "./storage.js";

const FOLDER = "/games";
const FILE = `${FOLDER}/thirty-one.sqlite3`;

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  if (error instanceof WebAssembly.CompileError) tell({ type: "too old" });
  else tell({ type: "failed", file: error instanceof WrongFile ? error.message : undefined });
}

/** @type {(what: Progress["what"]) => Parameters<typeof download>[1]} */
const progress = (what) => (percent, stalled) => tell({ type: "progress", what, percent, stalled });

async function start() {
  const opening = storage.open(() => tell({ type: "overtaken" }));
  opening.then((found) => tell({ type: "opened", ...found }));
  const [wasm, library, game] = await download(["wasm", "library", "game"], progress("the game"));
  const archives = { wasm, library, game };
  const rest = download(["numpy"], progress("the expert and the coach"));
  const files = rest.then(([numpy]) => ({ archives, numpy }));
  files.then(() => tell({ type: "downloaded" }), fail);

  const [python] = await Promise.all([startPython(archives), opening]);
  python.FS.mkdirTree(FOLDER);
  python.FS.writeFile(FILE, storage.stored);
  // A job cannot be interrupted, so grades have their own worker, and no hint waits for one.
  const [coach, grader] = [coachWith(files), coachWith(files, "grader")];
  const browser = {
    /** @param {string} text */
    send: (text) => tell({ type: "message", text }),
    installNumpy: async () => install(python, (await files).numpy),
    /** @param {PythonBytes} job */
    askCoach: (job) => coach.ask(job.toJs()),
    /** @param {PythonBytes} job */
    async askGrader(job) {
      const bytes = job.toJs();
      await coach.start(); // A first hint should not have to share the processor with a third Python.
      return grader.ask(bytes);
    },
    /** A change that could not be stored is undone, as a full disk would undo it. */
    async flush() {
      const cause = await storage.write(python.FS.readFile(FILE));
      if (cause) python.FS.writeFile(FILE, storage.stored);
      return cause;
    },
  };
  const worker = python.runPython("from worker import TableWorker; TableWorker")(browser, FOLDER);
  worker.run().catch(fail);
  tell({ type: "started" });
  return { worker, coach };
}

const starting = start();
starting.catch(fail);

/** @param {ToWorker} order */
async function obey(order) {
  const { worker, coach } = await starting;
  if (order.type === "message") worker.receive(order.text);
  else if (order.type === "start coach") coach.start();
  else if (order.type === "visibility") worker.set_hidden(order.hidden);
  else if (order.type === "restore") {
    const files = order.file ? [order.file] : await storage.copies();
    const answers = [];
    for (const file of files) {
      const data = await (file instanceof Blob ? file.arrayBuffer() : storage.readCopy(file));
      answers.push(JSON.parse(await worker.restore(data, order.name)));
    }
    tell(answers.find(({ type }) => type === "refused") ?? answers.at(-1));
  } else {
    const file = await worker.dump();
    if (typeof file === "string") return tell({ type: "refused", reason: `No download: ${file}.` });
    tell({ type: "file", file: new Blob([file.toJs()]) });
    file.destroy();
  }
}

self.onmessage = ({ data }) => obey(data).catch(fail);
