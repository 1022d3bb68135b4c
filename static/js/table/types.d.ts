// The shapes that napalm_ledger/web/presenters/table_data.py sends, and those kept beside them.

/** A player's attendance at this night. */
export type Id = string;
export type Counts = Record<Id, number>;

export interface Rules {
  ante: number;
  tokens_to_win: number;
  cap: number | null;
  last_yes_token: boolean;
  catch_up: boolean;
  short_handed: boolean;
}

/** The game under way, or else the last one. */
export interface Game {
  number: number;
  rules: Rules;
  dealer: Id;
  pot: number;
  hands: number;
  antes: Counts;
  tokens: Counts;
  /** What this game's play has given each player. */
  nets: Counts;
  isOver: boolean;
  winner: Id | null;
}

export interface Table {
  ring: Id[];
  seated: Id[];
  nets: Counts;
  bought: Counts | null;
  game: Game | null;
  hand: { players: Id[]; rounds: number } | null;
  isClosed: boolean;
}

export interface Round {
  type: "round";
  yes: Id[];
  challengers?: Id[];
  winners?: Id[];
}

export type Entry = Round | { type: "deal"; dealer?: Id } | { type: "start_game"; dealer: Id; rules: Rules };

export interface Step {
  entry: Entry;
  antes: Counts;
  payments: [payer: Id, payee: Id, chips: number][];
  token: Id | null;
  payout: number;
}

/** A table, and the step that led to it if that is worth announcing. */
export interface Scene {
  table: Table;
  step: Step | null;
}

export interface Position extends Scene {
  /** The latest play: a line's number, or the key of the save that holds it. */
  follows: number | string;
  news: string;
}

export interface Wording {
  title: string;
  names: Record<Id, string>;
  faces: Record<Id, [face: string, colour: number]>;
  stages: { name: string; deal: string; wins: string; is_low: boolean }[];
  money: { symbol: string; digits: number; chipValue: number } | null;
}

export interface Reversal {
  reverses: number | string;
  position: Position;
  entry: Entry | null;
}

/** The night as the ledger last confirmed it. */
export interface Ledger extends Wording {
  version: number;
  era: number;
  stamp: string;
  isDeleted: boolean;
  wasUndone: boolean;
  position: Position;
  undo: Reversal | null;
  redo: Reversal | null;
  usualRules: Rules;
  /** The hand that the star is for, by the line of its deal. */
  star: { deal: number; hand: number; isOn: boolean } | null;
  rebuy: number | null;
  carriedPot: number | null;
}

export type Action = "record" | "undo" | "redo";

export interface Save {
  /** The table's address, which takes its saves. */
  url: string;
  order: number;
  /** What the ledger is sent. */
  body: { key: string; action: Action; entry?: Entry | null; [field: string]: unknown };
  words: string;
  /** The screen on either side of it. A save left by version 1.0.0 has neither. */
  before?: Position;
  after?: Position;
  /** Why the ledger turned it, or one ahead of it, away. */
  refusal?: string;
}

export interface Marks {
  picked: Id[];
  winners: Id[];
  isChallenge: boolean;
}

export interface Announcement {
  button: string;
  headline: string;
  payments?: [payer: string, payee: string, amount: string][];
  aside?: string;
}
