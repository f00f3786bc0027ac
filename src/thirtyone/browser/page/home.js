// The start page, and the forms that ask the name of someone who has followed a link.

import { face } from "./cards.js";
import { ask, keyTo, link, today, token } from "./connection.js";
import { button, capital, form, h } from "./dom.js";
import { asPlayer, nameChoices, nameField } from "./name.js";
import { menuButton, offerButton, offersIn, sheetButton, take } from "./offers.js";
import { captioned, choice, counted, notices, presetChoice, signed, toStart } from "./parts.js";
import { choose, chosen, page, recall, tables, update } from "./store.js";

/** @typedef {import("./dom.js").Child} Child */

const MOVING = `If you are at this table on another phone, sit down under any free name, and your
  seat can be handed over from the menu.`;

/** @param {Child[]} children */
export function titled(...children) {
  const cards = ["AS", "KS", "10S"].map((card) => face(card, false));
  const title = [h("div.fan.line", { "aria-hidden": true }, cards), h("h1.accent", "Thirty-One")];
  return h("main.home.centred", h("header.line", title), notices(), children);
}

/** @param {Welcome} welcome */
export function home(welcome) {
  if (link().daily) return invitedToDeal(link().daily);
  /** @type {Home | null} */
  const kept = JSON.parse(recall("home") ?? "null");
  const known = kept?.name.toLowerCase() === recall("name")?.toLowerCase() ? kept : null;
  const newcomer = known?.newcomer ?? (!recall("name") && !tables().length);

  const [level, preset] = [chosen("level"), chosen("preset")];
  const first = !recall("preset") && !tables().length;
  const play = () => openTable("Play", { against: level, ...(first ? { first } : { preset }) });
  const game = first ? "Five quick games" : welcome.presets.find((it) => it.name === preset)?.label;
  const playLabel = captioned("Play the computer", `${game} · ${capital(level)}`);
  const friends = welcome.friends ? "Open a table for friends" : "Set up a table";
  const lobby = button("button", friends, () => openTable("Open a table", { preset }));
  const folded = (newcomer ? ["ladder", "daily", "puzzles"] : ["learn"]).map((name) =>
    practice(name),
  );
  const last = tables()[0] && h("a.link", { href: `?table=${tables()[0]}` }, "Last table");
  const options = [
    nameField(),
    nameChoices(),
    presetChoice(welcome.presets, first ? "" : preset, (name) => choose("preset", name)),
    choice("The computer's level", welcome.levels, level, (name) => choose("level", name)),
    newcomer && lobby,
    h("nav.row", { "aria-label": "Practice" }, folded, last),
  ];
  const whose = !newcomer && [" for ", h("bdi", recall("name") ?? "you")];
  const stats = !newcomer && button("button.link", "Statistics", statistics);
  return titled(
    newcomer && practice("learn", "button.large.primary", h("small", "It takes three minutes")),
    h(
      "nav.unfinished.column",
      { "aria-label": "Unfinished matches" },
      known?.unfinished.map(resume),
    ),
    !newcomer && h("nav.cells", { "--across": 2, "aria-label": "Your progress" }, tiles(known)),
    button("button.large", playLabel, play, { marks: { primary: !newcomer } }),
    !newcomer && lobby,
    h("details", h("summary", "Options", whose), form("form.panel", play, options)),
    h("p.row", stats, sheetButton("button.link", "How to play", "help"), menuButton()),
  );
}

/** @type {(name: string, tag?: string, more?: Child) => Child} */
function practice(name, tag = "button", more = null) {
  const label = page.welcome?.practice.find((each) => each.name === name)?.label ?? name;
  return button(tag, [label, " ", more], () => openTable(label, { practice: name }));
}

/** @param {Unfinished} unfinished */
function resume({ match, title, standing, table }) {
  const go = () => (table ? location.assign(`?table=${table}`) : openTable(title, { match }));
  const words = h("span", h("div.clipped", title, " "), h("small.clipped", standing));
  return button("button.resume.line", [words, " ", h("b.accent", "Go on")], go, { key: match });
}

/** @param {Home | null} known */
function tiles(known) {
  const { rung, streak, puzzles, form } = known ?? {};
  // What was kept from another day says nothing of today's deal.
  const current = known?.today.date === today() ? known : null;
  const score = current?.today.score ?? null;
  const deal = score !== null ? signed(score) : current?.daily_begun ? "Go on" : "Play";
  const graded = form?.needed ? `${counted(form.needed, "move")} to go` : "sound moves in 100";
  /** @type {(figure: Child, about: Child) => Child} */
  const shows = (figure, about) => captioned(h("div", h("b.figure", figure)), about);
  const climbed = rung
    ? shows(`Rung ${rung.number}`, rung.name)
    : shows(known ? "All won" : "Climb", "eight rungs");
  return [
    practice(
      "daily",
      "button.tile",
      shows(deal, streak ? `a streak of ${streak}` : "new every day"),
    ),
    practice("ladder", "button.tile", climbed),
    practice(
      "puzzles",
      "button.tile",
      puzzles ? shows(puzzles, "waiting") : shows("Solve", "five at a time"),
    ),
    button("button.tile", ["Your form ", shows(form?.figure ?? "–", graded)], statistics),
  ];
}

/** @param {string} deal */
function invitedToDeal(deal) {
  const label = "Play the deal";
  const play = () => openTable(label, { practice: "daily", deal });
  return titled(
    h("p", `The daily deal of ${deal}: ten games, the same for everyone. Beat par.`),
    form("form.panel", play, nameField(), h("button.primary", label)),
    toStart(),
  );
}

function statistics() {
  asPlayer("Statistics", async (name) => {
    update({ sheet: "stats", stats: null });
    const done = await ask({ type: "stats", id: token(), name, date: today() }, "Statistics");
    update(done ? { stats: done.stats } : { sheet: null });
  });
}

/**
 * @param {string} label
 * @param {Partial<Open>} kind
 */
export function openTable(label, kind) {
  asPlayer(label, async (name) => {
    const table = token();
    const seat = { table, key: keyTo(table), name, pace: chosen("pace"), date: today() };
    if (!(await ask({ ...kind, type: "open", id: token(), ...seat }, label))) return;
    // An open sheet gives up its entry in the history.
    history[page.sheet ? "replaceState" : "pushState"](null, "", `?table=${table}`);
    update({ sheet: null });
  });
}

/**
 * @param {State} state
 * @param {Offer} sit
 */
export function sitDown(state, sit) {
  const host = state.members.find((member) => member.host);
  const back = offersIn("next").map((each) => offerButton(each));
  const label = page.suggestion ? `${sit.label} as ${page.suggestion}` : sit.label;
  return titled(
    host && h("p", h("bdi", host.name), " invites you to the table."),
    back,
    form(
      "form.panel",
      () => asPlayer(label, (name) => take(sit, name)),
      nameField(),
      h("button", { key: label, marks: { primary: !back.length } }, label),
      h("p.about", state.game && "A match is on, which you can watch. ", MOVING),
    ),
    toStart(),
  );
}
