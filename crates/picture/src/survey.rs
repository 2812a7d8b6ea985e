//! Which rectangle of a lattice's places is the board.

use std::collections::BTreeMap;

use crate::{
    Pyramid,
    classifier::{Classifier, MAX_RANK, NO_CELL, Odds, UNREADABLE},
    glimpse::{Frame, Glimpse},
    lattice::{Lattice, MAX_STEPS, Place},
};

/// Evidence is in natural logarithms of odds. One place counts for no more than this, either way.
const MOST_EVIDENCE: f32 = 3.0;
const SQUARE_EVIDENCE: f32 = 4.0;
const BLANK_EVIDENCE: f32 = -0.5;
/// Of each cell, so that many half-likely places do not outweigh a few certain ones.
const EVIDENCE_ASKED: f32 = 1.5;
/// Another rectangle that comes this near leaves the board's size in doubt.
const CLEAR_LEAD: f32 = 2.5;

#[derive(Clone)]
pub(crate) struct Cell {
    pub frame: Frame,
    pub odds: Odds,
    pub colour: [f32; 3],
    pub unevenness: f32,
    /// The board may end before this cell, or go on past it.
    pub is_on_doubtful_edge: bool,
}

pub(crate) struct Survey {
    pub columns: usize,
    pub cells: Vec<Cell>,
    /// Beyond what is asked of a board of its size.
    pub evidence: f32,
}

/// The last row and column are included.
#[derive(Clone, Copy, PartialEq)]
struct Rectangle {
    top: i32,
    bottom: i32,
    left: i32,
    right: i32,
}

impl Rectangle {
    fn places(self) -> impl Iterator<Item = Place> {
        (self.top..=self.bottom)
            .flat_map(move |row| (self.left..=self.right).map(move |column| (row, column)))
    }

    fn is_square(self) -> bool {
        self.bottom - self.top == self.right - self.left
    }

    fn contains(self, (row, column): Place) -> bool {
        (self.top..=self.bottom).contains(&row) && (self.left..=self.right).contains(&column)
    }

    fn around(places: impl Iterator<Item = Place>) -> Option<Self> {
        let alone = |(row, column)| Self { top: row, bottom: row, left: column, right: column };
        places.map(alone).reduce(|a, b| Self {
            top: a.top.min(b.top),
            bottom: a.bottom.max(b.bottom),
            left: a.left.min(b.left),
            right: a.right.max(b.right),
        })
    }

    fn widened(self) -> Self {
        let within = |side: i32| side.clamp(-MAX_STEPS, MAX_STEPS);
        let Self { top, bottom, left, right } = self;
        Self {
            top: within(top - 1),
            bottom: within(bottom + 1),
            left: within(left - 1),
            right: within(right + 1),
        }
    }

    /// Those within it that have two rows and two columns, or more.
    fn parts(self) -> impl Iterator<Item = Self> {
        let spans = |first: i32, last: i32| {
            (first..last).flat_map(move |from| (from + 1..=last).map(move |to| (from, to)))
        };
        spans(self.top, self.bottom).flat_map(move |(top, bottom)| {
            spans(self.left, self.right).map(move |(left, right)| Self { top, bottom, left, right })
        })
    }
}

struct Surveyor<'a> {
    pyramid: &'a Pyramid,
    lattice: &'a Lattice,
    /// With the evidence that each is part of a board.
    seen: BTreeMap<Place, (Cell, f32)>,
}

