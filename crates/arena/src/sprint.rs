//! Plays 4×4 games on the vector board, for a player whose choice takes less time than a move of the plain one.

use fearless_simd::{Level, dispatch};
use twenty48_ai::{REFLEX_SEATS, Reflex};
use twenty48_boards::{Cells, Classic, Field, Spawner, points_to_make};
use twenty48_game::{Board, Game, Size};

use crate::{Arena, live_game::LiveGame};

/// Each game's moves in one sprint, which is timed as a whole.
const MOVES: u64 = 32;

pub(crate) struct Sprint {
    level: Level,
    spawner: Spawner,
    max_moves: u64,
}

/// A game during a sprint.
#[derive(Clone, Copy, Default)]
struct Runner {
    cells: Cells,
    moves: u64,
    /// What its new tiles would have scored if they had been made by merging.
    unearned_points: u64,
}

impl Sprint {
    /// `None` if each move must be recorded or checked.
    pub fn new(arena: &Arena, level: Level) -> Option<Self> {
        let is_possible =
            arena.rules.size() == Size::CLASSIC && !arena.record && arena.stop_at_rank.is_none();
        // Boards near the largest tile that there is are left to the plain one's checks.
        let is_tame = arena.start.is_none_or(|start| start.max_rank() < Board::MAX_RANK / 2);
        (is_possible && is_tame).then(|| Self {
            level,
            spawner: Spawner::new(arena.rules.odds()),
            max_moves: arena.max_moves,
        })
    }

    /// The games take turns. Gives each one's moves, and the seat of one that cannot go on in this way, if that ended the sprint.
    pub fn run(
        &self,
        games: &mut [LiveGame],
        reflex: &mut dyn Reflex,
    ) -> ([u32; REFLEX_SEATS], Option<usize>) {
        let mut runners = [Runner::default(); REFLEX_SEATS];
        for (seat, (runner, live)) in runners.iter_mut().zip(&*games).enumerate() {
            (runner.cells, runner.moves) = (cells_of(&live.game), live.game.moves());
            reflex.look(seat, runner.cells);
        }
        let mut turns = (0..MOVES).flat_map(|_| 0..REFLEX_SEATS);
        let stuck = turns.find(|&seat| {
            games
                .get_mut(seat)
                .is_some_and(|live| self.take_turn(&mut runners[seat], live, seat, reflex).is_none())
        });
        let mut made = [0; REFLEX_SEATS];
        for ((runner, LiveGame { game, .. }), made) in runners.iter().zip(games).zip(&mut made) {
            *made = (runner.moves - game.moves()) as u32;
            let gained = runner.cells.points_made() - cells_of(game).points_made() - runner.unearned_points;
            *game = Game::resume(
                *game.rules(),
                game.seed(),
                runner.cells.board(),
                game.score() + gained,
                runner.moves,
            )
            .expect("play made it");
        }
        (made, stuck)
    }

    fn take_turn(
        &self,
        runner: &mut Runner,
        live: &mut LiveGame,
        seat: usize,
        reflex: &mut dyn Reflex,
    ) -> Option<()> {
        let pick = reflex.pick(seat).filter(|_| runner.moves < self.max_moves)?;
        let random_bits = live.game.seed().draw_after(runner.moves);
        let (cells, rank) = dispatch!(self.level, simd => {
            let (slides, legal) = Classic.slides(simd, &runner.cells);
            assert!(legal[pick.direction as usize], "players choose among the legal moves");
            self.spawner.spawn(simd, &Classic, &slides[pick.direction as usize], random_bits)
        });
        reflex.look(seat, cells);
        (runner.cells, runner.moves) = (cells, runner.moves + 1);
        runner.unearned_points += points_to_make(rank);
        live.simulated_moves += pick.simulated_moves;
        live.stages.see_cells(&cells);
        Some(())
    }
}

fn cells_of(game: &Game) -> Cells {
    Cells::of(game.board()).expect("a sprint is on 4x4")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use twenty48_ai::{Choice, InstructionSet, Machine, Weights};
    use twenty48_game::{Rules, Seed};

    use super::*;
    use crate::{Collector, Outcome, Run};

    /// N-tuples with a book, which has `bcde a987 1230 0010`.
    fn with_tuples(tables: f64) -> Choice {
        let file = include_bytes!("../../network/tests/data/book-v1.safetensors");
        let weights = Some(("book".into(), Weights::from_bytes(file.to_vec()).unwrap()));
        Choice { weights, ..Choice::of("network", &[("depth", 1.0), ("tables", tables)]) }
    }

    #[test]
    fn a_sprint_makes_all_its_moves() {
        let machine = Machine::native(1, InstructionSet::fastest()).unwrap();
        let recipe = with_tuples(1.0).recipe(Rules::default(), &machine).unwrap();
        let mut player = recipe.build(&machine, &|| false).unwrap();
        let arena = Arena::new(Rules::default(), Seed::default(), 2);
        let collector = Collector::default();
        let stop = false.into();
        let run = Run::new(&arena, &collector, &stop);
        let mut games = [run.deal().unwrap(), run.deal().unwrap()];
        let sprint = Sprint::new(&arena, machine.instructions.level()).unwrap();
        assert_eq!(sprint.run(&mut games, player.reflex().unwrap()), ([MOVES as u32; 2], None));
        assert_eq!(games.map(|live| live.game.moves()), [MOVES; 2]);
    }

    /// An arena that records makes every move on the plain board, after a whole decision.
    #[test]
    fn sprints_give_the_outcomes_of_ordinary_turns() {
        let cases = [
            ("2:90,4:10", 1.0, None, 1_000_000),
            ("2:90,4:10", 1.0, Some("edcb 9a00 0000 0011"), 1_000_000),
            ("2:90,4:10", 1.0, Some("bcde a987 1230 0010"), 1_000_000),
            ("2:90,4:10", 0.0, Some("hgf8 3210 0000 0000"), 1_000_000),
            ("2:50,8:30,512:20", 0.0, None, 1_000_000),
            ("2:90,4:10", 0.0, None, 100),
        ];
        for (odds, tables, start, max_moves) in cases {
            let rules = Rules::new(Size::CLASSIC, odds.parse().unwrap());
            let outcomes = |set, record| {
                let machine = Machine::native(1, set).unwrap();
                let recipe = with_tuples(tables).recipe(rules, &machine);
                let start = start.map(|board: &str| board.parse().unwrap());
                let arena = Arena { start, max_moves, record, ..Arena::new(rules, Seed::default(), 5) };
                assert_eq!(Sprint::new(&arena, set.level()).is_none(), record);
                let mut outcomes = arena.outcomes(&recipe.unwrap(), &machine);
                outcomes.sort_by_key(|outcome| outcome.seed);
                let untimed = |outcome: Outcome| {
                    assert!(!outcome.thinking.is_zero());
                    Outcome { thinking: Duration::ZERO, longest_thought: Duration::ZERO, ..outcome }
                };
                Vec::from_iter(outcomes.into_iter().map(untimed))
            };
            let ordinary = outcomes(InstructionSet::fastest(), true);
            for set in InstructionSet::available() {
                assert_eq!(outcomes(set, false), ordinary, "{odds} from {start:?} on {}", set.name());
            }
        }
    }
}
