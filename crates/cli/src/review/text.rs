//! A review in the terminal.

use std::io::{self, Write};

use twenty48_coach::Mistake;
use twenty48_game::Board;

use super::{
    collection::Collection,
    report::{Graph, HABITS_TITLE, Report, endgame_line, habit_line},
};
use crate::output::{counted, draw, grouped, printable};

const GRAPH_COLUMNS: usize = 64;
const GRAPH_ROWS: usize = 4;

pub fn write_game(out: &mut dyn Write, report: &Report, top: usize) -> io::Result<()> {
    let (review, lessons) = (&report.review, &report.review.lessons);
    writeln!(out, "{}", report.game_line())?;
    if let Some((title, mistake)) = report.turning_point() {
        writeln!(out, "\n{title}\n{}", mistake_text(&report.mistake_lines(mistake), mistake))?;
    }
    if !lessons.habits.is_empty() {
        writeln!(out, "\n{HABITS_TITLE}")?;
    }
    for (place, lesson) in (1..).zip(&lessons.habits) {
        writeln!(out, "{place}. {}. {}", habit_line(lesson), lesson.advice)?;
        for mistake in lesson.examples.iter().filter_map(|&number| review.mistake(number)) {
            writeln!(
                out,
                "   Move {}, {}: {}",
                grouped(mistake.number as f64),
                mistake.played,
                mistake.reason.text
            )?;
        }
    }
    writeln!(out, "\n{}", report.verdict_line())?;
    if review.tally.moves > 0 {
        lessons
            .about_accuracy
            .into_iter()
            .chain([lessons.about_judge.as_str()])
            .try_for_each(|line| writeln!(out, "{line}"))?;
        write_graph(out, &report.graph(GRAPH_COLUMNS))?;
        lessons.about_luck.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    if !lessons.endgames.is_empty() {
        writeln!(out, "\nEndgames")?;
        lessons.endgames.iter().try_for_each(|endgame| writeln!(out, "  {}", endgame_line(endgame)))?;
    }

    let mistakes =
        review.mistakes().into_iter().map(|mistake| mistake_text(&report.mistake_lines(mistake), mistake));
    write_findings(out, "Costly moves", "costly move", mistakes, top)?;
    let finding = |heading: &str, number: u64, text: &str, board: &Board, cells: &[usize]| {
        format!("{heading} {}: {text}\n{}", grouped(number as f64), draw_marked(board, cells))
    };
    let gambles = review
        .gambles()
        .into_iter()
        .map(|gamble| finding("Move", gamble.number, &gamble.text, &gamble.board, &[]));
    write_findings(out, "Risky moves", "risky move", gambles, top)?;
    let luck = review
        .bad_luck()
        .into_iter()
        .map(|luck| finding("After move", luck.number, &luck.text, &luck.board, &[luck.cell]));
    write_findings(out, "Bad luck", "unlucky tile", luck, top.div_ceil(3))?;
    writeln!(out, "\nThe last board\n{}", draw(report.record.end().board()).join("\n"))
}

pub fn write_collection(out: &mut dyn Write, collection: &Collection) -> io::Result<()> {
    writeln!(out, "{}", collection.summary_line())?;
    for (place, (lesson, examples)) in (1..).zip(collection.habits()) {
        if place == 1 {
            writeln!(out, "\n{HABITS_TITLE}")?;
        }
        writeln!(out, "\n{place}. {}. {}", habit_line(&lesson), lesson.advice)?;
        for example in examples {
            writeln!(
                out,
                "\n{}\n{}",
                printable(&example.file),
                mistake_text(&example.lines, &example.mistake)
            )?;
        }
    }
    writeln!(out, "\nGames")?;
    collection
        .games
        .iter()
        .try_for_each(|game| writeln!(out, "\n{}\n  {}", game.name, game.lines.join("\n  ")))
}

fn mistake_text(lines: &[String], mistake: &Mistake) -> String {
    format!("{}\n{}", lines.join("\n"), draw_marked(&mistake.board, &mistake.reason.cells))
}

/// With the tiles on `cells` in brackets.
fn draw_marked(board: &Board, cells: &[usize]) -> String {
    let (rows, columns) = (board.rows(), board.size().columns());
    let width = rows.iter().flatten().max().map_or(1, |largest| largest.to_string().len()) + 2;
    let tile = |cell: usize| match rows[cell / columns][cell % columns] {
        0 => format!("{:>width$}", ". "),
        value if cells.contains(&cell) => format!("{:>width$}", format!("[{value}]")),
        value => format!("{:>width$}", format!("{value} ")),
    };
    let line = |row: usize| {
        format!(" {}", String::from_iter((row * columns..(row + 1) * columns).map(tile)).trim_end())
    };
    Vec::from_iter((0..rows.len()).map(line)).join("\n")
}

fn write_graph(out: &mut dyn Write, graph: &Graph) -> io::Result<()> {
    let block = |share: f64| {
        [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(share * 8.0).ceil().clamp(0.0, 8.0) as usize]
    };
    writeln!(out, "\n{}", graph.title)?;
    for row in (0..GRAPH_ROWS).rev() {
        let blocks = graph.heights.iter().map(|height| block(height * GRAPH_ROWS as f64 - row as f64));
        writeln!(out, "{}", format!("         {}", String::from_iter(blocks)).trim_end())?;
    }
    if let Some(totals) = &graph.skill_and_luck {
        writeln!(out, "What the moves and the new tiles have added so far, each from half height")?;
        for (name, totals) in ["moves", "tiles"].into_iter().zip(totals) {
            writeln!(
                out,
                "  {name}  {}",
                String::from_iter(totals.iter().map(|&total| block(total.max(0.01))))
            )?;
        }
    }
    Ok(())
}

fn write_findings(
    out: &mut dyn Write,
    title: &str,
    noun: &str,
    mut findings: impl ExactSizeIterator<Item = String>,
    top: usize,
) -> io::Result<()> {
    if findings.len() > 0 {
        writeln!(out, "\n{title}")?;
    }
    findings.by_ref().take(top).try_for_each(|text| writeln!(out, "\n{text}"))?;
    match findings.len() {
        0 => Ok(()),
        more => writeln!(out, "\nNot shown: {}. See --top.", counted(more as u64, noun)),
    }
}
