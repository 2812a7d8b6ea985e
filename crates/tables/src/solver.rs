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
    coding::Coding,
    journal::Journal,
    layout::{Layout, units},
    numbering::Numbering,
    passes::{Later, Passes, passes},
    set::{Ranks, Set, Values},
    table::Header,
};

/// The share of the time that the forward pass takes.
const FORWARD_SHARE: f64 = 0.45;
/// An endgame starts from every board whose free tiles add up to at most this many of the smallest.
const MAX_ENDGAME_START: usize = 24;

pub(crate) struct Journals {
    /// For each layer from the first: its afterstates, its states and the number of states so far. The backward
    /// pass uses it up from its end, so that the two journals together take little more room than the table.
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

/// The boards of one layer that play reaches.
struct Layer {
    numbering: Numbering,
    states: Set,
    afterstates: Set,
}

/// A layer as the backward pass reads it from the journal.
struct Loaded {
    layer: Layer,
    state_ranks: Ranks,
    afterstate_ranks: Ranks,
    /// The start of its record in the table.
    stored_afterstates: Vec<u64>,
    /// The number of states up to it.
    positions: u64,
}

/// A layer that is valued, but not yet in the table.
struct Valued {
    sum: usize,
    stored_afterstates: Vec<u64>,
    codes: Vec<u32>,
    positions: u64,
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
            self.forward(&mut journals.reached)?;
            journals
                .table
                .push(&json_words(&Header::new(&self.layout.problem, journals.reached.records())))?;
        }
        let Header { layers, .. } = json_of(&journals.table.get(0)?)?;
        journals.table.truncate(journals.table.records().min(1 + layers))?;
        self.backward(journals, layers)?;

