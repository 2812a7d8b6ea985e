use std::time::Duration;

use twenty48_game::Board;

use crate::{Allowance, Decision};

/// Says whether the caller has given up waiting. Any thread may ask it, and often.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Everything that a player is told about one move.
pub struct Turn<'a> {
    pub board: &'a Board,
    /// For the player's own randomness. It says nothing about the game's spawns.
    pub seed: u64,
    /// Replaces the player's depth or simulations.
    time: Option<Allowance>,
    pub(crate) stop: Stop<'a>,
    clock: fn() -> Duration,
    started: Duration,
}

impl<'a> Turn<'a> {
    /// A turn that the player's own settings limit.
    pub fn new(board: &'a Board, seed: u64) -> Self {
        Self { board, seed, time: None, stop: &|| false, clock: || Duration::ZERO, started: Duration::ZERO }
    }

    /// Limits the turn by time, counted from now, if there is an allowance.
    #[inline]
    pub fn timed(self, time: Option<Allowance>, clock: fn() -> Duration) -> Self {
        Self { time, clock, started: time.map_or(Duration::ZERO, |_| clock()), ..self }
    }

    /// Once `stop` is true, the player answers with what it has.
    pub fn until(self, stop: Stop<'a>) -> Self {
        Self { stop, ..self }
    }

    /// Whether work that pays off over many moves must wait for a later turn. Where later moves cannot repay the time,
    /// it gets a quarter of it.
    pub(crate) fn is_late_to_prepare(&self) -> bool {
        (self.stop)() || !self.is_paced() && self.share_of_time_used().is_some_and(|share| share > 0.25)
    }

    /// May read the clock, so ask at most every few microseconds.
    pub fn must_stop(&self) -> bool {
        (self.stop)() || self.time.is_some_and(|time| self.elapsed() >= time.cap)
    }

    /// How much of the target time has gone, from 0, or `None` if the turn is not limited by time.
    pub fn share_of_time_used(&self) -> Option<f64> {
        self.time.map(|time| self.elapsed().as_secs_f64() / time.target.as_secs_f64().max(1e-9))
    }

    /// Whether time that is saved now can be spent on another move.
    pub fn is_paced(&self) -> bool {
        self.time.is_some_and(|time| time.target < time.cap)
    }

    fn elapsed(&self) -> Duration {
        (self.clock)().saturating_sub(self.started)
    }

    /// Searches to `depth`, or under a time limit ever deeper up to `max_depth`, and keeps the deepest search
    /// that finished. `search` returns `None` once [`Self::must_stop`], but always finishes depth 1.
    pub fn deepen(
        &self,
        depth: u32,
        max_depth: u32,
        mut search: impl FnMut(u32) -> Option<Decision>,
    ) -> Decision {
        // A fixed depth passes through every fourth level: almost free, and an answer if it is stopped.
        let (last, stride) = if self.time.is_some() { (max_depth, 1) } else { (depth, 4) };
        let mut deepest: Option<Decision> = None;
        for depth in (2..=last).rev().step_by(stride).collect::<Vec<_>>().into_iter().rev() {
            // The next level usually takes longer than all before it.
            if self.share_of_time_used().is_some_and(|share| share > 0.5) {
                break;
            }
            let Some(decision) = search(depth) else { break };
            let earlier_moves = deepest.map_or(0, |earlier| earlier.simulated_moves);
            let simulated_moves = earlier_moves + decision.simulated_moves;
            deepest = Some(Decision { depth: Some(depth), simulated_moves, ..decision });
        }
        let decision = deepest
            .unwrap_or_else(|| Decision { depth: Some(1), ..search(1).expect("depth 1 cannot be stopped") });
        Decision { cut_short: self.time.is_none() && decision.depth != Some(depth), ..decision }
    }
}
