// Generated from crates/api by `UPDATE_PROTOCOL=1 cargo test`. Do not edit it.

export type Requests = {
  describe: { request: BoardSize, reply: Description },
  start: { request: Start, reply: Started },
  look: { request: Look, reply: [Advance | null, Advance | null, Advance | null, Advance | null] },
  replay: { request: Replay, reply: Advance },
  place: { request: Place, reply: Advance },
  export: { request: GameRecord, reply: string },
  identify: { request: string, reply: Content },
  think: { request: Think, reply: Thought },
  play: { request: Play, reply: Played },
  assist: { request: Assist, reply: Array<Part> },
  hint: { request: Question, reply: Hint },
  line: { request: Line, reply: Array<Advance> },
  spawns: { request: Line, reply: NewTiles | null },
  boards: { request: Stretch, reply: Boards },
  fit: { request: Fit, reply: Level },
  review: { request: Review, reply: Reviewed },
  solve: { request: Think, reply: number },
  explain: { request: Explain, reply: Array<Explanation> },
  endgames: { request: null, reply: Array<EndgameFacts> },
  prepare: { request: string, reply: number },
  deal: { request: Deal, reply: Position },
  examine: { request: Examine, reply: Array<Grade> },
};

export type Direction = "up" | "right" | "down" | "left";

/**
 * Some moves, where they led, and what happened in the last of them.
 */
export type Advance = {
/**
 * Three characters a move, which only the engine reads.
 */
steps: string, state: State, last: Motion | null, };

export type Advice = { direction: Direction,
/**
 * The afterstate.
 */
cells: Array<number>,
/**
 * To come, with perfect play. `None` where no judge has been checked, as are the chance, the loss and the label.
 */
points: number | null, chance: number | null, risk: number,
/**
 * In a word or three. Empty for a move of which nothing is known.
 */
verdict: string,
/**
 * Whether it has a label, is risky or breaks the formation.
 */
isFaulted: boolean, label: Label | null,
/**
 * For the best move, and for each that is faulted.
 */
reason: Reason | null, };

export type Alternative = { direction: Direction, value?: number, isRight: boolean, };

/**
 * Play one share of a decision's rollouts.
 */
export type Assist = { think: Think, share: Share, };

export type BoardSize = { rows: number, columns: number, };

export type Boards = {
/**
 * The board after each move, with `0` plus its rank for each cell.
 */
cells: string, scores: Array<number>, directions: Direction[], end: Position, };

/**
 * The crisis that ended the game, if it had several labelled moves.
 */
export type Collapse = {
/**
 * The weightiest of them.
 */
number: number,
/**
 * All of them, in order.
 */
moves: Array<number>, text: string, };

/**
 * Red, green and blue. It is written as `#rrggbb`.
 */
export type Colour = string;

export type Content = "backup" | "game" | "theme" | "other";

export type Deal = { table: string, seed: number, };

export type Description = { instructions: string, threads: number, maxMoves: number, maxRecordBytes: number,
/**
 * Those that play this size, strongest first, and then any guest.
 */
players: Array<Player>,
/**
 * Weakest first.
 */
levels: Array<LevelFacts>, };

export type Endgame = { tile: number, isMade: boolean, firstMove: number, lastMove: number, accuracy: number | null, mistakes: number, heading: string, text: string, };

/**
 * An endgame that this machine has solved, or can solve.
 */
export type EndgameFacts = { table: string,
/**
 * The name of its formation, or else its drawing, or the size of its board.
 */
board: string, rows: number, columns: number,
/**
 * The cells of the large tiles.
 */
large: Array<number>, goal: number,
/**
 * `None` if the table is there, or quick to make.
 */
offer: Offer | null, };

/**
 * A refused request. The message is fit to show to a player.
 */
export type EngineError = { kind: ErrorKind, message: string, };

export type ErrorKind = "invalid" | "busy";

export type Examine = { table: string, position: Position, };

/**
 * Set each legal move against the best one.
 */
export type Explain = { position: Position,
/**
 * Best first.
 */
ranking: Direction[], };

export type Explanation = { direction: Direction,
/**
 * The afterstate.
 */
cells: Array<number>, journeys: Array<[number, number]>,
/**
 * What the move does well.
 */
merit: Reason,
/**
 * What it does that the best move does not.
 */
fault: Reason | null, };

export type Fault = { finding: Finding,
/**
 * Whether it is bad enough to interrupt a game for.
 */
isWarning: boolean,
/**
 * The tile whose chances the alternatives' values are. Without one, they are points to come.
 */
goal: number | null, isExact: boolean,
/**
 * Best first, so that the board can be tried again.
 */
alternatives: Array<Alternative>,
/**
 * What is wrong with the move played.
 */
reason: Reason, };

/**
 * A board, and what there is to say of it.
 */
