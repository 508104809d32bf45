// Generated with the JSON Schemas of kofferlift.

export type Player = "blue" | "red" | "yellow" | "green";
export type Face = "1" | "2" | "3" | "4" | "5" | "suitcase";
export type Phase = "roll" | "ride" | "load" | "express" | "restock" | "bonus" | "over";
export type NextRoll = "none" | "due" | "offered";
/**
 * A move in its notation, such as `ride 4`.
 */
export type Move = string;
export type Event = Rolled | LiftMoved | SuitcaseMoved | SuitcasesSwapped | TipPaid | TurnPassed | GameWon;
/**
 * A player's move that is legal in some state.
 */
export type Decision =
  | "ride 0"
  | "ride 1"
  | "ride 2"
  | "ride 3"
  | "ride 4"
  | "ride 5"
  | "ride 6"
  | "ride 7"
  | "ride 8"
  | "ride 9"
  | "ride 10"
  | "load blue"
  | "load red"
  | "load yellow"
  | "load green"
  | "swap blue blue"
  | "swap blue red"
  | "swap blue yellow"
  | "swap blue green"
  | "swap red blue"
  | "swap red red"
  | "swap red yellow"
  | "swap red green"
  | "swap yellow blue"
  | "swap yellow red"
  | "swap yellow yellow"
  | "swap yellow green"
  | "swap green blue"
  | "swap green red"
  | "swap green yellow"
  | "swap green green"
  | "express"
  | "again"
  | "pass"
  | "place 1"
  | "place 2"
  | "place 3"
  | "place 4"
  | "place 5"
  | "place 6"
  | "place 7"
  | "place 8"
  | "place 9"
  | "place 10";
/**
 * A move that is legal in some state, a roll included.
 */
export type StrictMove = ("roll 1" | "roll 2" | "roll 3" | "roll 4" | "roll 5" | "roll suitcase") | Decision;
/**
 * What a match accepts from a player. `roll` asks for a roll of the die.
 */
export type Choice = "roll" | Decision;
/**
 * The kind of a refusal. A later release may add to these.
 */
export type ViolationCode =
  | "game_over"
  | "wrong_phase"
  | "above_top_floor"
  | "below_reception"
  | "reception_too_far"
  | "wrong_distance"
  | "must_swap"
  | "not_in_lift"
  | "cannot_take"
  | "must_take_own"
  | "lift_not_full"
  | "must_load_own"
  | "own_colour_only"
  | "must_load"
  | "not_on_floor"
  | "no_such_floor"
  | "floor_full"
  | "must_spread"
  | "stopped"
  | "stale_revision"
  | "unreadable"
  | "wrong_seat"
  | "own_roll"
  | "no_take_back"
  | "not_over";
/**
 * The name of something on the board that a player can click or drag.
 */
export type Handle = string;

/**
 * The options. One that is missing has its default.
 */
export interface Rules {
  players?: number;
  /**
   * @minItems 0
   * @maxItems 10
   */
  bonus_floors?: number[];
  tips_to_win?: number;
  must_take_own?: boolean;
  auto_express?: boolean;
  return_surplus?: boolean;
  spread_restock?: boolean;
}
/**
 * A position. The schema checks its shape; only the library checks that it is valid.
 */
export interface State {
  format: "kofferlift-state";
  version: 1;
  rules: Rules;
  /**
   * @minItems 11
   * @maxItems 11
   */
  floors: Player[][];
  lift: number;
  /**
   * @minItems 0
   * @maxItems 3
   */
  cargo: Player[];
  /**
   * @minItems 2
   * @maxItems 4
   */
  delivered: number[];
  /**
   * @minItems 2
   * @maxItems 4
   */
  returning: number[];
  /**
   * @minItems 2
   * @maxItems 4
   */
  tips: number[];
  turn: Player;
  phase: Phase;
  pips: number | null;
  next_roll: NextRoll;
}
/**
 * Where a suitcase is. Only a floor has a level.
 */
export interface Spot {
  area: "floor" | "lift" | "delivered" | "returning";
  level: number | null;
}
/**
 * The event that `player` rolled the die, and it showed `face`.
 */
export interface Rolled {
  type: "rolled";
  player: Player;
  face: Face;
}
/**
 * The event that the lift went from level `source` to level `target`, with its cargo.
 */
export interface LiftMoved {
  type: "lift_moved";
  source: number;
  target: number;
}
/**
 * The event that one suitcase of `owner` went from the spot `source` to the spot `target`.
 */
export interface SuitcaseMoved {
  type: "suitcase_moved";
  owner: Player;
  source: Spot;
  target: Spot;
}
/**
 * The event that a suitcase in the lift changed places with one on a floor.
 */
export interface SuitcasesSwapped {
  type: "suitcases_swapped";
  level: number;
  put_back: Player;
  take: Player;
}
/**
 * The event that `owner` got a tip.
 */
