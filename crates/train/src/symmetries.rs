//! A file of TDL2048's does not say whether it was trained with symmetries. Games played each way show it.

use twenty48_boards::{Cells, InstructionSet};
use twenty48_game::{Direction, Game, Rules, Seed};
use twenty48_network::{Cache, Network, Rater};

const MAX_PAIRS: u64 = 400;
/// In standard deviations. Two equal readings get so far apart about once in 200 files.
const CLEAR_LEAD: f64 = 3.5;

/// Reads it without symmetries if it then clearly lasts longer.
pub(crate) fn settle(network: &mut Network) {
    if !network.may_lack_symmetries() {
        return;
    }
    let (caches, mut lead) = (<[Cache; 2]>::default(), 0_i64);
    let is_clear = (1..=MAX_PAIRS).any(|pairs| {
        network.use_symmetries(false);
        let without = moves_lasted(network, &caches[0], pairs, u64::MAX);
        // A strong network's own game would take far longer than it takes to see that it is ahead.
        network.use_symmetries(true);
        lead += without.cmp(&moves_lasted(network, &caches[1], pairs, without + 1)) as i64;
        lead.abs() as f64 >= CLEAR_LEAD * (pairs as f64).sqrt()
    });
    network.use_symmetries(!(is_clear && lead > 0));
}

fn moves_lasted(network: &Network, cache: &Cache, seed: u64, at_most: u64) -> u64 {
    let mut game = Game::new(Rules::default(), Seed::new(seed).expect("a small seed"));
    let level = InstructionSet::fastest().level();
    while game.moves() < at_most && !game.board().is_dead() {
        let slides = Direction::ALL.map(|direction| Cells::of(&game.board().slide(direction)?.board));
        let rater = Rater::new(network, cache, level, &Cells::default());
        let values =
            rater.values(&slides.map(Option::unwrap_or_default), slides.map(|slide| slide.is_some()), 0);
        let best = (0..4).max_by(|&a, &b| values[a].total_cmp(&values[b])).expect("four moves");
        if game.play(Direction::ALL[best]).is_none() {
            break;
        }
    }
    game.moves()
}

#[cfg(test)]
mod tests {
    use twenty48_boards::Symmetry;
    use twenty48_game::{Board, Size};

    use super::*;

    const PATTERNS: [[usize; 4]; 3] = [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5]];

    fn places(board: &Board, views: &[Symmetry]) -> Vec<(usize, usize)> {
        let rank = |view: &Symmetry, cell| usize::from(board.ranks()[view.source(Size::CLASSIC, cell)]);
        let index = |view, table: usize| {
            PATTERNS[table].iter().rev().fold(0, |index, &cell| index * 16 + rank(view, cell))
        };
        views
            .iter()
            .flat_map(|view| (0..PATTERNS.len()).map(move |table| (table, index(view, table))))
            .collect()
    }

    /// By plain TD(0), and in TDL2048's format.
    fn trained(views: &[Symmetry]) -> Vec<u8> {
        let mut tables = vec![vec![0_f32; 1 << 16]; PATTERNS.len()];
        for seed in 1000..2500 {
            let (mut game, mut last) = (Game::new(Rules::default(), Seed::new(seed).unwrap()), Vec::new());
            loop {
                let sum = |places: &[(usize, usize)]| {
                    places.iter().map(|&(table, index)| tables[table][index]).sum::<f32>()
                };
                let rated = Direction::ALL.into_iter().filter_map(|direction| {
                    let slide = game.board().slide(direction)?;
                    let places = places(&slide.board, views);
                    Some((slide.gained as f32 + sum(&places), direction, places))
                });
                let best = rated.max_by(|a, b| a.0.total_cmp(&b.0));
                let step = 0.1 * (best.as_ref().map_or(0.0, |best| best.0) - sum(&last)) / last.len() as f32;
                last.iter().for_each(|&(table, index)| tables[table][index] += step);
                let Some((_, direction, places)) = best else { break };
                last = places;
                game.play(direction);
            }
        }
        let mut file = vec![0, PATTERNS.len() as u8, 0, 0, 0];
        for (cells, table) in PATTERNS.iter().zip(tables) {
            let name = String::from_iter(cells.iter().map(|cell| format!("{cell:x}")));
            file.extend(
                [&[4], format!("{name:8}").as_bytes(), &[4, 0], &(1_u64 << 16).to_le_bytes()].concat(),
            );
            file.extend(table.into_iter().flat_map(f32::to_le_bytes).chain([0, 0]));
        }
        file
    }

    #[test]
    fn a_network_is_read_as_it_was_trained() {
        for (views, has_symmetries) in [(&Symmetry::ALL[..1], false), (&Symmetry::ALL[..], true)] {
            let mut network = Network::recognise(Box::new(trained(views)), None).unwrap();
            let play = |network: &Network| {
                [1, 2, 3].map(|seed| moves_lasted(network, &Cache::default(), seed, u64::MAX))
            };
            settle(&mut network);
            let settled = [play(&network), play(&network.rearranged().unwrap())];
            network.use_symmetries(has_symmetries);
            assert_eq!(settled, [play(&network); 2]);
            network.use_symmetries(!has_symmetries);
            assert_ne!(settled[0], play(&network));
        }
    }
}
