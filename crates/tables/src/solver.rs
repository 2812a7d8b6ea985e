//! Makes a table in two passes over the layers.
//!
//! A spawn always raises the sum of the tiles, and a move never changes it. So the forward pass can find the boards
//! that play reaches from the smallest sum up, and the backward pass can value them from the largest down. Each
//! finished layer goes into a journal, from which a stopped run goes on. One thread reads and writes the journals while
//! the others have begun on the next layer.

use std::{collections::VecDeque, sync::Arc};

use fearless_simd::{Level, dispatch};

use crate::{
    Effort, Error, News, Summary,
    blocks::{json_of, json_words},
    journal::Journal,
    layout::{Layout, units},
    numbering::Numbering,
    passes::{Later, Passes, passes},
    set::{Ranks, Set, Values},
    table::Header,
};

/// The share of the time that the forward pass takes.
const FORWARD_SHARE: f64 = 0.4;
/// Ends each record of the forward pass, so that one from an older release is not taken up.
const REACHED_MARK: u64 = u64::from_le_bytes(*b"reached2");
/// An endgame starts from every board whose free tiles add up to at most this many of the smallest.
pub(crate) const MAX_ENDGAME_START: usize = 24;

pub(crate) struct Journals {
    /// For each layer from the first: its afterstates and the number of states so far. The backward pass uses it up
    /// from its end, so that the two journals together take little more room than the table. For the same reason, it
    /// finds each layer's states again.
    pub reached: Journal,
    /// The table so far.
    pub table: Journal,
}

pub(crate) struct Solver<'a> {
    layout: &'a Layout,
    effort: Effort<'a>,
    level: Level,
    passes: Box<dyn Passes>,
}

/// The afterstates of one layer that play reaches.
struct Layer {
    numbering: Numbering,
    afterstates: Set,
    /// The number of states up to it.
    positions: u64,
}

/// A layer that is valued, but not yet in the table.
struct Valued {
    layer: Arc<Layer>,
    codes: Vec<u32>,
}

impl<'a> Solver<'a> {
    pub fn new(layout: &'a Layout, effort: Effort<'a>) -> Self {
        let level = effort.instructions.level();
        Self { layout, effort, level, passes: passes(layout, effort.workers, level) }
    }

    /// When it returns `Ok`, the table's journal is a whole table.
    pub fn run(&self, journals: &mut Journals) -> Result<(), Error> {
        if !self.can_go_on_backward(journals) {
            journals.table.truncate(0)?;
            if !journals.reached.get(0).is_ok_and(|record| record.last() == Some(&REACHED_MARK)) {
                journals.reached.truncate(0)?;
            }
            self.forward(&mut journals.reached)?;
            journals.table.push(&json_words(&Header::new(self.layout, journals.reached.records())))?;
        }
        let Header { layers, .. } = json_of(&journals.table.get(0)?)?;
        journals.table.truncate(1 + layers - self.layers_left(&journals.table, layers))?;
        self.backward(journals, layers)?;

        let table = &mut journals.table;
        let positions = table.get(1)?.last().copied().unwrap_or(0);
        let directory: Vec<_> = table.starts[1..=layers].iter().rev().copied().collect();
        let summary = Summary { positions, directory: table.starts[1 + layers] };
        table.push(&directory)?;
        table.push(&json_words(&summary))
    }

    /// Reports the share of the work that is done. It fails if the solver is to stop there, and can.
    fn report(&self, share: f64, can_stop: bool) -> Result<(), Error> {
        (self.effort.report)(News::Solving(&self.layout.problem, share));
        if can_stop && (self.effort.stop)() { Err(Error::Stopped(share)) } else { Ok(()) }
    }

    fn can_go_on_backward(&self, Journals { reached, table }: &Journals) -> bool {
        let Ok(header) = table.get(0).and_then(|words| json_of::<Header>(&words)) else { return false };
        let layers_left = self.layers_left(table, header.layers);
        header == Header::new(self.layout, header.layers)
            && reached.records() >= header.layers.min(layers_left + self.layout.window())
    }

    /// The number of layers that the backward pass has still to value, if it goes on from this table.
    fn layers_left(&self, table: &Journal, layers: usize) -> usize {
        let unwritten = layers.saturating_sub(table.records() - 1);
        (unwritten..layers).find(|&sum| self.layout.can_resume_at(sum)).unwrap_or(layers)
    }

    fn load(&self, reached: &Journal, sum: usize) -> Result<Arc<Layer>, Error> {
        let record = reached.get(sum)?;
        let mut rest = &record[..];
        let afterstates = dispatch!(self.level, _simd => Set::take(&mut rest))?;
        let positions = rest.first().copied().unwrap_or(0);
        Ok(Arc::new(Layer { numbering: self.passes.halves().numbering(sum), afterstates, positions }))
    }

    /// The layers from which a spawn leads to this one, the latest first.
    fn load_before(&self, reached: &Journal, sum: usize) -> Result<VecDeque<Arc<Layer>>, Error> {
        (0..sum).rev().take(self.layout.window()).map(|sum| self.load(reached, sum)).collect()
    }