        let table = &mut journals.table;
        let positions = table.get(1)?.last().copied().unwrap_or(0);
        let directory: Vec<_> = table.starts[1..=layers].iter().rev().copied().collect();
        let summary = Summary { positions, directory: table.starts[1 + layers] };
        table.push(&directory)?;
        table.push(&json_words(&summary))
    }

    /// Reports the share of the work that is done. It fails if the solver is to stop there.
    fn report(&self, share: f64) -> Result<(), Error> {
        (self.effort.report)(News::Solving(&self.layout.problem, share));
        if (self.effort.stop)() { Err(Error::Stopped(share)) } else { Ok(()) }
    }

    fn can_go_on_backward(&self, Journals { reached, table }: &Journals) -> bool {
        let Ok(header) = table.get(0).and_then(|words| json_of::<Header>(&words)) else { return false };
        let layers_left = header.layers.saturating_sub(table.records() - 1);
        header == Header::new(&self.layout.problem, header.layers)
            && reached.records() >= header.layers.min(layers_left + self.layout.window())
    }

    fn load(&self, reached: &Journal, sum: usize) -> Result<Loaded, Error> {
        let mut record = reached.get(sum)?;
        let positions = record.pop().unwrap_or(0);
        let mut rest = &record[..];
        let afterstates = Set::take(&mut rest)?;
        let stored_length = record.len() - rest.len();
        let layer = Layer {
            numbering: self.passes.halves().numbering(sum),
            states: Set::take(&mut rest)?,
            afterstates,
        };
        let (state_ranks, afterstate_ranks) =
            dispatch!(self.level, _simd => (Ranks::new(&layer.states), Ranks::new(&layer.afterstates)));
        record.truncate(stored_length);
        Ok(Loaded { layer, state_ranks, afterstate_ranks, stored_afterstates: record, positions })
    }

    fn forward(&self, journal: &mut Journal) -> Result<(), Error> {
        // The last few layers, the latest first.
        let (mut earlier, mut positions) = (VecDeque::new(), 0);
        for sum in journal.records().saturating_sub(self.layout.window())..journal.records() {
            let loaded = self.load(journal, sum)?;
            earlier.push_front(Arc::new(loaded.layer));
            positions = loaded.positions;
        }
        let first = journal.records();
        let mut store = |layer: Option<Arc<Layer>>| {
            let Some(layer) = layer else { return Ok(()) };
            let ((mut record, _), (states, count)) =
                dispatch!(self.level, _simd => (layer.afterstates.stored(), layer.states.stored()));
            positions += count;
            record.extend(states);
            record.push(positions);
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
            if let Err(stopped) = self.report(FORWARD_SHARE * share) {
                return store(unstored).and(Err(stopped));
            }
        }
        store(unstored)
    }

    fn reach(&self, sum: usize, earlier: &VecDeque<Arc<Layer>>) -> Layer {
        let numbering = self.passes.halves().numbering(sum);
        let source = |(digit, _)| {
            earlier.get(units(digit) - 1).map(|layer| (digit as u64, (&layer.numbering, &layer.afterstates)))
        };
        let sources: Vec<_> = self.layout.tiles().into_iter().filter_map(source).collect();
        let mut states = self.passes.reach_states(&numbering, &sources);
        if sum <= self.last_start() {
            self.add_starts(&mut states, &numbering);
        }
        Layer { afterstates: self.passes.reach_afterstates((&numbering, &states)), states, numbering }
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
        let layers_left = layers - (journals.table.records() - 1);
        // The states of the last few layers, the latest first. After a stop, they follow from the table so far.
        let mut later = VecDeque::new();
        for sum in (layers_left..layers.min(layers_left + self.layout.window())).rev() {
            let Loaded { layer, state_ranks, afterstate_ranks: ranks, stored_afterstates, .. } =
                self.load(&journals.reached, sum)?;
            let record = journals.table.get(layers - sum)?;
            let stored = record.get(stored_afterstates.len()..).unwrap_or_default();
            let afterstates =
                Values { values: Coding::of(&self.layout.problem).values(stored, ranks.count)?, ranks };
            let states =
                self.passes.value_states((&layer.numbering, &layer.states), state_ranks, &afterstates);
            later.push_front((layer.numbering, states));
        }
        let load_before = |journals: &Journals, sum: usize| {
            sum.checked_sub(1).map(|before| self.load(&journals.reached, before)).transpose()
        };
        let shares = self.layout.shares();
        let mut next = load_before(journals, layers_left)?;
        let mut unstored = None;
        while let Some(loaded) = next {
            let sum = loaded.layer.numbering.sum;
            let (valued, before) = self.effort.workers.join(
                || self.value(loaded, &mut later),
                || self.store(journals, unstored.take()).and_then(|()| load_before(journals, sum)),
            );
            next = before?;
            unstored = Some(valued);
            let share = 1.0 - (1.0 - FORWARD_SHARE) * shares[sum] / shares[layers - 1];
            if let Err(stopped) = self.report(share) {
                return self.store(journals, unstored).and(Err(stopped));
            }
        }
        self.store(journals, unstored)
    }

    /// Adds the layer's states to `later`.
    fn value(&self, loaded: Loaded, later: &mut VecDeque<(Numbering, Values)>) -> Valued {
        let Loaded { layer, state_ranks, afterstate_ranks, stored_afterstates, positions } = loaded;
        let tile = |(digit, chance)| {
            let (numbering, states) = later.get(units(digit) - 1)?;
            Some(Later { digit: digit as u64, chance, numbering, states })
        };
        let tiles: Vec<_> = self.layout.tiles().into_iter().filter_map(tile).collect();
        let (afterstates, codes) =
            self.passes.value_afterstates((&layer.numbering, &layer.afterstates), afterstate_ranks, &tiles);
        later.truncate(self.layout.window() - 1);
        let states = self.passes.value_states((&layer.numbering, &layer.states), state_ranks, &afterstates);
        let sum = layer.numbering.sum;
        later.push_front((layer.numbering, states));
        Valued { sum, stored_afterstates, codes, positions }
    }

    fn store(&self, Journals { reached, table }: &mut Journals, valued: Option<Valued>) -> Result<(), Error> {
        let Some(Valued { sum, stored_afterstates: mut record, codes, positions }) = valued else {
            return Ok(());
        };
        dispatch!(self.level, _simd => Coding::of(&self.layout.problem).store(&codes, &mut record));
        record.push(positions);
        table.push(&record)?;
        reached.truncate(reached.records().min(sum + self.layout.window()))
    }
}
