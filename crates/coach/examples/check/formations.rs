//! Boards with large tiles, most of them unlike any that the network builds, and the chances that are stated on them.

use std::ops::Range;

use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use twenty48_ai::{
    Player, Turn,
    arrangement::{LARGE_RANK, is_in_order, stage_of},
};
use twenty48_boards::{Cells, Symmetry};
use twenty48_coach::{Coach, Level};
use twenty48_game::{Board, Direction, Game, Record, Rules, Seed, Size, SpawnOdds, tile_value};

use crate::{common, percent, workers};

const BOARDS_OF_EACH: usize = 100;
/// The cells of the large tiles, from the largest on. A snake may have any number of them.
const SNAKE: &[usize] = &[0, 1, 2, 3, 7, 6];
pub const FORMATIONS: [(&str, &[usize]); 5] = [
    ("snake", SNAKE),
    ("block", &[0, 1, 2, 6, 5, 4]),
    ("4431", &[0, 1, 2, 4]),
    ("2x2 corner", &[0, 1, 5, 4]),
    ("disorder", SNAKE),
];
/// A move is played out in batches, until the standard error is this small.
const STANDARD_ERROR: f64 = 0.03;
const BATCH: usize = 50;

/// What the coach stated of one move, and what games gave.
pub struct Checked {
    pub board: Board,
    pub direction: Direction,
    pub goal: u64,
    pub stated: f64,
    pub made: f64,
}

fn below(limit: usize, random: &mut SplitMix64) -> usize {
    random.next_u32() as usize % limit
}

/// Expectimax, which nothing was learnt from, plays the small tiles in. Disorder is a snake after a dozen random moves or so.
fn make_board(name: &str, path: &[usize], random: &mut SplitMix64, player: &mut dyn Player) -> Option<Board> {
    let count = if path == SNAKE { 1 + below(path.len(), random) } else { path.len() };
    let mut large = Vec::from_iter((LARGE_RANK..=15).rev());
    while large.len() > count {
        large.remove(below(large.len(), random));
    }
    let mut ranks = [0; 16];
    path.iter().zip(&large).for_each(|(&cell, &rank)| ranks[cell] = rank);
    ranks[10] = 1;
    let seed = Seed::new(random.next_u32().into()).ok()?;
    let start = Board::from_ranks(Size::CLASSIC, &ranks).ok().filter(|board| board.max_rank() >= 11)?;
    let mut game = Game::resume(Rules::default(), seed, start, 0, 0).ok()?;
    for _ in 0..below(220, random) + 5 {
        game.play(player.decide(&Turn::new(game.board(), 0)).best()?);
    }
    let is_intact = |board: &Board| path[..count].iter().all(|&cell| board.ranks()[cell] == ranks[cell]);
    if !is_intact(game.board()) {
        return None;
    }
    if name == "disorder" {
        (0..2 + below(24, random)).for_each(|_| _ = game.play(Direction::ALL[below(4, random)]));
    }
    let is_as_named = is_intact(game.board()) != (name == "disorder") && !game.board().is_dead();
    Symmetry::ALL[below(8, random)].view(game.board()).filter(|_| is_as_named)
}

/// Always the same ones.
pub fn boards_of((name, path): (&str, &[usize])) -> Vec<Board> {
    let mut random = SplitMix64::seed_from_u64(name.bytes().map(u64::from).sum());
    let mut player = common::player("expectimax", Some(5), Rules::default());
    let attempts = std::iter::repeat_with(|| make_board(name, path, &mut random, &mut *player));
    attempts.flatten().take(BOARDS_OF_EACH).collect()
}

/// Each board gives one of its stated chances: the best move's, the second's and so on in turn. `made` plays a move out for a tile.
pub fn check_boards(
    coach: &Coach,
    boards: &[Board],
    made: impl Fn(&Board, Direction, u64) -> f64 + Sync + Send,
) -> Vec<Checked> {
    let check = |&(place, &board): &(usize, &Board)| {
        let hint = common::hint(coach, &board);
        let stated =
            Vec::from_iter(hint.moves.iter().filter_map(|advice| Some((advice.direction, advice.chance?))));
        let (goal, (direction, stated)) = (hint.goal?, stated[place % stated.len()]);
        Some(Checked { board, direction, goal, stated, made: made(&board, direction, goal) })
    };
    workers().map(&Vec::from_iter(boards.iter().enumerate()), check).into_iter().flatten().collect()
}

