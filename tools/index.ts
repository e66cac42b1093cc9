// Everything that the package exports. See docs/library.md.

export { boardData } from "../boardData";
export { Die } from "../Die";
export { Player } from "../Player";
export { type BoardRules, type Jump, SLBoard } from "../SLBoard";
export { checkTranscript, type Verdict } from "./referee/transcript";
export { formatEvent } from "./formats/lines";
export { parseGame, readGame } from "./formats/read";
export { type GameEvent, play, type PlayOptions, type Seat } from "./game/race";
export type { Game, GameOptions, Layout, Rules } from "./game/rules";
export type { Move, Turn } from "./game/turn";