export interface TipPaid {
  type: "tip_paid";
  owner: Player;
}
/**
 * The event that the turn passed to the next player. `to` is that player.
 */
export interface TurnPassed {
  type: "turn_passed";
  to: Player;
}
/**
 * The event that `winner` won the game. It directly follows the winning `TipPaid`.
 */
export interface GameWon {
  type: "game_won";
  winner: Player;
}
/**
 * A state, with its mover and its legal moves. The engine's `apply` adds `events`.
 */
export interface View {
  state: State;
  to_move: Player;
  is_chance: boolean;
  winner: Player | null;
  legal_moves: Move[];
  events?: Event[];
}
/**
 * The options as the library writes them.
 */
export interface StrictRules {
  players: number;
  /**
   * @minItems 0
   * @maxItems 10
   */
  bonus_floors: number[];
  tips_to_win: number;
  must_take_own: boolean;
  auto_express: boolean;
  return_surplus: boolean;
  spread_restock: boolean;
}
/**
 * A position as the library writes it.
 */
export interface StrictState {
  format: "kofferlift-state";
  version: 1;
  rules: StrictRules;
  /**
   * @minItems 11
   * @maxItems 11
   */
  floors: Player[][];
  lift: number;
  /**
   * @minItems 0
   * @maxItems 3
   */
  cargo: Player[];
  /**
   * @minItems 2
   * @maxItems 4
   */
  delivered: number[];
  /**
   * @minItems 2
   * @maxItems 4
   */
  returning: number[];
  /**
   * @minItems 2
   * @maxItems 4
   */
  tips: number[];
  turn: Player;
  phase: Phase;
  pips: number | null;
  next_roll: NextRoll;
}
/**
 * A `View` as the library writes it.
 */
export interface StrictView {
  state: StrictState;
  to_move: Player;
  is_chance: boolean;
  winner: Player | null;
  legal_moves: StrictMove[];
  events?: Event[];
}
/**
 * The view of a game.
 */
export interface GameView {
  state: StrictState;
  to_move: Player;
  is_chance: boolean;
  winner: Player | null;
  legal_moves: StrictMove[];
  ply: number;
  last_roll: Face | null;
}
/**
 * The view of a match. Its `winner` includes one that was named by a stop.
 */
export interface MatchView {
  state: StrictState;
  to_move: Player;
  is_chance: boolean;
  winner: Player | null;
  legal_moves: Choice[];
  ply: number;
  last_roll: Face | null;
  revision: number;
  stop_reason: string | null;
}
/**
 * Why a request is refused. `rule` is empty where no rule of the game is broken.
 */
export interface Violation {
  rule: string;
  code: ViolationCode;
  message: string;
}
/**
 * Each colour's index in `delivered`, `returning` and `tips`. `seats.ts` has the value.
 */
export interface SeatOf {
  blue: 0;
  red: 1;
  yellow: 2;
  green: 3;
}
/**
 * A drag from `source` to `target` that makes a choice. Without a target, it is a click.
 */
export interface Gesture {
  source: Handle;
  target: Handle | null;
  choice: Choice;
  prefer: number[];
}
/**
 * One suitcase and its place.
 */
export interface Piece {
  id: number;
  owner: Player;
  spot: Spot;
  slot: number;
  /**
   * The transform that puts the suitcase in its place in `board`.
   */
  at: string;
}
/**
 * The board after one event. A screen's first keyframe has no event, and lists every piece. The later ones list only the pieces whose place in `board` has changed.
 */
export interface Keyframe {
  ply: number;
  event: Event | null;
  pieces: Piece[];
  lift: number;
  /**
   * The transform that puts the lift in its place in `board`.
   */
  lift_at: string;
  /**
   * @minItems 2
   * @maxItems 4
   */
  tips: number[];
  turn: Player;
  last_roll: Face | null;
}
/**
 * Everything that one page shows of a match.
 */
export interface Screen {
  view: MatchView;
  /**
   * The reader's seat, or null for a watcher.
   */
  seat: Player | null;
  /**
   * The name of each seat in play.
   */
  names: {
    blue: string;
    red: string;
    yellow?: string;
    green?: string;
  };
  /**
   * The place of each seat in play.
   */
  standings: {
    blue: number;
    red: number;
    yellow?: number;
    green?: number;
  };
  /**
   * A sentence on who must do what, or on how the match ended.
   */
  status: string;
  /**
   * The label of each of the reader's choices, by notation.
   */
  choices: {
    [k: string]: string;
  };
  gestures: Gesture[];
  can_take_back: boolean;
  /**
   * The picture of the board, as SVG.
   */
  board: string;
  /**
   * How many of its log entries the page keeps.
   */
  log_from: number;
  /**
   * The entries to add to the log.
   */
  log: string[];
  /**
   * @minItems 1
   */
  keyframes: Keyframe[];
  /**
   * Short texts for the page, in the reader's language.
   */
  texts: {
    [k: string]: string;
  };
}
