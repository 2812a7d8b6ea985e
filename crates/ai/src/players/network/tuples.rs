//! N-tuples on 4×4, where a book or tables may guide them.

use std::time::Duration;

use twenty48_boards::{Cells, Classic, VectorBoard};
use twenty48_network::Candidates;

use super::{guidance::Guidance, search::NetworkSearch};
use crate::{Decision, Endgame, Endgames, Machine, Pace, Pick, Player, REFLEX_SEATS, Recipe, Reflex, Turn};

pub(super) struct TuplePlayer {
    search: NetworkSearch,
    endgames: Endgames,
    /// For a reflex: each game's board as it really is, and the moves from what the network is shown of it.
    seats: [(Cells, Candidates); REFLEX_SEATS],
}

impl TuplePlayer {
    pub fn new(search: NetworkSearch, recipe: &Recipe, machine: &Machine) -> Self {
        let uses_book = recipe.settings.get("tables") > 0.0 && search.network.odds() == recipe.rules.odds();
        let endgames = Endgames {
            book_of: uses_book.then(|| search.network.clone()),
            ..Guidance::sources(recipe, machine)
        };
        Self { search, endgames, seats: Default::default() }
    }

    /// The board as the network is shown it.
    #[inline]
    fn shown(&self, real: Cells) -> Cells {
        real.downgraded(self.search.network.shape().top_rank())
    }
}

impl Player for TuplePlayer {
    fn pace(&self, mean: Duration) -> Pace {
        Pace::uneven(mean)
    }

    fn reflex(&mut self) -> Option<&mut dyn Reflex> {
        if self.search.depth == 1 { Some(self) } else { None }
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        let real = Cells::of(turn.board).expect("the recipe is for 4x4");
        let guidance = Guidance::find(&self.endgames, &real, turn);
        let seen = self.shown(real);
        let mut decision = Guidance::lead(guidance, |among| self.search.run(&Classic, seen, among, turn));
        self.search.convert_to_points(&Classic, &mut decision, &real, &seen);
        decision
    }
}

impl Reflex for TuplePlayer {
    fn look(&mut self, seat: usize, real: Cells) {
        let seen = self.shown(real);
        let (board, candidates) = &mut self.seats[seat];
        *board = real;
        candidates.begin(&self.search.network, self.search.instructions.level(), seen);
    }

    fn pick(&self, seat: usize) -> Option<Pick> {
        let (real, candidates) = &self.seats[seat];
        let allowed = if Endgame::is_possible_on(real) {
            self.endgames.allowed_without_tables(real)?
        } else {
            [true; 4]
        };
        let direction = candidates.best(&self.search.network, allowed)?;
        Some(Pick { direction, simulated_moves: candidates.legal_moves() })
    }
}
