//! Uniformly random games, played to their end to value a move.

mod job;
mod kernel;
mod plain;
mod streams;
mod xoshiro;

use twenty48_game::Size;

pub use self::job::Share;
pub(crate) use self::job::{Rollouts, Sums};

impl Rollouts<'_> {
    /// The fewest games per move that are worth a call to [`Self::play`], and the most that one should get.
    pub fn round_sizes(size: Size) -> (u64, u64) {
        if size == Size::CLASSIC { (128, 1 << 18) } else { (1, 1 << 10) }
    }

    /// Plays `games` games after each move. `None` if the turn was stopped.
    pub fn play(&self, games: u64, seed: u64) -> Option<Vec<Sums>> {
        let method = if self.turn.board.size() == Size::CLASSIC { streams::play } else { plain::play };
        method(self, games, seed)
    }
}

#[cfg(test)]
mod tests {
    use twenty48_game::Board;

    use super::*;
    use crate::{InstructionSet, Machine, Turn};

    type Method = fn(&Rollouts, u64, u64) -> Option<Vec<Sums>>;

    fn all_sums(
        method: Method,
        board: &Board,
        odds: &str,
        set: InstructionSet,
        games: u64,
        seed: u64,
    ) -> Vec<Sums> {
        let (odds, machine) = (odds.parse().unwrap(), Machine::native(1, set).unwrap());
        let (moves, turn) = (board.legal_moves().collect::<Vec<_>>(), Turn::new(board, 0));
        method(
            &Rollouts {
                moves: &moves,
                odds: &odds,
                horizon: None,
                share: Share::WHOLE,
                machine: &machine,
                turn: &turn,
            },
            games,
            seed,
        )
        .unwrap()
    }

    /// The mean and its squared standard error.
    fn estimate(samples: &[f64]) -> (f64, f64) {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        (mean, samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
    }

    const POSITIONS: [(&str, &str); 6] = [
        ("1120000003000001", "2:90,4:10"),
        ("a987345621100010", "2:80,4:20"),
        ("5432000100200000", "2:60,4:25,8:10,64:5"),
        ("1212212112132144", "2:90,4:10"),
        ("fee1234500210000", "2:90,4:10"),
        ("gff1234500210000", "4:100"),
    ];

    #[test]
    fn vector_rollouts_score_and_last_as_plain_ones_do() {
        for (board, odds) in POSITIONS {
            let board: Board = board.parse().unwrap();
            let sample = |method, games: u64| -> Vec<Vec<[f64; 2]>> {
                let per_game =
                    |sums: Sums| [sums.points as f64, sums.moves as f64].map(|sum| sum / games as f64);
                let run = |seed| all_sums(method, &board, odds, InstructionSet::fastest(), games, seed);
                (0..40).map(|seed| run(seed).into_iter().map(per_game).collect()).collect()
            };
            let runs = [sample(streams::play, 3000), sample(plain::play, 500)];
            for (index, (direction, _)) in board.legal_moves().enumerate() {
                for (measure, name) in ["score", "length"].into_iter().enumerate() {
                    let column = |runs: &Vec<Vec<[f64; 2]>>| {
                        runs.iter().map(|run| run[index][measure]).collect::<Vec<_>>()
                    };
                    let [(fast, fast_error), (plain, plain_error)] =
                        runs.each_ref().map(|runs| estimate(&column(runs)));
                    let allowed = 4.0 * (fast_error + plain_error).sqrt();
                    assert!(
                        (fast - plain).abs() <= allowed,
                        "{name} after {direction} on {board}: {fast} against {plain}"
                    );
                }
            }
        }
    }

    /// Lanes borrow random bits from each other. If that tied their games together, their mean would vary more.
    #[test]
    fn a_mean_of_vector_rollouts_varies_as_that_of_plain_ones_does() {
        for (board, odds) in [("9875643123101200", "2:90,4:10"), ("5678456734501200", "2:50,8:50")] {
            let board: Board = board.parse().unwrap();
            let variance = |method| {
                let mean = |seed| {
                    all_sums(method, &board, odds, InstructionSet::fastest(), 128, seed)[0].points as f64
                };
                estimate(&Vec::from_iter((0..3000).map(mean))).1
            };
            let ratio = variance(streams::play) / variance(plain::play);
            assert!((0.87..1.15).contains(&ratio), "{ratio} with {odds}");
        }
    }

    #[test]
    fn every_instruction_set_plays_the_same_games() {
        for (board, odds) in POSITIONS {
            for games in [1, 65, 5000] {
                let run = |set| all_sums(streams::play, &board.parse().unwrap(), odds, set, games, 7);
                for set in InstructionSet::available() {
                    assert_eq!(run(set), run(InstructionSet::fastest()), "{} on {board}", set.name());
                }
            }
        }
    }

    /// After left, a 2 must appear and merge with its neighbour; after the next 2, nothing can move.
    #[test]
    fn exactly_the_games_asked_for_are_played() {
        let board: Board = "5801 3434 5656 3434".parse().unwrap();
        for games in [1, 63, 64, 1000, 20_001] {
            for method in [streams::play, plain::play] {
                let left = all_sums(method, &board, "2:100", InstructionSet::fastest(), games, 1).pop();
                assert_eq!(left, Some(Sums { games, points: 4 * u128::from(games), moves: games }));
            }
        }
    }
}
