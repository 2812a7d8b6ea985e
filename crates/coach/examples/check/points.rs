//! Checks the points that hints promise, on boards from the games of a strong player and of a weak one.

use twenty48_game::Rules;

use crate::common;

const BOARDS: u64 = 20;
const GAMES: u64 = 100;

pub fn check() {
    for name in ["network", "weighted"] {
        let mut player = common::player(name, Some(2), Rules::default());
        let compare = |index: u64| {
            let record = common::play(&mut *player, Rules::default(), 8_000_000 + index, u64::MAX);
            common::points::promised_and_scored(
                &record,
                (record.end().moves() * index / BOARDS) as usize,
                GAMES,
            )
        };
        let pairs: Vec<_> = (0..BOARDS).map(compare).collect();
        let mut errors: Vec<_> =
            pairs.iter().map(|(promised, scored)| (promised / scored - 1.0).abs()).collect();
        errors.sort_by(f64::total_cmp);
        let ratio =
            pairs.iter().map(|pair| pair.0).sum::<f64>() / pairs.iter().map(|pair| pair.1).sum::<f64>();
        let (median, worst) = (100.0 * errors[errors.len() / 2], 100.0 * errors[errors.len() - 1]);
        println!(
            "{name}'s boards: promised {ratio:.2} of what was scored; median error {median:.0}%, worst {worst:.0}%"
        );
    }
}
