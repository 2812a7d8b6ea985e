//! A review in the terminal.

use std::io::{self, Write};

use twenty48_coach::{Finding, Graph, Kind};
use twenty48_game::tile_value;
use twenty48_words::{counted, draw, printable};

use super::{
    collection::Collection,
    game::{HABITS_TITLE, ReviewedGame, Section, TIME_TITLE},
};

const GRAPH_COLUMNS: usize = 64;
const GRAPH_ROWS: usize = 4;

pub fn write_game(out: &mut dyn Write, game: &ReviewedGame, top: usize) -> io::Result<()> {
    let (review, report) = (&game.review, &game.review.report);
    let text =
        |finding| finding_text(&game.lines(finding), finding, game.record.end().board().size().columns());
    writeln!(out, "{}", game.game_line())?;
    if let Some((title, finding)) = review.turning_point() {
        writeln!(out, "\n{title}\n{}", text(finding))?;
    }
    if !report.habits.is_empty() {
        writeln!(out, "\n{HABITS_TITLE}")?;
    }
    for (place, lesson) in (1..).zip(&report.habits) {
        writeln!(out, "{place}. {}. {}", lesson.heading, lesson.advice)?;
        for fault in lesson.examples.iter().filter_map(|&number| review.fault(number)) {
            writeln!(out, "   {}: {}", fault.finding.heading, fault.reason.text)?;
        }
    }
    writeln!(out, "\n{}", game.verdict_line())?;
    if review.tally.moves > 0 {
        let collapse = report.collapse.as_ref().map(|collapse| &collapse.text);
        collapse.into_iter().chain(&report.about).try_for_each(|line| writeln!(out, "{line}"))?;
        write_graph(out, &report.graph)?;
        report.about_luck.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    if !report.endgames.is_empty() {
        writeln!(out, "\nEndgames")?;
        for endgame in &report.endgames {
            writeln!(out, "  {}: {}", endgame.heading, endgame.text)?;
        }
    }
    let times = game.time_lines();
    if !times.is_empty() {
        writeln!(out, "\n{TIME_TITLE}\n  {}", times.join("\n  "))?;
    }
    for Section { title, noun, findings } in game.sections() {
        let Some(first) = findings.first() else { continue };
        let shown = findings.len().min(if first.kind == Kind::Luck { top.div_ceil(3) } else { top });
        writeln!(out, "\n{title}")?;
        findings[..shown].iter().try_for_each(|finding| writeln!(out, "\n{}", text(finding)))?;
        if shown < findings.len() {
            writeln!(out, "\nNot shown: {}. See --top.", counted((findings.len() - shown) as u64, noun))?;
        }
    }
    writeln!(out, "\nThe last board\n{}", draw(game.record.end().board()).join("\n"))
}

pub fn write_collection(out: &mut dyn Write, collection: &Collection) -> io::Result<()> {
    writeln!(out, "{}", collection.summary_line())?;
    for (place, (lesson, examples)) in (1..).zip(collection.habits()) {
        if place == 1 {
            writeln!(out, "\n{HABITS_TITLE}")?;
        }
        writeln!(out, "\n{place}. {}. {}", lesson.heading, lesson.advice)?;
        for example in examples {
            let text =
                finding_text(&example.lines, &example.fault.finding, example.fault.board.size().columns());
            writeln!(out, "\n{}\n{text}", printable(&example.file))?;
        }
    }
    writeln!(out, "\nGames")?;
    collection
        .games
        .iter()
        .try_for_each(|game| writeln!(out, "\n{}\n  {}", game.name, game.lines.join("\n  ")))
}

/// The lines, and then the board, with the marked tiles in brackets.
fn finding_text(lines: &[String], Finding { board, marked, .. }: &Finding, columns: usize) -> String {
    let width = board.iter().max().map_or(1, |&largest| tile_value(largest).to_string().len()) + 2;
    let tile = |cell: usize| match tile_value(board[cell]) {
        0 => format!("{:>width$}", ". "),
        value if marked.contains(&cell) => format!("{:>width$}", format!("[{value}]")),
        value => format!("{:>width$}", format!("{value} ")),
    };
    let row = |first: usize| format!(" {}", String::from_iter((first..first + columns).map(tile)).trim_end());
    Vec::from_iter(lines.iter().cloned().chain((0..board.len()).step_by(columns).map(row))).join("\n")
}

fn write_graph(out: &mut dyn Write, graph: &Graph) -> io::Result<()> {
    let block = |share: f32| {
        [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(share * 8.0).ceil().clamp(0.0, 8.0) as usize]
    };
    let columns = GRAPH_COLUMNS.min(graph.heights.len());
    let start = |column: usize| column * graph.heights.len() / columns;
    let lowest =
        |column| graph.heights[start(column)..start(column + 1)].iter().flatten().copied().reduce(f32::min);
    writeln!(out, "\n{}", graph.title)?;
    for row in (0..GRAPH_ROWS).rev() {
        let gap = if row == 0 { '?' } else { ' ' };
        let part_in_row = |height: f32| block(height * GRAPH_ROWS as f32 - row as f32);
        let blocks = (0..columns).map(|column| lowest(column).map_or(gap, part_in_row));
        writeln!(out, "{}", format!("         {}", String::from_iter(blocks)).trim_end())?;
    }
    if let Some(totals) = &graph.skill_and_luck {
        writeln!(out, "What the moves and the new tiles have added so far, each from half height")?;
        for (name, totals) in ["moves", "tiles"].into_iter().zip(totals) {
            let blocks = (0..columns).map(|column| block(totals[start(column + 1) - 1].max(0.01)));
            writeln!(out, "  {name}  {}", String::from_iter(blocks))?;
        }
    }
    Ok(())
}
