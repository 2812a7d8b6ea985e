//! The request that carries a picture: a line that says `picture`, the width in four bytes with the lowest first, and
//! then each pixel's red, green, blue and alpha.

use serde::Serialize;
use ts_rs::TS;
use twenty48_picture::{self as picture, Picture};

use crate::Error;

#[derive(Serialize, TS)]
#[serde(tag = "outcome", rename_all = "kebab-case")]
pub(crate) enum Seen {
    Board {
        rows: usize,
        columns: usize,
        /// Ranks in reading order.
        cells: Vec<u8>,
        /// The cells that were not read with confidence.
        unsure: Vec<usize>,
        /// The board's, in the picture.
        corners: [[f32; 2]; 4],
    },
    NoBoard,
    SeveralBoards,
    BoardTooLarge,
}

fn look_at(request: &[u8]) -> Result<Seen, Error> {
    let pixels = request
        .split_first_chunk()
        .and_then(|(&width, rows)| Picture::from_rgba(u32::from_le_bytes(width) as usize, rows));
    match picture::read(pixels.ok_or_else(|| Error::invalid("the pixels make no whole rows"))?) {
        Ok(picture::Sighting { board, unsure, corners }) => Ok(Seen::Board {
            rows: board.size().rows(),
            columns: board.size().columns(),
            cells: board.ranks().into(),
            unsure,
            corners: corners.map(|corner| [corner.x, corner.y]),
        }),
        Err(picture::Error::NoBoard) => Ok(Seen::NoBoard),
        Err(picture::Error::SeveralBoards) => Ok(Seen::SeveralBoards),
        Err(picture::Error::BoardTooLarge { .. }) => Ok(Seen::BoardTooLarge),
        Err(other) => Err(other.into()),
    }
}

/// `None` for any other request.
pub(crate) fn answer(request: &[u8]) -> Option<Result<String, Error>> {
    request.strip_prefix(b"picture\n").map(|rest| Ok(serde_json::to_string(&look_at(rest)?)?))
}
