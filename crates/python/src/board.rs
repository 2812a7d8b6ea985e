use std::ffi::CString;

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::{
    exceptions::{PyTypeError, PyUserWarning},
    prelude::*,
    types::{PyList, PyString, PyTuple},
};
use twenty48_game::{Direction, Size, Spawn, tile_value};

use crate::convert::{basic, direction_of, rank_of, size_of, to_direction, value_error};

/// A board that never changes, of 2 to 8 rows and columns.
///
/// `Board(tiles)` takes the tiles' values, with 0 for an empty cell: an array, nested lists, or any text that
/// `twenty48 hint` reads. `size` gives the shape of a flat list that is not square. Whatever is assumed or
/// skipped in reading text gives a `UserWarning`.
#[pyclass(frozen, eq, hash, module = "twenty48")]
#[derive(PartialEq, Hash)]
pub struct Board(pub twenty48_game::Board);

pub fn board_of(value: &Bound<PyAny>, size: Option<Size>) -> PyResult<twenty48_game::Board> {
    let text = if let Ok(board) = value.cast::<Board>() {
        if size.is_none() {
            return Ok(board.get().0);
        }
        board.get().0.to_string()
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_string_lossy().into_owned()
    } else if value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.hasattr("__array__")?
    {
        basic(value.py(), "spell_tiles")?.call1((value,))?.extract()?
    } else {
        return Err(PyTypeError::new_err(format!(
            "a board is text, a list or an array, not {}",
            value.get_type().name()?
        )));
    };
    let reading = twenty48_game::Board::read(&text, size).map_err(value_error)?;
    // An array's shape is its own, so only text leaves anything to assume.
    if let Some(note) = reading.note.filter(|_| value.is_instance_of::<PyString>()) {
        let (py, message) = (value.py(), CString::new(format!("the board's text: {note}"))?);
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
    }
    Ok(reading.board)
}

pyo3::import_exception!(twenty48, IllegalMoveError);

pub fn illegal_move(direction: Direction, board: &twenty48_game::Board) -> PyErr {
    IllegalMoveError::new_err(format!("{direction} moves nothing on {board}"))
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (tiles, size=None))]
    fn new(tiles: &Bound<PyAny>, size: Option<&Bound<PyAny>>) -> PyResult<Self> {
        board_of(tiles, size.map(size_of).transpose()?).map(Self)
    }

    /// From an array of uint8: each tile's exponent of 2, with 0 for an empty cell, as in an observation or a batch.
    #[staticmethod]
    fn from_ranks(ranks: &Bound<PyAny>) -> PyResult<Self> {
        let ranks = basic(ranks.py(), "one_board_of_ranks")?.call1((ranks,))?;
        let ranks: PyReadonlyArray2<u8> = ranks.extract()?;
        let size = Size::new(ranks.shape()[0], ranks.shape()[1]).map_err(value_error)?;
        twenty48_game::Board::from_ranks(size, ranks.as_slice()?).map(Self).map_err(value_error)
    }

    /// Rows and columns.
    #[getter]
    pub fn shape(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().columns())
    }

    /// A new array of the tiles' values.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        PyArray1::from_iter(py, self.0.ranks().iter().map(|&rank| tile_value(rank) as i64))
            .reshape(self.shape())
    }

    /// A new array of each tile's exponent of 2, with 0 for an empty cell.
    #[getter]
    fn ranks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        PyArray1::from_slice(py, self.0.ranks()).reshape(self.shape())
    }

    /// The value of the largest tile.
    #[getter]
    fn max_tile(&self) -> u64 {
        tile_value(self.0.max_rank())
    }

    /// Whether no move is legal.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_dead()
    }

    /// The row and column of each empty cell, from 0.
    fn empty_cells(&self) -> Vec<(usize, usize)> {
        let columns = self.0.size().columns();
        self.0.empty_cells().map(|cell| (cell / columns, cell % columns)).collect()
    }

    /// The moves that change the board.
    fn legal_moves(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.0.legal_moves().map(|(direction, _)| to_direction(py, direction)).collect()
    }

    /// The board after a move, before any new tile, and the points gained. Raises `IllegalMoveError`.
    fn slide(&self, direction: &Bound<PyAny>) -> PyResult<(Self, u64)> {
        let direction = direction_of(direction).map_err(value_error)?;
        let afterstate = self.0.slide(direction).ok_or_else(|| illegal_move(direction, &self.0))?;
        Ok((Self(afterstate.board), afterstate.gained))
    }

    /// This board with one more tile, in an empty cell.
    fn with_tile(&self, row: i64, column: i64, tile: &Bound<PyAny>) -> PyResult<Self> {
        let (size, rank) = (self.0.size(), rank_of(tile)?);
        let is_inside =
            (0..size.rows() as i64).contains(&row) && (0..size.columns() as i64).contains(&column);
        let cell = is_inside.then(|| row as usize * size.columns() + column as usize);
        let board = cell.and_then(|cell| self.0.with_spawn(Spawn { cell, rank }));
        let board =
            board.ok_or_else(|| value_error(format!("({row}, {column}) is no empty cell of {}", self.0)))?;
        twenty48_game::Board::from_ranks(size, board.ranks()).map(Self).map_err(value_error)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(value_error("a board's tiles are always copied"));
        }
        py.import("numpy")?.call_method1("asarray", (self.tiles(py)?, dtype))
    }

    fn __getnewargs__(&self) -> (String, (usize, usize)) {
        (self.0.to_string(), self.shape())
    }

    pub fn __repr__(&self) -> String {
        match self.shape() {
            (rows, columns) if rows == columns => format!("Board('{}')", self.0),
            shape => format!("Board('{}', size={shape:?})", self.0),
        }
    }

    fn __str__(&self) -> String {
        twenty48_words::draw(&self.0).join("\n")
    }

    pub fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        py.import("twenty48._drawing")?.call_method1("html", (self.ranks(py)?,))?.extract()
    }
}
