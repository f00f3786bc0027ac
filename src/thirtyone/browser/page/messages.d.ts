// Made by tests/browser/page_types.py from the types in protocol/, which explains them.
type Ask = Open | Enter | Watch | Peek | Take | Name | StatsRequest;
type Message = Welcome | Changed | Done | Refusal | Closed | Pong;
interface Open { type: "open"; id: string; table: string; key: string; name: string; preset?: string; against?: string; practice?: string; deal?: string; pace?: string; date?: string; }
interface Enter { type: "enter"; id: string; table: string; key: string; pace?: string; date?: string; bookmark?: Act[]; }
interface Act { kind: string; target: string; value: string; at: string | null; }
interface Watch { type: "watch"; id: string; watch: string; }
interface Peek { type: "peek"; id: string; table: string; key: string; }
interface Take { type: "act"; id: string; kind: string; target: string; value: string; at: string; }
interface Name { type: "name"; id: string; name: string; guest?: string; sure?: string; }
interface StatsRequest { type: "stats"; id: string; name: string; }
interface Welcome { type: "welcome"; version: string; friends: boolean; levels: string[]; presets: Preset[]; paces: string[]; practice: Described[]; defaults: Defaults; notices: string[]; largest_deck: number; }
interface Preset { name: string; label: string; about: string; how_to_play: string[]; }
interface Described { name: string; label: string; about: string; }
interface Defaults { name: string; level: string; preset: string; pace: string; }
interface Changed { type: "state"; changed: Partial<State>; }
interface State { at: string; you: string | null; offers: Offer[]; notices: string[]; flags: Flag[]; unsaved: string | null; links: Links | null; members: MemberState[]; options: TableOption[] | null; rules: string[]; how_to_play: string[]; game: Game | null; hint: HintState | null; guide: GuideState | null; review: Review | null; reviewed: ReviewedGame[]; stats: Stats | null; bookmark: Act[]; }
interface Offer { kind: Kind; label: string; place: Place; target: string; value: string; about: string; confirm: string; main: boolean; person: string; group: string; cost: number; all_in: boolean; wager: Wager | null; card: string | null; score: number | null; wins: boolean; }
type Kind = "bet" | "call" | "raise" | "fold" | "stock" | "take" | "discard" | "knock" | "stand" | "undo" | "look" | "ready" | "skip" | "pace" | "sit" | "back" | "leave" | "sit_out" | "play_in" | "stand_in" | "hand_over" | "take_charge" | "option" | "deck" | "add" | "add_person" | "remove" | "start" | "rematch" | "end" | "lobby" | "hint" | "close_hint" | "why" | "stats" | "close_stats" | "review" | "review_match" | "previous" | "next" | "next_mistake" | "step" | "try_again" | "close_review" | "again" | "return" | "go_on" | "rung" | "ladder" | "today" | "next_puzzle";
type Place = "move" | "next" | "menu" | "review" | "control";
interface Wager { least: number; most: number; first: number; paid: number; all_in: number | null; confirm: string; sizes: BetSize[]; }
interface BetSize { size: "least" | "half pot" | "pot" | "most"; label: string; amount: number; }
interface Flag { kind: FlagKind; label: string; notice: string; }
type FlagKind = "stacked" | "seeded" | "open_hands" | "unsaved";
interface Links { invite: string; watch: string; qr: string; local: boolean; }
interface MemberState { name: string; level: string | null; host: boolean; seat: number | null; plays_next: boolean; away: boolean; stand_in: boolean; left: boolean; sits_out: boolean; }
interface TableOption { name: string; label: string; about: string; value: string; choices: string[] | null; optional: boolean; }
interface Game { seat: number | null; seats: SeatState[]; lives: boolean; phase: "betting" | "matching" | "turn" | "discard" | "over"; to_move: number | null; knocker: number | null; pot: number; stock: number; discard: string | null; ending: "thirty-one" | "fold" | "showdown" | null; id: string; title: string; details: string[]; prompt: string; events: GameEvent[]; news: string[]; result: Result | null; standing: string; final: Placing[]; over: boolean; countdown: number | null; }
interface SeatState { name: string; chips: number; bet: number; dealer: boolean; status: "out" | "folded" | "won" | "knocked" | "to move" | ""; last_draw: string; cards: (string | null)[]; counting: string[]; score: number | null; shown: boolean; net: number; free_ride: boolean; level: string | null; }
interface GameEvent { number: number; kind: string; seat: number | null; paid: number; card: string | null; text: string | null; }
interface Result { why: string; headline: string; more: string[]; }
interface Placing { place: number; name: string; chips: string; highlights: Highlights; }
interface Highlights { score: number | null; hand: string[]; pot: number; wins: number; }
interface HintState { text: string; working: boolean; }
interface GuideState { title: string; says: string[]; working: boolean; share: string | null; link: string | null; }
interface Review { total: number; verdict: string; game: number | null; points: Point[]; at: number | null; decision: Decision | null; }
interface Point { chance: number; grade: "good" | "doubtful" | "mistake"; verdict: string; hard: boolean; move: string; }
interface Decision { felt: Felt; news: string[]; best: string; cost: string | null; text: string; }
interface Felt { seat: number | null; seats: SeatState[]; lives: boolean; phase: "betting" | "matching" | "turn" | "discard" | "over"; to_move: number | null; knocker: number | null; pot: number; stock: number; discard: string | null; ending: "thirty-one" | "fold" | "showdown" | null; }
interface ReviewedGame { number: number; net: string; mistakes: number; }
interface Stats { sections: StatsSection[]; progress: string[]; trouble: string; }
interface StatsSection { title: string; games: number; players: PlayerRow[]; hand_values: HandValue[]; }
interface PlayerRow { name: string; games: number; wins: number; win_percent: number; net: string; }
interface HandValue { score: number | null; shown: number; wins: number; win_percent: number | null; share_of_wins_percent: number; }
interface Done { id: string; unfinished: string | null; name: string | null; stats: Stats | null; type: "done"; }
interface Refusal { id: string; reason: string; suggestion: string | null; type: "refused"; }
interface Closed { reason: string; type: "closed"; }
interface Pong { type: "pong"; }
