// Each thing that is open over the table has an entry in the browser's history, so that the
// phone's Back closes it and does not leave the table.

import { isPending, offer, take } from "./offers.js";
import { page, update } from "./store.js";

let address = location.search;
let goingBack = false;

/** How to close each thing that is open, from the bottom up. */
function closers() {
  // One that is on its way to the table counts as closed already.
  const ways = [offer("close_review"), offer("return")];
  const open = ways.flatMap((each) => (each && !isPending(each) ? () => take(each) : []));
  return page.sheet ? [...open, () => update({ sheet: null })] : open;
}

export function keepHistoryInStep() {
  address = location.search;
  if (goingBack || (address && !page.state && !page.sheet)) return;
  const [wanted, depth] = [closers().length, history.state?.depth ?? 0];
  for (let n = depth; n < wanted; n++) history.pushState({ depth: n + 1 }, "");
  goingBack = wanted < depth;
  if (goingBack) history.go(wanted - depth);
}

export function wentBack() {
  if (location.search !== address) return location.reload();
  const closing = goingBack ? [] : closers().slice(history.state?.depth ?? 0);
  goingBack = false;
  if (closing.length) page.question = null;
  (closing.at(-1) ?? update)();
}
