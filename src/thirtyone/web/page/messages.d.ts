// What the server sends. docs/browser.md describes the conversation.

type Message =
  | Welcome
  | State
  | Hint
  | Review
  | Stats
  | { type: "seated"; table: string; key: string }
  | { type: "refused"; reason: string; suggestion: string | null }
  | { type: "pong" };

interface Welcome {
  type: "welcome";
  version: string;
  levels: string[];
  level: string;
  name: string;
  how_to_play: string[];
  notices: string[];
}

interface State {
  type: "state";
  you: string | null;
  hosting: boolean;
  /** Whether you may look after absent players' seats and start a rematch. */
  in_charge: boolean;
  /** Null for a watcher. */
  links: { invite: string; watch: string; qr: string; local: boolean } | null;
  members: Member[];
  full: boolean;
  /** Null during a match. */
  options: TableOption[] | null;
  rules: string[];
  how_to_play: string[];
  notices: string[];
  game: Game | null;
}

interface Member {
  name: string;
  level: string | null;
  host: boolean;
  absent: boolean;
  stand_in: boolean;
  ready: boolean;
}

interface TableOption {
  name: string;
  label: string;
  help: string;
  value: string;
  choices?: string[];
  least?: number;
  most?: number;
  optional: boolean;
}

interface Game {
  /** Names this moment of the match. A move must quote it. */
  at: string;
  number: number;
  games: number | null;
  round: number;
  /** Your seat, if you have one. `seats` and the state's `members` are in the same order. */
  seat: number | null;
  seats: Seat[];
  to_move: number | null;
  knock: string | null;
  pot: string | null;
  stock: number;
  discard: string | null;
  hand: Hand | null;
  /** The hand as it would be after taking the discard. */
  pickup: Hand | null;
  moves: { action: string; cost: number }[];
  wager: Wager | null;
  /** The latest sentences, each with a number that is its own within the game. */
  log: [number, string][];
  result: Result | null;
  may_hint: boolean;
  may_review: boolean;
  may_review_match: boolean;
}

interface Seat {
  chips: string;
  bet: number;
  dealer: boolean;
  playing: boolean;
  knocked: boolean;
  state: string;
  /** Null for a card that is face down. */
  cards: (string | null)[];
  score: number | null;
  net: string | null;
  winner: boolean;
}

interface Hand {
  score: number;
  /** `leaves` is the score after throwing the card, or null if it may not be thrown. */
  cards: { card: string; counts: boolean; leaves: number | null; wins: boolean }[];
}

interface Wager {
  action: string;
  least: number;
  most: number;
  paid: number;
  all_in: number;
  presets: [string, number][];
}

interface Result {
  lines: string[];
  /** How the match ended, if it has. */
  final: string | null;
  seconds: number;
}

interface Hint {
  type: "hint";
  at: string;
  text: string;
}

interface Review {
  type: "review";
  verdict: string;
  chances: number[][];
  mistakes: { game: number; step: number; text: string }[];
}

interface Stats {
  type: "stats";
  games: number;
  players: { name: string; games: number; wins: number; win_percent: number; net: string }[];
  hand_values: { score: number | null; shown: number; wins: number; win_percent: number }[];
}
