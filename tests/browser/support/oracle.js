// What Best, the streak and Progress should say, worked out from the stored summaries with none of the page's code.

const isUnaided = ({ custom, isClaimed, help }) => (!custom || isClaimed) && !help.ai && !help.undo;
const isFinished = (state) => state.won || state.over;
const endOf = (game) => game.end ?? game.state;

/** The furthest that the player took it alone, if they did. */
export const ownEndOf = (game) =>
  isUnaided(game) ? endOf(game) : !game.custom || game.isClaimed ? game.alone : undefined;

/** By id, each with its `steps`. */
export function gamesIn({ games, chunks }) {
  const stepsOf = (id) => chunks.flatMap(([[owner], steps]) => (owner === id ? steps : [])).join("");
  return new Map(games.map(([id, summary]) => [id, { ...summary, steps: stepsOf(id) }]));
}

/** Beside the game `shown`. */
export function bestOf(games, shown) {
  const rules = ({ setup }) => JSON.stringify({ ...setup, seed: 0 });
  const helpedEnds = (game) => (isUnaided(game) ? [] : [endOf(game), game.lost, ownEndOf(game) ? null : game.alone]);
  const scoreOf = (game) =>
    Math.max(0, ...(isUnaided(shown) ? [ownEndOf(game)] : helpedEnds(game)).map((state) => state?.score ?? 0));
  return Math.max(0, ...[...games, shown].filter((game) => rules(game) === rules(shown)).map(scoreOf));
}

/** `days` are written as 20261226, from today back. */
export function streakOf(games, days) {
  const counts = (day) => {
    const tries = games.filter(({ setup, custom, length }) => String(setup.seed) === `2048${day}` && !custom && length);
    const first = tries.filter(({ begun }) => begun.at === Math.min(...tries.map(({ begun }) => begun.at)));
    const isDone = (game) => game.isDoneWithoutAi || (!game.help.ai && isFinished(endOf(game)));
    return first.some((game) => isDone(game) && game.begun.day.replaceAll("-", "") <= day);
  };
  const run = [...days.map(counts), false].slice(counts(days[0]) ? 0 : 1);
  return run.indexOf(false);
}

/** The scores of the finished games that were played alone. A line that is also kept as a game counts once. */
export function finishedScores(games) {
  const finished = games.filter((game) => ownEndOf(game) && isFinished(ownEndOf(game)));
  const line = (game) => `${game.setup.seed} ${ownEndOf(game).moves} ${ownEndOf(game).score}`;
  const isCounted = (game) =>
    isUnaided(game) ||
    (!finished.some((other) => isUnaided(other) && line(other) === line(game)) &&
      finished.find((other) => line(other) === line(game)) === game);
  return finished.filter(isCounted).map((game) => ownEndOf(game).score);
}
