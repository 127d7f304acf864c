// The data in a report. A bot is known by its place in the standings, counted from 0.

interface Summary {
  game: string;
  hasScene: boolean;
  hasStates: boolean;
  relative: boolean;
  tickMs: number;
  file: string; // the run's name without its folder, quoted for a shell
  solo: boolean;
  seats: number;
  matches: number;
  scheduled: number;
  ticks: number;
  digest: string;
  groups: number;
  cautions: string;
  neighbours: string;
  verdict: Verdict | null;
  bots: Bot[];
  pairs: Pair[][]; // by the worse place, then the better
  faults: FaultTally[];
  leftOut: { name: string; reason: string }[]; // entrants that could not start
  recipe: { command: string; files: { name: string; text: string }[]; seedWithheld: boolean };
  hasLogs: boolean;
  shown: Shown[]; // in the order of the clips
  shapes: Face[][];
}

interface Verdict {
  sentence: string;
  hypotheses: string;
  evidence: string;
  llr: number | null; // null if the games are no evidence
  lower: number;
  upper: number;
}

interface Bot {
  name: string;
  strength: number | null;
  margin: number | null; // of its lead on the next bot or, if it is alone, of its mean
  lead: string;
  strongerThan: string;
  group: number;
  wins: number;
  draws: number;
  losses: number;
  missedMoves: number;
  firstMatch: number; // in a solo game; -1 if there is none
  lost: number; // in a solo game, the matches in which it went out
  causes: { cause: string; count: number; match: number }[]; // the commonest, each with a typical match
  logMatch: number; // its first fault, typical loss or first match; -1 if it has played none
  log: string; // the end of it
}

// From the better bot's side. The match is -1 if they never met.
type Pair = [
  wins: number,
  draws: number,
  losses: number,
  match: number,
  toldApart: boolean,
  beyondLuck: boolean,
];

interface FaultTally {
  bot: number;
  kind: string;
  count: number;
  match: number;
  detail: string;
}

interface Shown {
  match: number;
  reason: "chosen" | "pairing" | "upset" | "fault" | "first" | "best" | "loss";
  loser: number; // the bot whose loss it stands for, or -1
  ticks: number;
  seats: { bot: number; team: number; rank: number; score: number; fault: FaultKind | null }[];
}

interface Clip {
  every: number;
  captions: string[];
  seats: {
    log: LogPart[];
    series: Series[];
    missedMoves: number;
    fault: { kind: FaultKind; tick: number; detail: string } | null;
  }[];
  marks: Mark[];
  frames: Row[][];
}

type FaultKind = "timeout" | "crash" | "bad-reply" | "memory";

// The tick is -1 before the first move, and null in a log that was kept without ticks.
type LogPart = [tick: number | null, text: string];

interface Series {
  name: string;
  ticks: number[];
  values: number[];
}

interface Mark {
  tick: number;
  seat: number;
  text: string; // follows the bot's name
}

// A part of the page that keeps up with the player.
interface Follower {
  element: HTMLElement;
  follow(tick: number): void;
}

// Layer, fixed colour, per cent of the object's colour, whether it glows, then x, y and z of the
// normal and of each of three corners.
type Face = number[];
type Row = number[];

// TypeScript 4.8 does not know it yet.
declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: "deflate");
}
