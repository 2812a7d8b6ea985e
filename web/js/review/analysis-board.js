// The analysis board: any position of a game, any move from it and any new tile. Only the game's variations change.

import { isAbort, oncePerFrame } from "../base/async.js";
import { setMarkedText, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, paragraph, sentence } from "../base/words.js";
import * as engine from "../engine/engine.js";
import { CHARACTERS_PER_STEP } from "../game/steps.js";
import { directionOf } from "../input/keyboard.js";
import { listenToSwipes } from "../input/swipe.js";
import { isPlayersOwn, unionOf } from "../store/summary.js";
import { Panel } from "../view/dialogs.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { valueOf } from "../view/tile.js";
import { AnalysisView } from "./analysis-view.js";
import { reviewOf } from "./analysis.js";
import { Tree } from "./tree.js";

/** @import { Direction, Hint, Variation } from "../engine/protocol.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Choice, Commands } from "./analysis-view.js" */
/** @import { Analysis } from "./analysis.js" */

/** `known` are the variations that were stored when they were last read or written. @typedef {{ game: Game, tree: Tree, review: Analysis, known: Variation[] }} Study */

/** A key that is held asks the coach nothing, and Safari limits how often the address may change. */
const SETTLE_MS = 150;

/** Of the tiles that may appear. @param {string} odds */
const ranksOf = (odds) => odds.split(",").map((share) => Math.log2(Number.parseInt(share)));

/** The argument of the board's address. @param {string} id The game's. @param {number} moves @param {string} [steps] Of a variation from there. */
export const placeIn = (id, moves, steps) => [id, moves, steps].filter((part) => part || part === 0).join();

export class AnalysisBoard extends Panel {
  /** @type {Study | null} */
  #study = null;
  /** @type {Choice | null} */
  #choice = null;
  /** Null until it has come, and where the player may not have it. @type {Hint | null} */
  #hint = null;
  /** While practising: what the coach said of the last move. @type {string | null} */
  #practice = null;
  /** Ends when the position changes. */
  #stay = new AbortController();
  /** Moves wait for one another, so that quick keys keep their order. */
  #queue = Promise.resolve();
  #redraw = oncePerFrame(() => this.#draw());
  #view;
  #parts;