pub fn report(name: &str, checked: &mut [Checked], boards: usize) {
    let error = |checked: &Checked| 100.0 * (checked.stated - checked.made).abs();
    checked.sort_by(|a, b| error(b).total_cmp(&error(a)));
    let mean = |part: &dyn Fn(&Checked) -> f64| checked.iter().map(part).sum::<f64>() / checked.len() as f64;
    println!("{name}: {:.1}% of {boards} boards have no chance", percent(boards - checked.len(), boards));
    if checked.is_empty() {
        return;
    }
    println!(
        "  Stated {:.1}%, made {:.1}%; mean error {:.2} points, {:.1}% within 15",
        mean(&|checked| 100.0 * checked.stated),
        mean(&|checked| 100.0 * checked.made),
        mean(&error),
        mean(&|checked| if error(checked) <= 15.0 { 100.0 } else { 0.0 }),
    );
    for Checked { board, direction, goal, stated, made } in checked.iter().take(4) {
        println!("  {goal}: stated {stated:.3}, made {made:.3}, after {direction} on {board}");
    }
}

pub fn check(whole_games: &[Record]) {
    let ends = whole_games.iter().filter_map(|record| Cells::of(record.end().board()));
    let last_stages = Vec::from_iter(ends.map(|end| stage_of(&end)));
    let coach = common::coach(Rules::default(), Level::Best, 1);
    let mut all = Vec::new();
    for formation in FORMATIONS {
        let mut checked = check_boards(&coach, &boards_of(formation), |board, first, goal| {
            share_made(board, first, goal, &last_stages)
        });
        report(formation.0, &mut checked, BOARDS_OF_EACH);
        all.extend(checked);
    }
    report("all", &mut all, BOARDS_OF_EACH * FORMATIONS.len());
}

/// The share of whole games, which ended in `last_stages`, that get from the start of one stage to the start of another.
/// If few got so far, each stage counts as the share that they passed of all with as many large tiles.
fn share_passing(stages: Range<u64>, last_stages: &[u64]) -> f64 {
    let reaching = |stage: u64| last_stages.iter().filter(|&&last| last >= stage).count();
    if reaching(stages.start) >= BATCH {
        return reaching(stages.end) as f64 / reaching(stages.start) as f64;
    }
    let share_passed = |stage: u64| {
        let is_alike = |other: &u64| other.count_ones() == stage.count_ones();
        let passed = last_stages.iter().flat_map(|&last| 0..last).filter(is_alike).count();
        passed as f64 / (passed + last_stages.iter().copied().filter(is_alike).count()).max(1) as f64
    };
    stages.map(share_passed).product()
}

/// A game for a far tile would take seconds. So once it begins a new stage in order, whole games stand for the rest.
fn share_made(board: &Board, first: Direction, goal: u64, last_stages: &[u64]) -> f64 {
    let rank = goal.ilog2() as u8;
    let is_made = |reached: &Cells| reached.sum_from(rank) > board.sum_from(rank);
    let start = board.slide(first).unwrap().board;
    let first_stage = stage_of(&Cells::of(&start).unwrap());
    let goal_stage = (board.sum_from(rank) + goal).div_ceil(tile_value(LARGE_RANK));
    let mut random = SplitMix64::seed_from_u64(Cells::of(&start).unwrap().key());
    let mut player = common::player_of(Level::Best);
    let mut play = || {
        let mut afterstate = start;
        loop {
            let cells = Cells::of(&afterstate).unwrap();
            if is_made(&cells) {
                return 1.0;
            }
            let is_fresh = stage_of(&cells) > first_stage
                && cells.tile_sum() - cells.sum_from(LARGE_RANK) < tile_value(7);
            if is_fresh && is_in_order(&cells) {
                return share_passing(stage_of(&cells)..goal_stage, last_stages);
            }
            let spawn = SpawnOdds::default().pick(&afterstate, random.next_u64()).unwrap();
            let next = afterstate.with_spawn(spawn).unwrap();
            let Some(best) = player.decide(&Turn::new(&next, 0)).best() else { return 0.0 };
            afterstate = next.slide(best).unwrap().board;
        }
    };
    let mut results = Vec::<f64>::new();
    loop {
        results.extend((0..BATCH).map(|_| play()));
        let games = results.len() as f64;
        let mean = results.iter().sum::<f64>() / games;
        let variance = results.iter().map(|result| (result - mean).powi(2)).sum::<f64>() / games;
        if variance <= STANDARD_ERROR * STANDARD_ERROR * games {
            return mean;
        }
    }
}
