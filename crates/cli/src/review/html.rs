//! A review as one page that needs no other file.

use std::{fs::File, io::Read, path::Path};

use anyhow::Result;
use maud::{Markup, PreEscaped, html};
use serde::Serialize;
use twenty48_coach::{Lesson, Mistake, Verdict, capitalised};
use twenty48_game::{Board, Direction, tile_value};
use twenty48_theme::Theme;

use super::{
    collection::Collection,
    report::{HABITS_TITLE, Report, endgame_line, habit_line},
};
use crate::{
    failure::bad_input,
    files,
    output::{counted, grouped, printable},
};

const OPENING: &str = "<!doctype html>\n<!-- twenty48 review -->";
const MAX_FINDINGS: usize = 100;
/// The replay holds every board, so it stops here.
const MAX_REPLAY_MOVES: usize = 100_000;
const GRAPH_COLUMNS: usize = 1000;

/// Only an earlier report is ever replaced.
pub fn check_replaceable(path: &Path) -> Result<()> {
    if !path.is_file() {
        return files::check_free(path);
    }
    let mut opening = [0; OPENING.len()];
    match File::open(path).and_then(|mut file| file.read_exact(&mut opening)) {
        Ok(()) if opening == OPENING.as_bytes() => Ok(()),
        _ => Err(bad_input(format!("{path:?} exists and is not a review: choose another name"))),
    }
}

pub fn page(report: &Report, name: Option<&str>) -> Result<String> {
    let title = name.map_or("Game review".into(), |name| format!("Review of {}", printable(name)));
    let (review, lessons) = (&report.review, &report.review.lessons);
    let mistakes = review.mistakes();
    let shown: Vec<_> =
        mistakes.iter().take(MAX_FINDINGS).map(|made| mistake(report, made)).collect::<Result<_>>()?;
    let turning_point =
        report.turning_point().map(|(title, made)| mistake(report, made).map(|item| (title, item)));
    let turning_point = turning_point.transpose()?;
    let fact = |class, heading: &str, number: u64, text: &str, board: &Board, marks, moves_made| {
        let lines = [format!("{heading} {}", grouped(number as f64)), text.into()];
        finding(class, grid(board, marks), &lines, links(report, board, moves_made))
    };
    let (gambles, bad_luck) = (review.gambles(), review.bad_luck());
    let risky = gambles.iter().map(|gamble| {
        let marks = Marks { arrows: Some([gamble.played, gamble.safest]), cells: Vec::new() };
        fact("mistake", "Move", gamble.number, &gamble.text, &gamble.board, marks, gamble.number - 1)
    });
    let unlucky = bad_luck.iter().map(|luck| {
        fact(
            "luck",
            "After move",
            luck.number,
            &luck.text,
            &luck.board,
            Marks { arrows: None, cells: vec![luck.cell] },
            luck.number,
        )
    });
    let replay = replay(report);
    // Inside a script, only a "<" could end the JSON early.
    let (last, replay) = (replay.len() - 1, serde_json::to_string(&replay)?.replace('<', "\\u003c"));
    let body = html! {
        p { (report.game_line()) }
        @if let Some((title, item)) = turning_point { h2 { (title) } ol #turning-point { (item) } }
        @if !lessons.habits.is_empty() { h2 { (HABITS_TITLE) } }
        @for lesson in &lessons.habits { (habit(lesson)) ul {
            @for made in lesson.examples.iter().filter_map(|&number| review.mistake(number)) { li {
                a href="#scrubber" data-moves=(made.number - 1) { "Move " (grouped(made.number as f64)) } (made.reason.text)
            } }
        } }
        p.verdict { (report.verdict_line()) }
        p { @if let Some(about) = &lessons.about_accuracy { (about) " " } (lessons.about_judge) }
        (graph(report))
        input #scrubber type="range" min="0" max=(last) value=(last) aria-label="Moves made";
        div #replay { (grid(report.record.end().board(), Marks::default())) p {
            button #back aria-label="One move back" { "‹" } " " button #play { "Play" } " " button #on aria-label="One move on" { "›" }
            br; span #caption role="status" {}
        } }
        p { "A green arrow is the best move, and a red one the move played. The new tiles of a better line are only examples. “Try again” needs "
            code { "twenty48" } " to be running on this computer." }
        @if !lessons.endgames.is_empty() { h2 { "Endgames" } ul { @for endgame in &lessons.endgames { li { (endgame_line(endgame)) } } } }
        (section("Costly moves", shown.into_iter(), mistakes.len()))
        (section("Risky moves", risky, gambles.len())) (section("Bad luck", unlucky, bad_luck.len()))
        script #moves type="application/json" { (PreEscaped(replay)) }
        script type="module" { (PreEscaped(include_str!("report.js"))) }
    };
    Ok(document(&title, body))
}