  /** @param {HTMLDialogElement} dialog @param {Parts} parts */
  constructor(dialog, parts) {
    super(dialog);
    this.#parts = parts;
    this.#view = new AnalysisView(this.body, this.#commands);
    listenToSwipes(this.#view.room, this.#view.board, this.#commands.choose);
    addEventListener("keydown", (event) => dialog.open && this.#onKey(event));
    engine.tableMade.subscribe(() => dialog.open && this.#arrive());
  }

  /** @type {Commands} */
  #commands = {
    go: (moves) => this.#move((tree) => tree.go(moves)),
    jump: (by, step) => this.#move((tree) => this.#jump(tree, by, step)),
    follow: (branch) =>
      this.#move((tree) =>
        Object.assign(tree, { branch, at: branch ? branch.from + branch.line.length : (tree.branch?.from ?? tree.at) }),
      ),
    remove: (branch) => [this.#move((tree) => tree.remove(branch)), this.#enqueue(() => this.#save())],
    choose: (direction) => this.#enqueue((study) => this.#choose(study, direction)),
    chooseTile: (rank) => this.#enqueue(async () => this.#choice?.ranks.includes(rank) && (this.#choice.rank = rank)),
    place: (cell) => this.#enqueue((study) => this.#place(study, cell)),
    cancel: () => [this.#arrive(), this.#view.scrubber.focus({ preventScroll: true })],
    togglePractice: () => this.#togglePractice(),
  };

  /** @param {router.Visit} visit Its argument is a `placeIn` a game. Without one, it is the game on the board as it stands. */
  async open(visit) {
    const { session, library } = this.#parts;
    await session.settled();
    const [id, moves, steps = ""] = visit.argument.split(",");
    const game = await library.find(id || session.game.id);
    if (!game) throw new Error(t("no-such-game"));
    const review = await reviewOf(game, this.#parts.level);
    const tree = new Tree(await review.timeline());
    // One that is damaged, or follows a move that is taken back, stays stored and is left out here.
    for (const variation of game.marks.variations ?? [])
      if (variation.from <= tree.game.length) await tree.add(variation).catch(() => {});
    if (moves !== undefined && !/^\d+$/.test(moves)) throw new Error(t("no-such-screen"));
    if (moves !== undefined) await tree.reach(Math.min(Number(moves), tree.game.length), steps);
    if (visit.signal.aborted) return;
    [this.#study, this.#practice] = [{ game, tree, review, known: tree.variations }, null];
    review.changed.subscribe(this.#redraw, visit.signal);
    visit.signal.addEventListener("abort", () => [
      this.#stay.abort(),
      dismiss("analysis"),
      router.visits().some(({ name }) => name === "review") || review.cancel(),
    ]);
    void review.run();
    this.show(visit);
    this.#arrive();
    this.#view.scrubber.focus({ preventScroll: true });
  }

  get #address() {
    const { game, tree } = this.#study ?? {};
    return game && tree ? placeIn(game.id, tree.at - tree.path.length / CHARACTERS_PER_STEP, tree.path) : "";
  }

  /** @param {(tree: Tree) => unknown} change */
  #move(change) {
    if (!this.#study) return;
    if (this.#practice !== null) this.#practice = t("practice-prompt");
    change(this.#study.tree);
    this.#arrive();
  }

  /** @param {(study: Study) => Promise<unknown>} job */
  #enqueue(job) {
    const run = async () => this.#study && this.dialog.open && [await job(this.#study), this.#redraw()];
    this.#queue = this.#queue.then(run).then(
      () => {},
      (error) => void (isAbort(error) || notify("analysis", sentence(error))),
    );
  }

  /** @param {Tree} tree @param {"move" | "stage" | "mistake"} by @param {number} step */
  #jump(tree, by, step) {
    if (by === "move") return tree.go(this.#choice && step < 0 ? tree.at : tree.at + step);
    const verdicts = this.#study?.review.findings.verdicts ?? [];
    const faults = () =>
      verdicts.flatMap(({ fault }, moves) => (fault && fault.finding.kind !== "slip" ? [moves] : []));
    const stops = by === "stage" ? tree.stages : faults();
    const stop = step < 0 ? stops.findLast((moves) => moves < tree.at) : stops.find((moves) => moves > tree.at);
    if (stop !== undefined) Object.assign(tree, { branch: null, at: stop });
  }

  /** Draws the position at once. The coach's figures and the address follow if the player stays. */
  #arrive() {
    this.#stay.abort();
    const { signal } = (this.#stay = new AbortController());
    [this.#choice, this.#hint] = [null, null];
    this.#draw();
    const timer = setTimeout(async () => {
      router.readdress("analysis", this.#address);
      try {
        this.#hint = await this.#consult(signal);
        this.#redraw();
      } catch (error) {
        if (!isAbort(error)) notify("analysis", sentence(error));
      }
    }, SETTLE_MS);
    signal.addEventListener("abort", () => clearTimeout(timer));
  }

  /** In a game that goes on, the coach's word on anything but its past moves is help. */
  get #wouldHelp() {
    const { game, tree } = /** @type {Study} */ (this.#study);
    return !game.state.over && (!tree.isOnGame || tree.at === tree.game.length);
  }

  /** Only the game in play can be given help, so another must have had some, or be nobody's own. */
  get #mayHelp() {
    const [{ game }, { session, consent }] = [/** @type {Study} */ (this.#study), this.#parts];
    return (
      game.state.over || (game.id === session.game.id ? consent.allows(null) : game.help.ai || !isPlayersOwn(game))
    );
  }

  get #isWithheld() {
    return this.#wouldHelp && !this.#mayHelp;
  }

  /** @param {AbortSignal} signal */
  async #consult(signal) {
    const [{ game, tree }, { session }] = [/** @type {Study} */ (this.#study), this.#parts];
    if (this.#isWithheld) return null;
    if (this.#wouldHelp && game.id === session.game.id) session.noteHelp();
    return engine.hint(tree.position, await this.#level(), signal);
  }

  #togglePractice() {
    const { session, consent } = this.#parts;
    // Where figures are withheld, the same button asks for them.
    const practice = this.#practice !== null || this.#isWithheld ? null : t("practice-prompt");
    const toggle = () => this.#move(() => (this.#practice = practice));
    const accept = () => [session.noteHelp(), toggle()];
    if (this.#practice !== null || this.#mayHelp) toggle();
    else if (this.#study?.game.id !== session.game.id) notify("analysis", t("resume-for-help"));
    else if (consent.allows(accept)) accept();
  }

  /** The review's, once that is known. */
  async #level() {
    const { review, tree } = /** @type {Study} */ (this.#study);
    return review.level ?? this.#parts.level.on(tree.position.state.cells);
  }

  /** @param {Study} study @param {Direction} direction */
  async #choose(study, direction) {
    const [{ position }, { signal }] = [study.tree, this.#stay];
    if (this.#choice?.direction === direction) return this.#arrive();
    // Another seed, so that a new tile says nothing of the one that the game would deal.
    const setup = { ...position.setup, seed: engine.randomSeed() };
    const advance = (await engine.look({ ...position, setup }))[engine.DIRECTIONS.indexOf(direction)];
    if (!advance?.last || signal.aborted) return;
    const [{ cells }, { spawn }] = [advance.state, advance.last];
    const ranks = ranksOf(setup.spawn);
    const dealt = cells[spawn] ?? 1;
    /** @type {Choice} */
    const choice = { direction, cells: cells.with(spawn, 0), spawn, dealt, rank: ranks[0] ?? 1, ranks, rated: null };
    this.#choice = choice;
    if (this.#practice !== null) return this.#practise(study, direction);
    const rate = async () => {
      if (await (this.#hint ?? this.#consult(signal)))
        choice.rated = await engine.rateNewTiles(position, await this.#level(), direction, signal);
      this.#redraw();
    };
    rate().catch((error) => isAbort(error) || notify("analysis", sentence(error)));
  }

  /** @param {Study} study @param {Direction} direction */
  async #practise(study, direction) {
    const hint = this.#hint ?? (await this.#consult(this.#stay.signal));
    const advice = hint?.moves.find((move) => move.direction === direction);
    this.#practice = paragraph([sentence(advice?.verdict), advice?.reason?.text, advice?.isFaulted && hint?.headline]);
    await this.#place(study, null);
  }

  /** @param {Study} study @param {number | null} cell */
  async #place({ tree }, cell) {
    const [choice, { signal }] = [this.#choice, this.#stay];
    if (!choice || (cell !== null && choice.cells[cell] !== 0)) return;
    const tile = cell === null ? { cell: choice.spawn, rank: choice.dealt } : { cell, rank: choice.rank };
    const { direction } = choice;
    const { steps, state } = await engine.ask("place", {
      position: tree.position,
      direction,
      ...tile,
      help: engine.UNAIDED,
    });
    if (signal.aborted) return;
    // The game's own step may differ in its marks of help alone.
    const own = tree.isOnGame && tree.game.directionAt(tree.at) === direction && tree.game.positionAt(tree.at + 1);
    await tree.play(
      own && own.state.cells.join() === state.cells.join() ? tree.game.stepsBetween(tree.at, tree.at + 1) : steps,
    );
    this.#arrive();
    this.#view.scrubber.focus({ preventScroll: true });
    await this.#save();
  }

  /** Another tab may have added variations, or played on, since the game was read. */
  async #save() {
    const study = /** @type {Study} */ (this.#study);
    const { library } = this.#parts;
    await library.catchUp();
    const [game, own] = [await library.find(study.game.id), study.tree.variations];
    if (!game || game.steps.slice(0, study.tree.game.length) !== study.tree.game.steps)
      throw new Error(t("variation-not-saved"));
    const isKnown = (/** @type {Variation} */ stored) =>
      study.known.some(({ from, steps }) => from === stored.from && steps === stored.steps);
    const theirs = (game.marks.variations ?? []).filter((stored) => !isKnown(stored));
    study.known = own;
    const variations = unionOf(own, theirs);
    if (JSON.stringify(variations) !== JSON.stringify(game.marks.variations ?? [])) library.mark(game, { variations });
  }

  #draw() {
    if (!this.#study) return;
    const [{ tree, review }, view, isPractising] = [this.#study, this.#view, this.#practice !== null];
    view.draw(tree, isPractising ? null : this.#choice, isPractising ? null : this.#hint);
    const { verdicts } = review.findings;
    const told = tree.isOnGame ? paragraph([verdicts[tree.at - 1]?.badLuck?.lines[0], verdicts[tree.at]?.remark]) : "";
    const [isWithheld, isOver] = [this.#isWithheld, this.#hint?.moves.length === 0];
    const about = isOver ? t("no-move-is-left") : isWithheld ? t("figures-withheld") : this.#hint?.headline;
    setText(view.remark, this.#practice ?? (this.#choice ? t("choose-new-tile") : told || (about ?? "")));
    setText(
      view.practice,
      isPractising ? t("stop-practising") : isWithheld ? t("show-chances") : t("practise-from-here"),
    );
    view.practice.hidden = isOver && !isPractising;
    setText(view.keys, isPractising ? t("practice-keys") : t("analysis-keys"));
    const progress =
      review.isRunning && t("reviewed-so-far", { done: verdicts.length, moves: counted(review.length, "move") });
    setMarkedText(view.note, paragraph([!isOver && this.#hint?.footnote, sentence(progress)]));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { go, jump, choose, chooseTile, place } = this.#commands;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const isOnButton = event.target instanceof HTMLButtonElement;
    const [direction, by] = [
      directionOf(event),
      /** @type {"mistake" | "move"} */ (event.shiftKey ? "mistake" : "move"),
    ];
    /** @type {Record<string, (() => unknown) | false | undefined>} */
    const keys = {
      ArrowLeft: () => jump(by, -1),
      ArrowRight: () => jump(by, 1),
      ArrowUp: () => jump("stage", -1),
      ArrowDown: () => jump("stage", 1),
      Home: () => go(0),
      End: () => go(Infinity),
      Enter: !isOnButton && (() => place(null)),
      Tab: this.#choice !== null && !isOnButton && (() => this.#view.focusEmptyCell()),
    };
    const ranks = ranksOf(this.#study?.game.setup.spawn ?? "");
    const rank = ranks.find((rank) => String(valueOf(rank)).startsWith(event.key));
    const plays = direction && ((this.#practice !== null && !event.shiftKey) || !keys[event.key]) && !event.repeat;
    const run = plays ? () => choose(direction) : keys[event.key] || (rank && (() => chooseTile(rank)));
    if (!run) return;
    event.preventDefault();
    run();
  }
}
