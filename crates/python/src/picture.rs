use pyo3::prelude::*;
use twenty48_picture::{self as picture, Picture};

use crate::{board::Board, convert::value_error};

/// The board in a picture's file or, given a width, in its rows of RGBA; and the cells in doubt, along the rows.
#[pyfunction]
#[pyo3(signature = (data, width=None))]
pub fn read_picture(py: Python<'_>, data: &[u8], width: Option<usize>) -> PyResult<(Board, Vec<usize>)> {
    let read = || match width {
        Some(width) => picture::read(Picture::from_rgba(width, data).ok_or(picture::Error::NoBoard)?),
        None => picture::read(picture::decode(data)?),
    };
    let sighting = py.detach(read).map_err(value_error)?;
    Ok((Board(sighting.board), sighting.unsure))
}