/// For several games.
pub fn overview(collection: &Collection) -> String {
    let habits = collection.habits();
    let body = html! {
        p.verdict { (collection.summary_line()) }
        @if !habits.is_empty() { h2 { (HABITS_TITLE) } }
        @for (lesson, examples) in &habits { (habit(lesson)) ol { @for example in examples {
            @let made = &example.mistake;
            (finding(made.label.name(), grid(&made.board, Marks::of(made)), &example.lines, html! { (printable(&example.file)) }))
        } } }
        h2 { "Games" }
        @for game in &collection.games { p { b { (game.name) } @for line in &game.lines { br; (line) } } }
    };
    document("Review of several games", body)
}

fn document(title: &str, body: Markup) -> String {
    let page = html! { (PreEscaped(OPENING)) html lang="en" {
        meta charset="utf-8"; meta name="viewport" content="width=device-width, initial-scale=1";
        title { (title) } style { (PreEscaped(include_str!("report.css"))) (tile_colours()) }
        main { h1 { (title) } (body) }
    } };
    page.into_string()
}

fn tile_colours() -> String {
    let theme = Theme::classic();
    let tiles = (1..=Board::MAX_RANK).map(|rank| (tile_value(rank), theme.tile(rank)));
    tiles
        .map(|(value, tile)| format!(".t{value}{{background:{};color:{}}}", tile.background, tile.text))
        .collect()
}

#[derive(Default, Serialize)]
struct Marks {
    /// The move played, and the best one.
    arrows: Option<[Direction; 2]>,
    cells: Vec<usize>,
}

impl Marks {
    fn of(mistake: &Mistake) -> Self {
        Self { arrows: Some([mistake.played, mistake.best]), cells: mistake.reason.cells.clone() }
    }
}

fn grid(board: &Board, Marks { arrows, cells }: Marks) -> Markup {
    let (played, best) = arrows.map(|[played, best]| (played, best)).unzip();
    html! { div.board style={ "--columns:" (board.size().columns()) } data-played=[played] data-best=[best] {
        @for (cell, tile) in board.rows().concat().into_iter().enumerate() {
            @if tile == 0 { i {} } @else { i class={ "t" (tile) @if cells.contains(&cell) { " marked" } } { (tile) } }
        }
    } }
}

fn habit(lesson: &Lesson) -> Markup {
    html! { p.habit { b { (lesson.advice) } br; (habit_line(lesson)) } }
}

fn section(heading: &str, findings: impl Iterator<Item = Markup>, count: usize) -> Markup {
    let more = count.saturating_sub(MAX_FINDINGS) as u64;
    html! {
        @if count > 0 { h2 { (heading) } ol { @for item in findings.take(MAX_FINDINGS) { (item) } } }
        @if more > 0 { p { "Not shown: " (counted(more, "smaller one")) "." } }
    }
}

/// The first of `lines` is its heading.
fn finding(class: &str, board: Markup, lines: &[String], footer: Markup) -> Markup {
    html! { li class=(class) { (board) p { b { (lines[0]) } @for line in &lines[1..] { br; (line) } br; (footer) } } }
}

fn mistake(report: &Report, made: &Mistake) -> Result<Markup> {
    let (mut board, mut line) = (made.board, Vec::new());
    for step in report.coach.line(&made.board, made.best, &|| false)? {
        line.push((ranks_text(&board), step.direction));
        board = board
            .slide(step.direction)
            .and_then(|slid| slid.board.with_spawn(step.spawn))
            .expect("the line is legal");
    }
    let footer = html! {
        button data-line=(serde_json::to_string(&(line, ranks_text(&board)))?) { "Play the better line" } " "
        (links(report, &made.board, made.number - 1))
    };
    Ok(finding(made.label.name(), grid(&made.board, Marks::of(made)), &report.mistake_lines(made), footer))
}