impl Surveyor<'_> {
    fn look(&mut self, place: Place) -> f32 {
        let (pyramid, lattice) = (self.pyramid, self.lattice);
        let look = || {
            let frame = lattice.frame(place);
            let glimpse = Glimpse::take(pyramid, frame);
            let odds = Classifier::embedded().classify(&glimpse);
            // A button or a score looks like a cell that cannot be read.
            let no_cell = odds[NO_CELL] + 0.6 * odds[UNREADABLE];
            let edges = [(0.0, -0.3), (0.0, 0.3), (-0.3, 0.0), (0.3, 0.0)];
            let is_in_view = edges.iter().any(|&(across, down)| pyramid.contains(frame.at(across, down)));
            let evidence = if is_in_view { ((1.0 - no_cell).max(0.0) / no_cell).ln() } else { f32::MIN };
            let cell = Cell {
                frame,
                odds,
                colour: glimpse.tile_colour,
                unevenness: glimpse.unevenness,
                is_on_doubtful_edge: false,
            };
            (cell, evidence.clamp(-MOST_EVIDENCE, MOST_EVIDENCE))
        };
        self.seen.entry(place).or_insert_with(look).1
    }

    /// The page beside a board may look like a cell, so a place with neither a tile nor a patch does not widen it.
    fn claim(&mut self, place: Place) -> f32 {
        let evidence = self.look(place);
        let shows_tile = self.seen[&place].0.odds[1..=MAX_RANK].iter().sum::<f32>() > 0.5;
        let is_blank = !shows_tile && !self.lattice.members.contains_key(&place);
        if is_blank { evidence.min(0.0) + BLANK_EVIDENCE } else { evidence }
    }

    /// The parts of `field`, the likeliest first.
    fn ranked(&mut self, field: Rectangle, weigh: fn(&mut Self, Place) -> f32) -> Vec<(Rectangle, f32)> {
        let columns = field.right - field.left + 1;
        let evidence = Vec::from_iter(field.places().map(|place| weigh(self, place)));
        let at =
            |(row, column): Place| evidence[((row - field.top) * columns + column - field.left) as usize];
        let weighed = |part: Rectangle| {
            (part, part.places().map(at).sum::<f32>() + if part.is_square() { SQUARE_EVIDENCE } else { 0.0 })
        };
        let mut ranked = Vec::from_iter(field.parts().map(weighed));
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }

    /// It looks further out for as long as the likeliest rectangle grows.
    fn survey(&mut self) -> Option<(Rectangle, Survey)> {
        let members = self.lattice.members.keys().copied();
        let mut field = Rectangle::around(members.filter(|&place| self.look(place) > 0.0))?.widened();
        let ranked = loop {
            let ranked = self.ranked(field, Self::claim);
            let wider = Rectangle::around(field.places().chain(ranked.first()?.0.widened().places()))?;
            if wider == field {
                break ranked;
            }
            field = wider;
        };
        let is_rival = |(_, evidence): &&(Rectangle, f32)| ranked[0].1 - evidence < CLEAR_LEAD;
        let rivals = Vec::from_iter(ranked.iter().take_while(is_rival));
        // Some apps draw their empty cells faintly or not at all, so blanks may still make a square of it.
        let (with_blanks, _) = self.ranked(field, Self::look)[0];
        let best = if with_blanks.is_square() { with_blanks } else { ranked[0].0 };
        let cell = |place: Place| {
            let (row, column) = place;
            let beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
            let differs = |rival: Rectangle| {
                !rival.contains(place)
                    || beside.iter().any(|&next| rival.contains(next) && !best.contains(next))
            };
            Cell {
                is_on_doubtful_edge: rivals.iter().any(|(rival, _)| differs(*rival)),
                ..self.seen[&place].0.clone()
            }
        };
        let columns = (best.right - best.left + 1) as usize;
        let evidence = best.places().map(|place| self.seen[&place].1 - EVIDENCE_ASKED).sum();
        Some((best, Survey { columns, cells: best.places().map(cell).collect(), evidence }))
    }
}

impl Survey {
    pub fn of(pyramid: &Pyramid, mut lattice: Lattice) -> Option<Self> {
        let survey = |lattice: &Lattice| Surveyor { pyramid, lattice, seen: BTreeMap::new() }.survey();
        let (board, first) = survey(&lattice)?;
        if lattice.keep(|place| board.contains(place)) { Some(survey(&lattice)?.1) } else { Some(first) }
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    pub fn area(&self) -> f32 {
        self.cells.iter().map(|cell| cell.frame.right.length() * cell.frame.down.length()).sum()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let touch = |a: &Frame, b: &Frame| {
            (a.centre - b.centre).length() < 0.7 * a.down.length().max(b.down.length())
        };
        self.cells.iter().any(|own| other.cells.iter().any(|theirs| touch(&own.frame, &theirs.frame)))
    }
}
