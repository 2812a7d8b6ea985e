//! The board that a picture shows, and how sure each cell is.

use std::array;

use twenty48_game::{Board, Size};

use crate::{
    Error, Picture, Point, Pyramid,
    classifier::{MAX_RANK, Odds, likeliest, normalised},
    lattice, patches,
    pixels::difference,
    survey::{Cell, Survey},
};

/// A cell that is less likely than this to be right is marked.
const SURE: f32 = 0.9;
/// An empty cell is even. One that is this uneven may be a tile with something over it.
const COVERED: f32 = 35.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub board: Board,
    /// The cells that were not read with confidence, counted along the rows from 0.
    pub unsure: Vec<usize>,
    /// The board's corners in the picture, clockwise from the top left.
    pub corners: [Point; 4],
}

impl Sighting {
    /// Rows and columns from 1.
    pub fn unsure_places(&self) -> impl Iterator<Item = (usize, usize)> {
        let columns = self.board.size().columns();
        self.unsure.iter().map(move |cell| (cell / columns + 1, cell % columns + 1))
    }
}

/// Equal tiles have the same colour. Unequal ones may too, so a colour can tip the balance, but no more.
fn odds_among(cell: &Cell, cells: &[Cell]) -> Odds {
    const ALIKE: f32 = 8.0;
    const UNLIKE: f32 = 30.0;
    let nearest = |class: usize| {
        let peers = cells.iter().filter(|other| !std::ptr::eq(*other, cell) && other.odds[class] > 0.99);
        peers.map(|peer| difference(peer.colour, cell.colour)).reduce(f32::min)
    };
    normalised(array::from_fn(|class| {
        cell.odds[class]
            * match nearest(class).filter(|_| class <= MAX_RANK) {
                Some(..ALIKE) => 6.0,
                Some(UNLIKE..) => 0.1,
                _ => 1.0,
            }
    }))
}

/// Each cell's rank, and whether that is sure. `None` if they are no game of 2048, as with a calendar or a keypad.
fn ranks(survey: &Survey) -> Option<Vec<(u8, bool)>> {
    let read = |cell: &Cell| {
        let (rank, share) = likeliest(&odds_among(cell, &survey.cells)[..=MAX_RANK]);
        (rank as u8, share >= SURE && (rank > 0 || cell.unevenness < COVERED))
    };
    let ranks = Vec::from_iter(survey.cells.iter().map(read));
    let sure_tiles = ranks.iter().filter(|&&(rank, is_sure)| rank > 0 && is_sure).count();
    let unsure = ranks.iter().filter(|(_, is_sure)| !is_sure).count();
    let is_game = sure_tiles > 0 && 2 * unsure < ranks.len() && survey.evidence > 0.0;
    is_game.then_some(ranks)
}

fn sighting(survey: &Survey, ranks: &[(u8, bool)]) -> Result<Sighting, Error> {
    let (rows, columns) = (survey.rows(), survey.columns);
    let size = Size::new(rows, columns).map_err(|_| Error::BoardTooLarge { rows, columns })?;
    let board = Board::from_ranks(size, &Vec::from_iter(ranks.iter().map(|&(rank, _)| rank)));
    let last = size.cells() - 1;
    let corners =
        [(0, -0.5, -0.5), (columns - 1, 0.5, -0.5), (last, 0.5, 0.5), (last + 1 - columns, -0.5, 0.5)];
    // A board that is not square is more often a square one with a line cut off or covered.
    let is_unsure = |&cell: &usize| {
        !ranks[cell].1 || survey.cells[cell].is_on_doubtful_edge || cell == last && rows != columns
    };
    Ok(Sighting {
        board: board.map_err(|_| Error::NoBoard)?,
        unsure: (0..=last).filter(is_unsure).collect(),
        corners: corners.map(|(cell, across, down)| survey.cells[cell].frame.at(across, down)),
    })
}

pub fn read(picture: Picture) -> Result<Sighting, Error> {
    let pyramid = Pyramid::new(picture);
    let mut surveys = Vec::from_iter(
        lattice::find(&patches::find(&pyramid)).into_iter().filter_map(|each| Survey::of(&pyramid, each)),
    );
    surveys.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));

    // Where surveys overlap, the best one speaks for that part of the picture, even if it finds no game there.
    let mut apart: Vec<Survey> = Vec::new();
    for survey in surveys {
        if !apart.iter().any(|better| better.overlaps(&survey)) {
            apart.push(survey);
        }
    }
    apart.sort_by(|a, b| b.area().total_cmp(&a.area()));
    let mut games = apart.iter().filter_map(|survey| Some((survey, ranks(survey)?)));
    let (largest, ranks) = games.next().ok_or(Error::NoBoard)?;
    if games.next().is_some_and(|(next, _)| next.area() > 0.6 * largest.area()) {
        return Err(Error::SeveralBoards);
    }
    sighting(largest, &ranks)
}
