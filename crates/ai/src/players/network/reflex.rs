//! The network's choice at depth 1 on 4×4.

use twenty48_boards::Cells;
use twenty48_network::Candidates;

use super::NetworkPlayer;
use crate::{Pick, REFLEX_SEATS, Reflex};

/// A game's board as it really is, and the moves from what the network is shown of it.
pub(super) type Seats = [(Cells, Candidates); REFLEX_SEATS];

impl Reflex for NetworkPlayer {
    fn look(&mut self, seat: usize, real: Cells) {
        let seen = self.shown(real);
        let (board, candidates) = &mut self.seats[seat];
        *board = real;
        candidates.begin(&self.search.network, self.search.instructions.level(), seen);
    }

    fn pick(&self, seat: usize) -> Option<Pick> {
        let (real, candidates) = &self.seats[seat];
        let allowed =
            self.guide.as_ref().map_or(Some([true; 4]), |guide| guide.allowed_at_depth_one(real))?;
        let direction = candidates.best(&self.search.network, allowed)?;
        Some(Pick { direction, simulated_moves: candidates.legal_moves() })
    }
}