export type Finding = { kind: Kind,
/**
 * Of the move, counted from 1.
 */
number: number,
/**
 * The moves that led to the board.
 */
movesMade: number,
/**
 * Ranks in reading order.
 */
board: Array<number>,
/**
 * The move played, and the best one.
 */
arrows: [Direction, Direction] | null,
/**
 * The tiles that the sentences name.
 */
marked: Array<number>, heading: string,
/**
 * The first says what it cost.
 */
lines: Array<string>,
/**
 * The share that it threw away, by which findings are ranked.
 */
loss: number, };

/**
 * The level that fits a game.
 */
export type Fit = { position: Position,
/**
 * Its first moves will do.
 */
steps: string, end: Position, };

export type GameRecord = { position: Position,
/**
 * The start is not the one that the seed deals, so the score cannot be compared with others.
 */
custom: boolean, steps: string, help: Help,
/**
 * What each move took, up to the last for which that is known.
 */
milliseconds?: Array<number | null>, variations?: Array<Variation>, };

/**
 * What the table says of one legal move.
 */
export type Grade = { direction: Direction,
/**
 * `None` for a move that shifts a large tile.
 */
chance: number | null, label: Label | null, makesGoal: boolean,
/**
 * All that may follow it, the kindest first.
 */
newTiles: Array<NewTile>, };

/**
 * Each line has a number from 0 to 1 for each column.
 */
export type Graph = { title: string,
/**
 * The lowest of each column's moves, so that no crisis is missed. A column that no judge covers has none.
 */
heights: Array<number | null>, movesPerColumn: number,
/**
 * What the moves have lost, and what the new tiles have added. They share a scale, and start at 0.5 for each goal.
 */
skillAndLuck: [Array<number>, Array<number>] | null, };

export type Habit = "corner" | "home-row" | "chain" | "burying" | "crowding";

export type Help = { ai: boolean, undo: boolean, };

export type Hint = {
/**
 * Whose chances they are, or why there are none.
 */
footnote: string,
/**
 * The ranks that may spawn.
 */
newTiles: Array<number>, note: string | null,
/**
 * For the table that a stand-in lacks.
 */
offer: Offer | null,
/**
 * The legal moves, best first.
 */
moves: Array<Advice>,
/**
 * Empty when no move is legal.
 */
headline: string,
/**
 * The tile that the chances refer to, if there are any.
 */
goal: number | null,
/**
 * Whether the chances, or the points, come from a complete table.
 */
isExact: boolean,
/**
 * The moves that each risk looks ahead. It is 0 until [`Hint::with_risks`].
 */
riskMoves: number, };

export type Imported = { record: GameRecord,
/**
 * With a fault, the record is the part before it.
 */
fault: string | null, note: string | null, };

export type Kind = "blunder" | "mistake" | "inaccuracy" | "risky" | "slip" | "luck";

/**
 * How bad a move is.
 */
export type Label = "inaccuracy" | "mistake" | "blunder";

export type Lesson = { habit: Habit, title: string, advice: string, count: number, cost: number,
/**
 * The title with the count.
 */
heading: string,
/**
 * The numbers of its costliest moves.
 */
examples: Array<number>, };

export type Level = "novice" | "casual" | "strong" | "best";

export type LevelFacts = { name: Level, summary: string, leastUsualScore: number,
/**
 * No weaker level is likely to have made a tile of this rank.
 */
tellingRank: number, };

/**
 * How play might go on from a move.
 */
export type Line = { question: Question, first: Direction, };

export type Look = { position: Position, help: Help, };

/**
 * All that the page needs to animate one move.
 */
export type Motion = { direction: Direction,
/**
 * For each tile, the cell that it leaves and the one that it ends on. Two that end together are a merge.
 */
journeys: Array<[number, number]>, spawn: number, gained: number, };

export type MoveValue = { direction: Direction, value: number, };

/**
 * What a kind of player's recipe must come with.
 */
export type Needs = "nothing" | "network" | "tables" | "guest";

export type NewTile = { cell: number, rank: number, chance: number, };

export type NewTiles = {
/**
 * The tile whose chances they are. Without one, they are points to come.
 */
goal: number | null,
/**
 * Those that a judge covers.
 */
tiles: Array<NewTile>, };

/**
 * About what it will take.
 */
export type Offer = { seconds: number, bytes: number, };

/**
 * One share's games after one move. The points are text, since JavaScript's numbers could round them.
 */
export type Part = {
/**
 * Among the legal moves.
 */
place: number, games: number, points: string, moves: number, };

/**
 * A move whose new tile came from another program.
 */
export type Place = { position: Position, direction: Direction, cell: number, rank: number, help: Help, };

/**
 * Play until any of the limits is met, but at least one move.
 */
export type Play = { think: Think, maxMoves: number, milliseconds: number, stopAtRank: number | null, afterUndo: boolean,
/**
 * What other engines have worked out for the first move, which is then the only one.
 */
parts?: Array<Part>,
/**
 * After a move from parts, this share of the next decision is done at once, which saves a request.
 */
nextShare?: Share, };

