// Works out hints, reviews and grades, so that the table's worker stays free for taps.
// It is sent the archives, and then pickled jobs, each with a port for the answer.

import { install, startPython } from "./python.js";

const WORK = `
import pickle
import thirtyone.bots.expert  # With NumPy, it is most of a first hint's wait.
from thirtyone.table import attempt
lambda job: pickle.dumps(attempt(pickle.loads(job.to_bytes())))`;

/** @param {{ archives: Archives, numpy: Blob }} files */
async function start({ archives, numpy }) {
  const python = await startPython(archives);
  await install(python, numpy);
  const work = python.runPython(WORK);
  self.onmessage = ({ data: job, ports: [port] }) => {
    const answer = work(job);
    port.postMessage(answer.toJs());
    answer.destroy();
  };
  postMessage("ready");
}

self.onmessage = ({ data }) => start(data).catch(reportError);