fn links(report: &Report, board: &Board, moves_made: u64) -> Markup {
    let tiles = board.rows().concat().iter().map(u64::to_string).collect::<Vec<_>>().join(",");
    let query = format!("size={}&spawn={}&board={tiles}", board.size(), report.record.start().rules().odds());
    html! {
        a href="#scrubber" data-moves=(moves_made) { "Show in the replay" }
        @if !board.is_dead() { " " a href={ "http://127.0.0.1:2048/?" (query) } { "Try again" } }
    }
}

fn graph(report: &Report) -> Markup {
    let (graph, review) = (report.graph(GRAPH_COLUMNS), &report.review);
    let width = GRAPH_COLUMNS as f64 / graph.heights.len().max(1) as f64;
    let stair = |(column, height): (usize, &f64)| {
        format!("V{:.1}H{:.1}", 198.0 - 196.0 * height, (column + 1) as f64 * width)
    };
    let stairs = |heights: &[f64]| String::from_iter(heights.iter().enumerate().map(stair));
    let mark = |class: &str, number: u64| {
        let x = (number as f64 - 0.5) * GRAPH_COLUMNS as f64 / review.verdicts.len() as f64;
        html! { path class={ "mark " (class) } d=(format!("M{x:.1} 0V200")) {} }
    };
    let view = format!("0 0 {GRAPH_COLUMNS} 200");
    html! {
        h2 { (graph.title) }
        svg viewBox=(view) preserveAspectRatio="none" role="img" aria-label=(graph.title) {
            path d={ "M0 200" (stairs(&graph.heights)) "V200z" } {}
            @for made in review.mistakes().iter().take(MAX_FINDINGS) { (mark(made.label.name(), made.number)) }
            @for luck in review.bad_luck().iter().take(MAX_FINDINGS) { (mark("luck", luck.number)) }
        }
        @if let Some([skill, luck]) = &graph.skill_and_luck {
            svg.totals viewBox=(view) preserveAspectRatio="none" aria-hidden="true" {
                path.total.mistake d={ "M0 100" (stairs(skill)) } {} path.total.luck d={ "M0 100" (stairs(luck)) } {}
            }
            p { "What the " b.mistake { "moves" } " and the " b.luck { "new tiles" } " have added so far. "
                @if let Some(about) = &review.lessons.about_luck { (about) } }
        }
    }
}

/// A character for each rank, counted from "0".
fn ranks_text(board: &Board) -> String {
    board.ranks().iter().map(|rank| char::from(b'0' + rank)).collect()
}

/// For each number of moves made: the board, what came next, and any marks.
fn replay(report: &Report) -> Vec<(String, String, Option<Marks>)> {
    let mut game = *report.record.start();
    let mut frames = Vec::new();
    for ((step, _), verdict) in report.record.steps().zip(&report.review.verdicts).take(MAX_REPLAY_MOVES) {
        let marks = verdict.mistake.as_deref().map(Marks::of);
        frames.push((ranks_text(game.board()), remark(report, game.moves() + 1, verdict), marks));
        game.replay(step).expect("a record's moves are legal");
    }
    let remark = if game == *report.record.end() { "The last board." } else { "The replay stops here." };
    frames.push((ranks_text(game.board()), remark.into(), None));
    frames
}

fn remark(report: &Report, number: u64, verdict: &Verdict) -> String {
    let (heading, played) = (format!("Move {}", grouped(number as f64)), verdict.played);
    match (&verdict.mistake, &verdict.gamble, verdict.figures) {
        (Some(made), ..) => report.mistake_lines(made).join("\n"),
        (_, Some(gamble), _) => format!("{heading}\n{}", gamble.text),
        (.., Some(figures)) => {
            let what = figures.goal.map_or("points to come".into(), |goal| format!("for {goal}"));
            format!("{heading}\n{}: {} {what}.", capitalised(played.name()), figures.show(figures.played))
        }
        _ => format!("{heading}\n{}.", capitalised(played.name())),
    }
}