export type Played = { advance: Advance,
/**
 * About the last move made.
 */
thought: Thought,
/**
 * Those of the next share, unless a limit is met.
 */
nextParts: Array<Part> | null, };

export type Player = { name: string, title: string, summary: string, settings: Array<PlayerSetting>, budget: string | null, needs: Needs, };

export type PlayerSetting = { name: string, help: string, min: number, max: number, whole: boolean, default: number, };

export type Position = { setup: Setup, state: State, };

export type Question = { think: Think, level: Level, };

/**
 * A sentence about one move, which it names.
 */
export type Reason = { text: string,
/**
 * The tiles that it names, on the board before the move.
 */
cells: Array<number>,
/**
 * The same tiles after it.
 */
cellsAfter: Array<number>, };

export type Replay = { position: Position, steps: string, };

export type Report = { level: Level, turningPoint: TurningPoint | null,
/**
 * Costliest first.
 */
habits: Array<Lesson>, collapse: Collapse | null,
/**
 * Empty unless the game was long.
 */
endgames: Array<Endgame>, accuracy: number | null,
/**
 * As in "1 blunder, 2 mistakes, 0 inaccuracies; 1 unlucky tile".
 */
counts: string,
/**
 * What accuracy is, and who judged.
 */
about: Array<string>, aboutLuck: string | null, graph: Graph, };

/**
 * Judge as many of `steps` as there is time for.
 */
export type Review = { question: Question, steps: string,
/**
 * For a warning, which has the time to take as much care as a hint.
 */
thorough: boolean,
/**
 * As the last reply gave it.
 */
tally: unknown, };

/**
 * The verdicts on some moves, and how the review stands after them.
 */
export type Reviewed = { verdicts: Array<Verdict>,
/**
 * The numbers of the faults among them that the AI made or advised.
 */
aided: Array<number>, position: Position, tally: unknown, report: Report, note: string | null, offer: Offer | null, };

export type Seen = { "outcome": "board", rows: number, columns: number,
/**
 * Ranks in reading order.
 */
cells: Array<number>,
/**
 * The cells that were not read with confidence.
 */
unsure: Array<number>,
/**
 * The board's, in the picture.
 */
corners: [[number, number], [number, number], [number, number], [number, number]], } | { "outcome": "no-board" } | { "outcome": "several-boards" } | { "outcome": "board-too-large" };

/**
 * What stays the same through a game.
 */
export type Setup = { rows: number, columns: number, spawn: string, goal: number,
/**
 * A game from elsewhere has none, and goes on with the spawns of seed 0.
 */
seed: number | null, };

/**
 * One of `count` equal shares of a decision's games.
 */
export type Share = { index: number, count: number, };

/**
 * A new game, in the words of a link or a settings form.
 */
export type Start = { size?: string, spawn?: string, goal?: string, seed: string, board?: string, };

export type Started = {
/**
 * What was assumed in reading the board.
 */
note: string | null, position: Position,
/**
 * The start is not the one that the seed deals, so the score cannot be compared with others.
 */
custom: boolean, steps: string, help: Help,
/**
 * What each move took, up to the last for which that is known.
 */
milliseconds?: Array<number | null>, variations?: Array<Variation>, };

export type State = {
/**
 * Ranks in reading order: 0 is empty, and 1 is the tile 2.
 */
cells: Array<number>, score: number, moves: number, won: boolean, over: boolean, };

export type Stretch = { position: Position, steps: string, };

/**
 * A theme that has been checked. As JSON, it is a theme file again.
 */
export type Theme = { format: string, version: number, name: string, colors: { [key in string]: Colour }, veilOpacity: number,
/**
 * By value, from 2 up with none missing.
 */
tiles: { [key in number]: Tile }, };

export type Think = { position: Position, player: string, settings: Array<[string, number]>, };

export type Thought = { choice: Direction | null,
/**
 * The legal ones that have a value, best first.
 */
moves: Array<MoveValue>,
/**
 * Why a guest gave no move.
 */
fault: string | null, unit: Unit, depth: number | null, simulations: number | null, cutShort: boolean, simulatedMoves: number,
/**
 * What the user should know about the player.
 */
note: string | null,
/**
 * For the table that a stand-in lacks.
 */
offer: Offer | null, isExact: boolean,
/**
 * The tile whose chances the values are, if they are.
 */
goal: number | null, };

export type Tile = { background: Colour, text: Colour, glow?: number, };

export type TurningPoint = {
/**
 * Of the move, counted from 1.
 */
number: number, title: string,
/**
 * In place of that move's fault, in a game that has none.
 */
finding: Finding | null, };

/**
 * A [`Scale`] as JSON names it.
 */
export type Unit = "points" | "chance" | "heuristic";

/**
 * Moves that were tried after the game's first `from`.
 */
export type Variation = { from: number, steps: string, };

export type Verdict = { played: Direction, remark: string, fault: Fault | null, badLuck: Finding | null, };
