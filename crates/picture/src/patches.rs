//! Finds the flat, roughly rectangular patches of colour that cells are.

use crate::{Picture, Point, Pyramid};

/// What counts as an edge. The faint one finds empty cells in a dark theme, and the strong ones see through noise.
const EDGES: [u8; 4] = [2, 5, 11, 26];
/// A larger picture is searched only at its smaller sizes.
const MAX_PIXELS: usize = 1_200_000;
const MIN_SIDE: f32 = 9.0;
const MAX_PATCHES: usize = 1500;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub centre: Point,
    pub width: f32,
    pub height: f32,
}

impl Patch {
    pub fn is_sized_like(&self, other: &Self, ratio: f32) -> bool {
        let is_near = |a: f32, b: f32| a.max(b) < ratio * a.min(b);
        is_near(self.width, other.width) && is_near(self.height, other.height)
    }
}

/// The largest first, with none twice.
pub(crate) fn find(pyramid: &Pyramid) -> Vec<Patch> {
    let mut found = Vec::new();
    for (scale, picture) in pyramid.levels().filter(|(_, picture)| picture.pixels.len() <= MAX_PIXELS) {
        let slopes = slopes(picture);
        for edge in EDGES {
            found.extend(
                regions(&slopes, picture.width, edge).iter().filter_map(|region| region.patch(scale)),
            );
        }
    }
    found.sort_by(|a, b| (b.width * b.height).total_cmp(&(a.width * a.height)));
    let mut distinct: Vec<Patch> = Vec::new();
    for patch in found {
        let is_same = |other: &Patch| {
            (other.centre - patch.centre).length() < 0.05 * patch.height && other.is_sized_like(&patch, 1.12)
        };
        if distinct.len() < MAX_PATCHES && !distinct.iter().any(is_same) {
            distinct.push(patch);
        }
    }
    distinct
}

/// For each pixel, how much its neighbours on opposite sides differ.
fn slopes(picture: &Picture) -> Vec<u8> {
    let differ =
        |a: [u8; 3], b: [u8; 3]| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]));
    let mut slopes = Vec::with_capacity(picture.pixels.len());
    for y in 0..picture.height {
        let [above, row, below] =
            [y.saturating_sub(1), y, (y + 1).min(picture.height - 1)].map(|y| picture.row(y));
        slopes.extend((0..row.len()).map(|x| {
            differ(row[x.saturating_sub(1)], row[(x + 1).min(row.len() - 1)]).max(differ(above[x], below[x]))
        }));
    }
    slopes
}

/// Flat pixels side by side. `parent` is an earlier run of the same region, or the run itself.
#[derive(Clone, Copy)]
struct Run {
    y: usize,
    start: usize,
    end: usize,
    parent: usize,
}

fn first_of_region(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].parent != index {
        runs[index].parent = runs[runs[index].parent].parent;
        index = runs[index].parent;
    }
    index
}

/// Each row from its first flat pixel to its last, which fills the holes that digits leave.
#[derive(Default)]
struct Region {
    top: usize,
    rows: Vec<(usize, usize)>,
    flat_pixels: usize,
}

fn regions(slopes: &[u8], width: usize, edge: u8) -> Vec<Region> {
    let mut runs: Vec<Run> = Vec::new();
    let mut above = 0;
    for (y, row) in slopes.chunks_exact(width).enumerate() {
        let row_start = runs.len();
        let mut end = 0;
        for stretch in row.chunk_by(|&a, &b| (a <= edge) == (b <= edge)) {
            let start = end;
            end += stretch.len();
            // A crack of a pixel or two in an edge should not join what lies on its two sides.
            if stretch[0] > edge || stretch.len() < 3 {
                continue;
            }
            let index = runs.len();
            runs.push(Run { y, start, end, parent: index });
            while above < row_start && runs[above].end <= start {
                above += 1;
            }
            for touching in above..row_start {
                if runs[touching].start >= end {
                    break;
                }
                let [a, b] = [touching, index].map(|run| first_of_region(&mut runs, run));
                runs[a.max(b)].parent = a.min(b);
            }
        }
        above = row_start;
    }

    let mut regions: Vec<Region> = Vec::new();
    let mut region_of = vec![0; runs.len()];
    for index in 0..runs.len() {
        let Run { y, start, end, .. } = runs[index];
        let first = first_of_region(&mut runs, index);
        if first == index {
            region_of[index] = regions.len();
            regions.push(Region { top: y, ..Region::default() });
        }
        let region = &mut regions[region_of[first]];
        region.flat_pixels += end - start;
        match region.rows.get_mut(y - region.top) {
            Some(row) => row.1 = end,
            None => region.rows.push((start, end)),
        }
    }
    regions
}

impl Region {
    fn patch(&self, scale: f32) -> Option<Patch> {
        if (self.rows.len() as f32) < MIN_SIDE {
            return None;
        }
        let left = self.rows.iter().map(|row| row.0).min()?;
        let right = self.rows.iter().map(|row| row.1).max()?;
        let filled: usize = self.rows.iter().map(|(start, end)| end - start).sum();
        let [width, height] = [right - left, self.rows.len()].map(|side| side as f32);
        // A disc fills 0.79 of its box, and a square that is tilted by ten degrees 0.75.
        let fullness = filled as f32 / (width * height);
        let is_cell_like =
            fullness > 0.7 && 5 * self.flat_pixels > 2 * filled && (0.55..3.2).contains(&(width / height));
        // The edge itself takes about a pixel on each side.
        let side = |outer: f32| (outer * fullness.sqrt() + 2.0) * scale;
        let centre = Point::new(left as f32 + width / 2.0, self.top as f32 + height / 2.0) * scale;
        (is_cell_like && width >= MIN_SIDE).then(|| Patch {
            centre,
            width: side(width),
            height: side(height),
        })
    }
}