    fn forward(&self, journal: &mut Journal) -> Result<(), Error> {
        let first = journal.records();
        let mut earlier = self.load_before(journal, first)?;
        let mut store = |layer: Option<Arc<Layer>>| {
            let Some(layer) = layer else { return Ok(()) };
            let mut record = dispatch!(self.level, _simd => layer.afterstates.stored());
            record.extend([layer.positions, REACHED_MARK]);
            journal.push(&record)
        };
        let mut unstored = None;
        for (sum, share) in self.layout.shares().into_iter().enumerate().skip(first) {
            if sum > self.last_start() && earlier.iter().all(|layer| layer.afterstates.is_empty()) {
                break;
            }
            let (layer, stored) =
                self.effort.workers.join(|| self.reach(sum, &earlier), || store(unstored.take()));
            stored?;
            earlier.push_front(Arc::new(layer));
            earlier.truncate(self.layout.window());
            unstored = earlier.front().cloned();
            if let Err(stopped) = self.report(FORWARD_SHARE * share, true) {
                return store(unstored).and(Err(stopped));
            }
        }
        store(unstored)
    }

    fn reach(&self, sum: usize, earlier: &VecDeque<Arc<Layer>>) -> Layer {
        let numbering = self.passes.halves().numbering(sum);
        let states = self.states(&numbering, earlier);
        let positions = earlier.front().map_or(0, |layer| layer.positions)
            + dispatch!(self.level, _simd => states.count());
        Layer { afterstates: self.passes.reach_afterstates((&numbering, &states)), numbering, positions }
    }

    fn states(&self, numbering: &Numbering, earlier: &VecDeque<Arc<Layer>>) -> Set {
        let source = |(digit, _)| {
            earlier.get(units(digit) - 1).map(|layer| (digit as u64, (&layer.numbering, &layer.afterstates)))
        };
        let sources: Vec<_> = self.layout.tiles().into_iter().filter_map(source).collect();
        let mut states = self.passes.reach_states(numbering, &sources);
        if numbering.sum <= self.last_start() {
            self.add_starts(&mut states, numbering);
        }
        states
    }

    /// The last layer with a board from which the forward pass sets out.
    fn last_start(&self) -> usize {
        if self.layout.problem.formation.is_some() { MAX_ENDGAME_START } else { 2 * self.layout.window() }
    }

    fn add_starts(&self, states: &mut Set, layer: &Numbering) {
        if self.layout.problem.formation.is_some() {
            return (0..layer.length()).for_each(|index| states.insert(index));
        }
        for (board, _) in self.layout.problem.openings() {
            if let Some((_, index)) = self.layout.locate(&board).filter(|&(sum, _)| sum == layer.sum) {
                states.insert(index as usize);
            }
        }
    }

    fn backward(&self, journals: &mut Journals, layers: usize) -> Result<(), Error> {
        let (layers_left, window) = (layers - (journals.table.records() - 1), self.layout.window());
        // The states of the last few layers, the latest first. After a stop, they follow from the table so far.
        let mut later = VecDeque::new();
        for sum in (layers_left..layers.min(layers_left + window)).rev() {
            let (layer, record) = (self.load(&journals.reached, sum)?, journals.table.get(layers - sum)?);
            let mut stored = &record[..];
            let ranks = self.ranks(&Set::take(&mut stored)?);
            let afterstates = Values { values: self.layout.coding().values(stored, ranks.count)?, ranks };
            let states = self.value_states(&layer, &self.load_before(&journals.reached, sum)?, &afterstates);
            later.push_front((layer, states));
        }
        let shares = self.layout.shares();
        let mut earlier = self.load_before(&journals.reached, layers_left)?;
        let load = |journals: &Journals, sum: Option<usize>| {
            sum.map(|sum| self.load(&journals.reached, sum)).transpose()
        };
        earlier.extend(load(journals, layers_left.checked_sub(window + 1))?);
        let mut unstored = None;
        while let Some(layer) = earlier.pop_front() {
            let sum = layer.numbering.sum;
            let (valued, loaded) = self.effort.workers.join(
                || self.value(layer, &earlier, &mut later),
                || {
                    self.store(journals, unstored.take())
                        .and_then(|()| load(journals, sum.checked_sub(window + 1)))
                },
            );
            earlier.extend(loaded?);
            unstored = Some(valued);
            let share = 1.0 - (1.0 - FORWARD_SHARE) * shares[sum] / shares[layers - 1];
            if let Err(stopped) = self.report(share, self.layout.can_resume_at(sum)) {
                return self.store(journals, unstored).and(Err(stopped));
            }
        }
        self.store(journals, unstored)
    }

    fn ranks(&self, set: &Set) -> Ranks {
        dispatch!(self.level, _simd => Ranks::new(set))
    }

    fn value_states(&self, layer: &Layer, earlier: &VecDeque<Arc<Layer>>, afterstates: &Values) -> Values {
        let states = self.states(&layer.numbering, earlier);
        self.passes.value_states((&layer.numbering, &states), self.ranks(&states), afterstates)
    }

