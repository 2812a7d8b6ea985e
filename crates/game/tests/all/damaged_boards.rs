//! Boards as people write and damage them. Each is read right, noted or refused: never another board in silence.

use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use twenty48_game::{Board, Size};

const KNOWN_MARKS: &[&str] =
    &["0", ".", "-", "_", "__", "--", "..", "·", "x", "X", "*", "null", "None", "0.0", "00"];
const OTHER_MARKS: &[&str] = &["", "____", "---", "o", "e", "?", "#", "□", "nan", "empty", "n/a", "[]", "=="];
const TITLES: &[&str] = &["My game", "Board:", "Move 13, score 340", "press a key", "```", "", "=========="];
const STRAY_LINES: &[&str] = &[
    "2048",
    "1364",
    "score 16",
    "Score: 8 Best: 16",
    "move: left",
    "a b c d",
    "1 2 3 4",
    "4 4",
    "(4, 4)",
    "# 2",
    "4x4",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spelling {
    Plain,
    Float,
    Kibi,
    Kilo,
    Grouped(char),
    Power,
    Labelled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Separated(&'static str),
    Aligned,
    Slashes,
    Framed,
    Grid,
    TallGrid,
    Markdown,
    ListALine,
    Json,
    NumPy,
    TrailingCommas,
}

#[derive(Clone, Debug)]
struct Writing {
    board: Board,
    mark: &'static str,
    spelling: Spelling,
    layout: Layout,
}

impl Writing {
    fn cell(&self, value: u64) -> String {
        match self.spelling {
            _ if value == 0 => self.mark.into(),
            Spelling::Float => format!("{value}.0"),
            Spelling::Kibi if value > 1000 => format!("{}K", value / 1024),
            Spelling::Kilo if value > 1000 => format!("{}k", value / 1000),
            Spelling::Grouped(mark) if value > 1000 => format!("{}{mark}{:03}", value / 1000, value % 1000),
            Spelling::Power => format!("2^{}", value.ilog2()),
            Spelling::Labelled if value > 100 => format!("t{value}"),
            _ => value.to_string(),
        }
    }

    fn lines(&self) -> Vec<String> {
        let rows = |width: usize, open: &str, separator: &str, close: &str| -> Vec<String> {
            let cell = |&value: &u64| format!("{:>width$}", self.cell(value));
            let row = |row: &Vec<u64>| row.iter().map(cell).collect::<Vec<_>>().join(separator);
            self.board.rows().iter().map(|cells| format!("{open}{}{close}", row(cells))).collect()
        };
        let rule = |joint: &str, stroke: &str| {
            format!("{joint}{}", (stroke.repeat(8) + joint).repeat(self.board.size().columns()))
        };
        let barred = rows(6, "| ", " | ", " |");
        let grid = |band: &dyn Fn(&String) -> Vec<String>| {
            [rule("+", "-")].into_iter().chain(barred.iter().flat_map(band)).collect()
        };
        match self.layout {
            Layout::Separated(separator) => rows(0, "", separator, ""),
            Layout::Aligned => rows(6, "", " ", ""),
            Layout::Slashes => vec![rows(0, "", " ", "").join("/")],
            Layout::Framed => [vec![rule("-", "-")], rows(6, "| ", " ", " |"), vec![rule("-", "-")]].concat(),
            Layout::Grid => grid(&|row| vec![row.clone(), rule("+", "-")]),
            Layout::TallGrid => grid(&|row| vec![rule("|", " "), row.clone(), rule("|", "_")]),
            Layout::Markdown => [&barred[..1], &[rule("|", "-")], &barred[1..]].concat(),
            Layout::ListALine => rows(0, "[", ", ", "]"),
            Layout::Json => vec![format!("[{}]", rows(0, "[", ",", "]").join(","))],
            Layout::NumPy => {
                let list = format!("array([{}], dtype=int64)", rows(5, "[", ", ", "]").join(",\n  "));
                list.lines().map(String::from).collect()
            }
            Layout::TrailingCommas => rows(0, "", ",", ","),
        }
    }

    fn has_strokes_for_cells(&self) -> bool {
        ["__", "--"].contains(&self.mark)
    }

    /// Some texts are another board letter for letter, so no reader could tell.
    fn is_one_board_only(&self) -> bool {
        let is_full = self.board.empty_cells().next().is_none();
        let has_blanks_for_cells = self.mark.is_empty() && !is_full;
        let mixes = |row: &Vec<u64>| row.contains(&0) && row.iter().any(|&value| value > 0);
        match self.layout {
            // The last comma could stand before an empty column.
            Layout::TrailingCommas => !is_full && !has_blanks_for_cells,
            // Blanks between spaces leave no trace, and a last blank is a list's trailing comma.
            Layout::Separated(" " | "|")
            | Layout::Aligned
            | Layout::Slashes
            | Layout::Framed
            | Layout::ListALine
            | Layout::Json
            | Layout::NumPy
                if has_blanks_for_cells =>
            {
                false
            }
            // Between bars, a row of long strokes is a border unless another row shows them as cells.
            Layout::Separated("|") | Layout::Framed | Layout::Grid | Layout::TallGrid | Layout::Markdown
                if ["____", "---"].contains(&self.mark) =>
            {
                self.board.rows().iter().any(mixes)
            }
            // A row of these is a border anywhere.
            _ => self.mark != "==" || self.board.rows().iter().any(mixes),
        }
    }
}

/// Mostly 4×4 and its neighbours, which one lost or gained line makes square. Whole rows are often empty or full.
fn boards() -> impl Strategy<Value = Board> {
    let sides = prop_oneof![2 => Just((4, 4)), 3 => (3..=5usize, 3..=5usize), 1 => (2..=8usize, 2..=8usize)];
    let board = |(rows, columns)| {
        let row = prop_oneof![
            1 => vec(Just(0), columns),
            1 => vec(1..=17u8, columns),
            1 => vec(10..=17u8, columns),
            3 => vec(prop_oneof![Just(0), 1..=12u8], columns),
        ];
        vec(row, rows).prop_map(move |ranks| {
            Board::from_ranks(Size::new(rows, columns).unwrap(), &ranks.concat()).unwrap()
        })
    };
    sides.prop_flat_map(board).prop_filter("a board has a tile", |board| board.max_rank() > 0)
}

fn writings(marks: &[&'static str], other_spellings: &[Spelling]) -> impl Strategy<Value = Writing> + use<> {
    use {Layout::*, Spelling::*};
    let spellings =
        [&[Plain, Plain, Plain, Float, Kibi, Kilo, Grouped(','), Grouped('.')], other_spellings].concat();
    let mut layouts = [" ", ",", ", ", ";", "\t", "|"].map(Separated).to_vec();
    layouts.extend([
        Aligned,
        Slashes,
        Framed,
        Grid,
        TallGrid,
        Markdown,
        ListALine,
        Json,
        NumPy,
        TrailingCommas,
    ]);
    (boards(), select(marks.to_vec()), select(spellings), select(layouts))
        .prop_map(|(board, mark, spelling, layout)| Writing { board, mark, spelling, layout })
        .prop_filter("the text is another board too", Writing::is_one_board_only)
}

/// The boards that come with no note: when read with no size, with the right one, and with the page's usual one.
fn silent_readings(text: &str, size: Size) -> Vec<Board> {
    let readings = [None, Some(size), Some(Size::CLASSIC)].map(|size| Board::read(text, size));
    readings
        .into_iter()
        .flatten()
        .filter(|reading| reading.note.is_none())
        .map(|reading| reading.board)
        .collect()
}

fn differences(a: &Board, b: &Board) -> usize {
    if a.size() == b.size() {
        a.ranks().iter().zip(b.ranks()).filter(|(a, b)| a != b).count()
    } else {
        usize::MAX
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2500, max_shrink_iters: 100, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default() })]

    /// Refusing or noting everything would pass the other tests.
    #[test]
    fn usual_writings_are_read_right(
        writing in writings(KNOWN_MARKS, &[]),
        above in option::of(select(TITLES)),
        below in option::of(select(TITLES)),
    ) {
        let text = [above.unwrap_or_default(), &writing.lines().join("\n"), below.unwrap_or_default()].join("\n");
        let size = writing.board.size();
        // Blank padding is a second mark for empty cells, which leaves a row of strokes in doubt.
        prop_assume!(writing.layout != Layout::TallGrid || !writing.has_strokes_for_cells());
        // With its last commas as a column, such a board is square.
        prop_assume!(writing.layout != Layout::TrailingCommas || size.rows() != size.columns() + 1);
        for given in [None, Some(size)] {
            let reading = Board::read(&text, given);
            prop_assert_eq!(reading.clone().map(|reading| reading.board), Ok(writing.board), "\n{}", text);
            if above.is_none() && below.is_none() && writing.layout != Layout::TrailingCommas {
                let is_shape_assumed = given.is_none() && size.rows() != size.columns();
                prop_assert_eq!(reading.unwrap().note.is_some(), is_shape_assumed, "\n{}", text);
            }
        }
    }

    #[test]
    fn odd_marks_spellings_and_lines_never_give_another_board_in_silence(
        writing in writings(&[KNOWN_MARKS, OTHER_MARKS].concat(), &[Spelling::Power, Spelling::Labelled]),
        extra_lines in vec((any::<Index>(), select([TITLES, STRAY_LINES].concat())), 0..3),
    ) {
        let mut lines = writing.lines();
        for (place, line) in extra_lines {
            // Two tiles on a line are a row of a board that is two wide, and a border cuts a tall cell in two.
            let is_a_row = ["4 4", "(4, 4)"].contains(&line) && writing.board.size().columns() == 2;
            let is_a_border = ["```", "=========="].contains(&line) && writing.layout == Layout::TallGrid;
            if !is_a_row && !is_a_border {
                lines.insert(place.index(lines.len() + 1), line.into());
            }
        }
        let text = lines.join("\n");
        for board in silent_readings(&text, writing.board.size()) {
            prop_assert_eq!(board, writing.board, "\n{}", text);
        }
    }

    #[test]
    fn a_typo_never_gives_another_board_in_silence(
        writing in writings(KNOWN_MARKS, &[]),
        place in any::<Index>(),
        typed in select(&["", "o", "l", "q", "x", "k", "3", "2", "0", " ", ",", ".", "-", "/", "|", "]", "\t", "\n"][..]),
        replaces in any::<bool>(),
    ) {
        // "__ __" with no space is a border, and two rows of eight with no line end are a flat 4×4 board.
        let size = writing.board.size();
        prop_assume!(!(size.columns() == 2 && writing.has_strokes_for_cells()) && size.to_string() != "2x8");
        let mut text: Vec<char> = writing.lines().join("\n").chars().collect();
        let start = place.index(text.len());
        text.splice(start..start + usize::from(replaces || typed.is_empty()), typed.chars());
        let text: String = text.into_iter().collect();
        // A slip may turn one cell into another good one, as 2 into 32, but no further.
        let may_spell_a_cell = !["o", "l", "q"].contains(&typed);
        for board in silent_readings(&text, writing.board.size()) {
            prop_assert!(differences(&board, &writing.board) <= may_spell_a_cell.into(), "{board} from\n{text}");
        }
    }

    #[test]
    fn a_board_given_twice_is_never_one_board_in_silence(
        writing in writings(KNOWN_MARKS, &[]),
        between in select(&["", "move: left", "=========="][..]),
    ) {
        // A border or a blank line between the rows of a drawn grid is only more drawing.
        let is_drawn = [Layout::Grid, Layout::TallGrid, Layout::Markdown].contains(&writing.layout);
        let once = writing.lines().join("\n");
        let text = [once.as_str(), if is_drawn { "move: left" } else { between }, &once].join("\n");
        prop_assert_eq!(silent_readings(&text, writing.board.size()), [], "\n{}", text);
    }
}
