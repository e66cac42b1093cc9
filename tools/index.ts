// Everything that the package exports. See docs/library.md.

export { boardData } from "../boardData";
export { Die } from "../Die";
export { Player } from "../Player";
export { type BoardRules, type Jump, SLBoard } from "../SLBoard";
export { checkTranscript, type Verdict } from "./judge/transcript";
export { formatEvent } from "./engine/formats/lines";
export { parseGame, readGame } from "./engine/formats/read";
export { type GameEvent, play, type PlayOptions, type Seat } from "./engine/race";
export type { Game, GameOptions, Layout, Rules } from "./engine/rules";
export type { Move, Turn } from "./engine/turn";
