// What the page and the server say to each other, as JSON. docs/hosting.md has the conversation.
// A card is spelled as in "10H". Every other string that is shown is plain text, ready to use.

// From the page

/** 22 to 64 of A-Z, a-z, 0-9, - and _. The page makes it at random, and stores it before use. */
type Token = string;

/** Each is answered by a Done or Refused with its `id`, and is safe to send again until then. */
type Ask = { /** Random, and at most 40 characters. */ id: string } & (
  | Open
  | { type: "enter"; table: Token; key: Token; pace: string }
  | { type: "watch"; watch: string }
  /** Whether this seat has an unfinished match. The page does not go to the table. */
  | { type: "peek"; table: Token; key: Token }
  /** Takes an offer. `value` is the offer's, or what it left open; `at` is the state's. */
  | { type: "act"; kind: string; target: string; value: string; at: string }
);

/** Makes a table and enters it. If the table exists, this only enters it. */
interface Open {
  type: "open";
  table: Token;
  key: Token;
  pace: string;
  name: string;
  /** Without one, the host's own choices stand. */
  preset?: string;
  /** A level: deal at once against one computer. Without it or `practice`, there is a lobby. */
  against?: string;
  /** The name of one of the welcome's `practice`. */
  practice?: string;
  /** The day where the phone is, as in "2026-03-31", for the daily deal. */
  date?: string;
}

// From the server

/** A "pong" answers `{type: "ping"}`, which a page must send at least every 30 seconds. */
type Message = Welcome | Changed | Done | Refused | { type: "pong" };

interface Welcome {
  type: "welcome";
  version: string;
  levels: string[];
  presets: Described[];
  paces: string[];
  practice: Described[];
  /** What to offer a visitor who has chosen nothing yet. */
  defaults: { name: string; level: string; preset: string; pace: string };
  how_to_play: string[];
  notices: string[];
}

interface Described {
  name: string;
  label: string;
  about: string;
}

/** The parts of the state that have changed. The first on a socket has them all. */
interface Changed {
  type: "state";
  changed: Partial<State>;
}

/** It follows the state that shows what was done. */
interface Done {
  type: "done";
  id: string;
  /** For "peek", as in "Game 3 against Bob", or null if there is nothing to go back to. */
  unfinished?: string | null;
}

/** Nothing has changed. */
interface Refused {
  type: "refused";
  id: string;
  reason: string;
  /** A value that would be accepted. */
  suggestion: string | null;
}

interface State {
  /** Names this moment, for an act to quote. */
  at: string;
  you: string | null;
  offers: Offer[];
  notices: string[];
  /** Any of "stacked deck", "open hands" and "not saved". */
  flags: string[];
  /** Why the match is not saved, for as long as that is so. */
  unsaved: string | null;
  /** Null for a watcher, and at a practice table. */
  links: { invite: string; watch: string; qr: string; local: boolean } | null;
  members: Member[];
  /** In the lobby: the options that have an effect, the preset first. */
  options: TableOption[] | null;
  /** The rules in force, and the terms of the match. */
  rules: string[];
  how_to_play: string[];
  game: Game | null;
  hint: string | null;
  guide: { title: string; says: string[]; share: string | null } | null;
  review: Review | null;
  /** The games of the review so far, the latest first. */
  reviewed: ReviewedGame[];
  stats: Stats | null;
}

/** As `Offer` in table/offers.py. */
interface Offer {
  kind: string;
  label: string;
  target: string;
  value: string;
  about: string;
  confirm: string;
  main: boolean;
  cost: number;
  wager: Wager | null;
  card: string | null;
  score: number | null;
  wins: boolean;
}

interface Wager {
  least: number;
  most: number;
  paid: number;
  all_in: number | null;
  /** By label, ascending. */
  presets: Record<string, number>;
}

interface Member {
  name: string;
  level: string | null;
  host: boolean;
  seat: number | null;
  plays_next: boolean;
  away: boolean;
  stand_in: boolean;
  left: boolean;
  sits_out: boolean;
  ready: boolean;
}

/** The offer "option" with `name` as its target sets it. */
interface TableOption extends Described {
  value: string;
  choices?: string[];
  least?: number;
  most?: number;
  /** Whether it may be left empty. */
  optional: boolean;
}

/** What lies on the table, as one seat sees it. */
interface Felt {
  /** Your seat, if you have one. */
  seat: number | null;
  seats: Seat[];
  phase: "betting" | "matching" | "turn" | "discard" | "over";
  to_move: number | null;
  knocker: number | null;
  /** As in "$12", or null when playing for lives. */
  pot: string | null;
  stock: number;
  discard: string | null;
  ending: "thirty-one" | "fold" | "showdown" | null;
}

interface Game extends Felt {
  /** Changes with each deal, and then the events are numbered from 0 again. */
  id: string;
  heading: string[];
  prompt: string;
  /** The latest 12. A discard that you may still put back is your last, and can go away. */
  events: GameEvent[];
  /** The latest 30 in words: a line for each turn or spell of betting. */
  news: string[];
  result: string[];
  standing: string;
  /** Once the match is over, the best first. */
  final: Standing[];
  over: boolean;
  /** The seconds from when the game was last sent to the next deal. */
  countdown: number | null;
}

interface Seat {
  name: string;
  level: string | null;
  /** As in "$95" or "2 lives". */
  chips: string;
  bet: number;
  dealer: boolean;
  state: "out" | "folded" | "won" | "knocked" | "to move" | "";
  last_draw: string;
  /** Null for a card that is face down. */
  cards: (string | null)[];
  counting: string[];
  score: number | null;
  /** Whether the result has turned the cards over for everyone. */
  shown: boolean;
  /** As in "+$5" or "-1 life" once the game is over; otherwise, or for nothing, null. */
  net: string | null;
  free_ride: boolean;
}

interface GameEvent {
  number: number;
  /** A move's kind, or "deal", "ante", "round" or "end". */
  kind: string;
  seat: number | null;
  /** What went into the pot. */
  paid: number;
  /** The card turned up, taken or discarded. */
  card: string | null;
  text: string | null;
}

interface Standing {
  place: number;
  name: string;
  chips: string;
  wins: number;
  /** The best hand shown, and its score. */
  hand: string[];
  score: number | null;
  /** The biggest pot won. */
  pot: string | null;
}

interface Review {
  player: string;
  /** How many games `reviewed` will have. */
  total: number;
  verdict: string;
  /** The number of the game that is open. */
  game: number | null;
  /** Its decisions, for the chart. The offer "step" goes to one, with the value "game.place". */
  points: { chance: number; grade: Grade; hard: boolean; move: string }[];
  /** The place in `points` of `decision`. */
  at: number | null;
  decision: Decision | null;
}

type Grade = "good" | "close" | "mistake";

interface Decision {
  felt: Felt;
  /** What had just happened. */
  news: string[];
  move: string;
  best: string;
  /** As in "$0.40", or null for nothing. */
  cost: string | null;
  text: string;
}

interface ReviewedGame {
  number: number;
  net: string;
  won: boolean;
  decisions: number;
  mistakes: number;
}

interface Stats {
  /** This match, then all saved games for money and for lives, as far as there are any. */
  sections: StatsSection[];
  /** Sentences on the ladder, the daily deal and the puzzles. */
  progress: string[];
  /** Why something is missing. */
  trouble: string;
}

interface StatsSection {
  title: string;
  games: number;
  players: { name: string; games: number; wins: number; win_percent: number; net: string }[];
  /** A null score is a win by a fold. */
  hand_values: { score: number | null; shown: number; wins: number; win_percent: number | null }[];
}
