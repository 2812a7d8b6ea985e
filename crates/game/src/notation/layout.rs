//! Finds the one board in a text, as rows of cells.

use super::{
    cell,
    line::{Line, Row},
    literal, margins,
    notes::Notes,
    role::{Role, roles},
};
use crate::{BoardError, Size, text};

pub(super) fn rows(text: &str, size: Option<Size>, notes: &mut Notes) -> Result<Vec<Row>, BoardError> {
    let text = plain(text, notes);
    if let Some(rows) = literal::rows(&text, notes) {
        return rows;
    }
    // A string that is printed as code has quotes, and its line ends spelt out.
    let text = text
        .replace(['"', '\'', '“', '”', '‘', '’'], "")
        .replace("\\r", "")
        .replace("\\n", "\n")
        .replace("\\t", "\t");
    let lines: Vec<_> = (1..).zip(text.split('\n')).map(|(number, line)| Line::new(number, line)).collect();
    let lines: Vec<_> = roles(&lines, size).into_iter().zip(&lines).collect();
    for (role, line) in &lines {
        if matches!(role, Role::Words | Role::DoubtfulBorder) {
            notes.skip(line);
        }
    }
    if let [_, second, ..] = &bands(&lines, |role| role == Role::Words)[..] {
        return Err(second[0].as_second_board());
    }
    let board = match tall_cells(&lines) {
        Some(board) => board,
        None => across_gaps(&lines, size, notes)?,
    };
    let mut rows = match board[..] {
        [line] => line.groups(),
        _ => board.iter().flat_map(|line| line.rows.clone()).collect(),
    };
    if rows.len() > 1 && !board.iter().all(|line| line.is_framed()) {
        margins::drop_outer_separators(&mut rows, size, notes);
    }
    margins::drop_numbers(&mut rows, notes);
    Ok(rows)
}

/// With one kind of line end, no thousands' separators, and no mark that makes every line a comment.
fn plain(text: &str, notes: &mut Notes) -> String {
    let mut lines = Vec::from_iter(text::lines(text));
    let starts_all =
        |mark: &&str| lines.iter().all(|line| line.trim().is_empty() || line.trim().starts_with(mark));
    if let Some(mark) = ["#", "//"].into_iter().find(starts_all) {
        lines.iter_mut().for_each(|line| *line = line.trim_start().trim_start_matches(mark));
        notes.add(format!("ignored the {mark} that starts each line"));
    }
    cell::join_thousands(&lines.join("\n"))
}

/// The runs of rows between the lines that divide them.
fn bands<'a>(lines: &[(Role, &'a Line)], divides: impl Fn(Role) -> bool) -> Vec<Vec<&'a Line>> {
    let rows = |band: &[(Role, &'a Line)]| -> Vec<_> {
        band.iter().filter(|(role, _)| *role == Role::Row).map(|&(_, line)| line).collect()
    };
    lines.split(|&(role, _)| divides(role)).map(rows).filter(|band| !band.is_empty()).collect()
}

/// The height that several bands share, if it is more than one.
fn common_height(mut heights: impl ExactSizeIterator<Item = usize>) -> Option<usize> {
    heights.next().filter(|&first| first > 1 && heights.len() > 0 && heights.all(|height| height == first))
}

/// In a grid whose cells are several lines high, one line between two borders holds the tiles.
fn tall_cells<'a>(lines: &[(Role, &'a Line)]) -> Option<Vec<&'a Line>> {
    let bands = bands(lines, |role| matches!(role, Role::Border | Role::DoubtfulBorder));
    common_height(bands.iter().map(Vec::len)).filter(|_| bands[0][0].has_bars())?;
    let written_line = |band: &Vec<&'a Line>| {
        let mut written = band.iter().filter(|line| !line.cells().all(str::is_empty));
        let line = *written.next().unwrap_or(&band[0]);
        written.next().is_none().then_some(line)
    };
    bands.iter().map(written_line).collect()
}

/// Gaps that cut the rows into equal parts may lie between boards.
fn across_gaps<'a>(
    lines: &[(Role, &'a Line)],
    size: Option<Size>,
    notes: &mut Notes,
) -> Result<Vec<&'a Line>, BoardError> {
    let bands = bands(lines, |role| role != Role::Row);
    let board = bands.concat();
    if let Some(height) =
        common_height(bands.iter().map(|band| band.iter().map(|line| line.rows.len()).sum()))
    {
        if height == size.map_or(board[0].width(), Size::rows) {
            return Err(bands[1][0].as_second_board());
        }
        notes.add(format!("read the rows from line {} on as part of the same board", bands[1][0].number));
    }
    Ok(board)
}

/// The shape of a board that is written as one row.
pub(super) fn flat_size(cells: usize, size: Option<Size>) -> Result<Size, BoardError> {
    let side = cells.isqrt();
    match size {
        Some(size) if size.cells() == cells => Ok(size),
        Some(size) => Err(BoardError(format!("a {size} board has {} cells, not {cells}", size.cells()))),
        None => Size::new(side, side).ok().filter(|size| size.cells() == cells).ok_or_else(|| {
            BoardError(format!(
                "{cells} cells in one row make no square board from 2x2 to 8x8: a 4x4 board has 16, \
                 and \"/\" splits rows"
            ))
        }),
    }
}
