//! The evenly spaced places on which patches of one size stand.

use std::{array, collections::BTreeMap};

use crate::{Point, glimpse::Frame, patches::Patch};

/// A row and a column, from the patch that the lattice grew from.
pub(crate) type Place = (i32, i32);

/// How far a lattice grows from its first patch.
pub(crate) const MAX_STEPS: i32 = 11;
/// How far a patch may be from its place, in steps.
const TOLERANCE: f32 = 0.11;
const MAX_LATTICES: usize = 12;
/// A picture that is full of small shapes could suggest a thousand.
const MAX_GROWN: usize = 100;

const TERMS: usize = 6;

/// The last three bend the lattice, as a photo from one side does.
fn terms(row: f32, column: f32) -> [f32; TERMS] {
    [1.0, column, row, column * row, column * column, row * row]
}

pub(crate) struct Lattice {
    /// What each of the `terms` adds to a place's centre.
    shape: [Point; TERMS],
    pub members: BTreeMap<Place, Point>,
}

impl Lattice {
    fn at(&self, row: f32, column: f32) -> Point {
        self.shape
            .iter()
            .zip(terms(row, column))
            .fold(Point::default(), |sum, (&part, term)| sum + part * term)
    }

    pub fn frame(&self, (row, column): Place) -> Frame {
        let (row, column) = (row as f32, column as f32);
        Frame {
            centre: self.at(row, column),
            right: self.at(row, column + 0.5) - self.at(row, column - 0.5),
            down: self.at(row + 0.5, column) - self.at(row - 0.5, column),
        }
    }

    /// Least squares. Where the members leave something open, the steps stay as they are and nothing bends.
    fn fit(&mut self) {
        const STIFFNESS: [f32; TERMS] = [0.0, 0.01, 0.01, 3.0, 3.0, 3.0];
        let mut matrix: [[f32; TERMS]; TERMS] =
            array::from_fn(|a| array::from_fn(|b| if a == b { STIFFNESS[a] } else { 0.0 }));
        let mut sums: [Point; TERMS] =
            array::from_fn(
                |term| if term < 3 { self.shape[term] * STIFFNESS[term] } else { Point::default() },
            );
        for (&(row, column), &centre) in &self.members {
            let terms = terms(row as f32, column as f32);
            for a in 0..TERMS {
                sums[a] = sums[a] + centre * terms[a];
                matrix[a] = array::from_fn(|b| matrix[a][b] + terms[a] * terms[b]);
            }
        }
        for pivot in 0..TERMS {
            for other in (0..TERMS).filter(|&other| other != pivot) {
                let factor = matrix[other][pivot] / matrix[pivot][pivot];
                matrix[other] = array::from_fn(|b| matrix[other][b] - factor * matrix[pivot][b]);
                sums[other] = sums[other] - sums[pivot] * factor;
            }
        }
        self.shape = array::from_fn(|term| sums[term] * matrix[term][term].recip());
    }

    /// Takes in the patches on the places around the members, further and further out.
    fn grow(&mut self, patches: &[Patch]) {
        let mut reach = 1;
        while reach <= 3 {
            let around = |&(row, column): &Place| {
                (-reach..=reach)
                    .flat_map(move |down| (-reach..=reach).map(move |across| (row + down, column + across)))
            };
            let mut open = Vec::from_iter(self.members.keys().flat_map(around));
            open.sort_unstable();
            open.dedup();
            open.retain(|place| {
                !self.members.contains_key(place) && place.0.abs().max(place.1.abs()) <= MAX_STEPS
            });
            let joining = Vec::from_iter(open.into_iter().filter_map(|place| {
                let Frame { centre, down, .. } = self.frame(place);
                let most = TOLERANCE * down.length();
                let near = patches
                    .iter()
                    .map(|patch| patch.centre)
                    .filter(|other| (other.x - centre.x).abs() < most);
                let distance = |other: &Point| (*other - centre).length();
                let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
                (distance(&nearest) < most).then_some((place, nearest))
            }));
            reach = if joining.is_empty() { reach + 1 } else { 1 };
            self.members.extend(joining);
            self.fit();
        }
    }

    /// Leaves out members, such as buttons in line with the board, which would bend it. Says whether there were any.
    pub fn keep(&mut self, is_kept: impl Fn(Place) -> bool) -> bool {
        let count = self.members.len();
        if self.members.keys().any(|&place| is_kept(place)) {
            self.members.retain(|&place, _| is_kept(place));
            self.fit();
        }
        self.members.len() < count
    }

    /// Whether growing from this start would only make the same lattice again.
    fn repeats(&self, start: Frame) -> bool {
        self.members.keys().map(|&place| self.frame(place)).any(|Frame { centre, right, down }| {
            let apart = [centre - start.centre, right - start.right, down - start.down];
            apart.iter().all(|step| step.length() < TOLERANCE * down.length())
        })
    }
}

/// The steps from a patch to its neighbours. With a neighbour only one way, the gap is taken to be the same the other.
fn first_frame(patch: &Patch, alike: &[Patch]) -> Option<Frame> {
    let step = |size: f32, along: fn(Point) -> (f32, f32)| {
        let is_next = |step: &Point| {
            let (ahead, aside) = along(*step);
            (0.92 * size..1.45 * size).contains(&ahead) && aside.abs() < 0.25 * ahead
        };
        let steps =
            alike.iter().map(|other| other.centre - patch.centre).flat_map(|step| [step, step * -1.0]);
        steps.filter(is_next).min_by(|a, b| a.length().total_cmp(&b.length()))
    };
    let turned = |step: Point, longer: f32| Point::new(-step.y, step.x) * (1.0 + longer / step.length());
    let wider = patch.width - patch.height;
    let (right, down) =
        match (step(patch.width, |step| (step.x, step.y)), step(patch.height, |step| (step.y, step.x))) {
            (Some(right), Some(down)) => (right, down),
            (Some(right), None) => (right, turned(right, -wider)),
            (None, Some(down)) => (turned(down, wider) * -1.0, down),
            (None, None) => return None,
        };
    Some(Frame { centre: patch.centre, right, down })
}

/// Those that cover the most first.
pub(crate) fn find(patches: &[Patch]) -> Vec<Lattice> {
    let mut lattices: Vec<Lattice> = Vec::new();
    for patch in patches {
        let alike = Vec::from_iter(patches.iter().filter(|other| other.is_sized_like(patch, 1.25)).copied());
        let Some(start) = first_frame(patch, &alike) else { continue };
        if !lattices.iter().any(|lattice| lattice.repeats(start)) {
            let flat = Point::default();
            let shape = [start.centre, start.right, start.down, flat, flat, flat];
            let mut lattice = Lattice { shape, members: [((0, 0), start.centre)].into() };
            lattice.grow(&alike);
            lattices.push(lattice);
        }
        if lattices.len() == MAX_GROWN {
            break;
        }
    }
    let cover = |lattice: &Lattice| lattice.members.len() as f32 * lattice.shape[2].length();
    lattices.sort_by(|a, b| cover(b).total_cmp(&cover(a)));
    lattices.truncate(MAX_LATTICES);
    lattices
}