    /// Adds the layer's states to `later`.
    fn value(
        &self,
        layer: Arc<Layer>,
        earlier: &VecDeque<Arc<Layer>>,
        later: &mut VecDeque<(Arc<Layer>, Values)>,
    ) -> Valued {
        let tile = |(digit, chance)| {
            let (layer, states) = later.get(units(digit) - 1)?;
            Some(Later { digit: digit as u64, chance, numbering: &layer.numbering, states })
        };
        let tiles: Vec<_> = self.layout.tiles().into_iter().filter_map(tile).collect();
        let coding = self.layout.keeps(layer.numbering.sum).then(|| self.layout.coding());
        let (boards, ranks) = ((&layer.numbering, &layer.afterstates), self.ranks(&layer.afterstates));
        let (afterstates, codes) = self.passes.value_afterstates(boards, ranks, &tiles, coding);
        later.truncate(self.layout.window() - 1);
        later.push_front((layer.clone(), self.value_states(&layer, earlier, &afterstates)));
        Valued { layer, codes }
    }

    fn store(&self, Journals { reached, table }: &mut Journals, valued: Option<Valued>) -> Result<(), Error> {
        let Some(Valued { layer, codes }) = valued else { return Ok(()) };
        let (sum, mut record) = (layer.numbering.sum, Vec::new());
        if self.layout.keeps(sum) {
            record = reached.get(sum)?;
            // What is left is the stored afterstates.
            record.truncate(record.len().saturating_sub(2));
            dispatch!(self.level, _simd => self.layout.coding().store(&codes, &mut record));
        }
        record.push(layer.positions);
        table.push(&record)?;
        if self.layout.can_resume_at(sum) {
            reached.truncate(reached.records().min(sum + self.layout.window()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use twenty48_boards::{InstructionSet, Workers, spawns};
    use twenty48_game::{Board, Size};

    use super::*;
    use crate::{PlainSolver, Problem, Table, thinning::Thinning};

    /// Real tables are thinned only if they are too large for a test.
    fn thinned(name: &str) -> Layout {
        let mut layout = Layout::new(Problem::named(name).unwrap()).unwrap();
        layout.thinning = Some(Thinning { first: 3, run: layout.window(), period: layout.window() + 4 });
        layout
    }

    /// With `is_killed`, every run is stopped as soon as it can be, and leaves one layer too many in the table.
    fn solve(layout: &Layout, is_killed: bool) -> Vec<u8> {
        let (workers, instructions) = (&Workers::default(), InstructionSet::fastest());
        let effort = Effort { workers, instructions, stop: &|| is_killed, report: &|_| {} };
        let mut journals = Journals { reached: Journal::in_memory(), table: Journal::in_memory() };
        for _ in 0..1000 {
            if Solver::new(layout, effort).run(&mut journals).is_ok() {
                return journals.table.into_bytes();
            }
            if journals.table.records() > 4 && journals.reached.records() > 8 {
                journals.table.push(&[0]).unwrap();
            }
        }
        panic!("the solver makes no progress");
    }

    #[track_caller]
    fn assert_gives_every_value(table: &Table) {
        let (mut plain, large) = (PlainSolver::new(table.problem), table.problem.formation.unwrap());
        let empty = table.problem.position_with(&Board::empty(Size::CLASSIC), large).unwrap();
        for (start, _) in spawns(&empty, &table.problem.odds) {
            plain.value(&start).unwrap();
        }
        let (mut solver, mut left_out) = (PlainSolver::with_table(table, 0), 0);
        for (afterstate, &expected) in plain.afterstates() {
            let outcomes = spawns(afterstate, &table.problem.odds);
            let worked_out: f64 =
                outcomes.map(|(board, chance)| chance * solver.value(&board).unwrap()).sum();
            let stored = table.afterstate(afterstate).unwrap();
            left_out += usize::from(stored.is_none());
            for found in [worked_out, stored.unwrap_or(worked_out)] {
                assert!((found - expected).abs() < 5e-5, "{afterstate}: {found} against {expected}");
            }
        }
        assert!(
            left_out > 50 && 3 * left_out > plain.afterstates().len(),
            "{left_out} of {}",
            plain.afterstates().len()
        );
    }

    #[test]
    fn a_thinned_table_gives_every_value_and_is_the_same_after_interruptions() {
        for name in [
            "XXXoXXXoXXXooooo_32_2-90_4-10",
            "XXXoXXXoXXXooooo_32_2-70_4-20_8-10",
            "XXXoXXXoXXXXoooo+shift_16_2-90_4-10",
        ] {
            let layout = thinned(name);
            let bytes = solve(&layout, false);
            assert!(solve(&layout, true) == bytes, "{name}");
            assert_gives_every_value(&Table::from_bytes(bytes).unwrap());
        }
    }

    #[test]
    fn a_thinned_table_of_version_2_opens() {
        assert_gives_every_value(
            &Table::from_bytes(include_bytes!("../tests/data/thinned-v2.table").into()).unwrap(),
        );
    }
}
