// Says why the game did not load. The builder puts this in index.html, so that it runs when no
// other file does, and defines SCRIPTS_AND_STYLES above it. Its syntax suits old browsers.

/** @param {string} path */
async function isWrong(path) {
  const response = await fetch(path, { cache: "no-cache" });
  const type = path.endsWith(".js") ? /script/ : /css/;
  return !response.ok || !type.test(response.headers.get("content-type") || "");
}

/**
 * @param {string} [known] a file that is known to be wrong
 * @returns {Promise<string>} the cause, if it lies in how the files are served
 */
async function findFault(known) {
  if (location.protocol === "file:")
    return "Thirty-One cannot run from a file. Put its folder on a web host, or run “make site-serve”.";
  try {
    const faults = await Promise.all(SCRIPTS_AND_STYLES.map(isWrong));
    const wrong = known || SCRIPTS_AND_STYLES[faults.indexOf(true)];
    if (!wrong) return "";
    const latest = await (await fetch("build.json", { cache: "no-store" })).text();
    if (latest.startsWith("{") && !latest.includes(wrong))
      return "This page is an old copy, as Thirty-One has been updated. Reload it in a moment.";
    return `The host has lost or altered ${wrong}. If this site is yours, upload all of it again.`;
  } catch (_) {
    return "The network failed while Thirty-One was loading. Reload once you are online.";
  }
}

let failed = false;

/** @param {any} event */
function noteFailure({ target, filename }) {
  const address = target.src || target.href || filename || "";
  if (SCRIPTS_AND_STYLES.some((path) => address.endsWith(path))) failed = true;
}

async function explain() {
  /** @type {NodeListOf<HTMLLinkElement>} */
  const links = document.querySelectorAll("link[rel=stylesheet]");
  // A page that comes in place of a stylesheet raises no error.
  if (!failed && Array.from(links).every(({ sheet }) => !sheet || sheet.cssRules.length)) return;
  const tooOld = "This browser is too old for Thirty-One, which needs one from 2024 or later.";
  const note = document.createElement("p");
  note.className = "notice trouble";
  note.setAttribute("role", "alert");
  note.textContent = (await findFault()) || (failed ? tooOld : "");
  for (const old of document.querySelectorAll("#unstarted")) old.remove();
  if (note.textContent) document.body.prepend(note);
}

addEventListener("error", noteFailure, true);
addEventListener("load", explain);
