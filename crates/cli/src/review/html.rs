//! A review as one page that needs no other file, and runs no script.

use std::{fs::File, io::Read, path::Path};

use anyhow::Result;
use maud::{Markup, PreEscaped, html};
use twenty48_coach::{Fault, Finding, Lesson};
use twenty48_game::{Board, tile_value};
use twenty48_theme::Theme;
use twenty48_words::{counted, printable};

use super::{
    collection::Collection,
    game::{HABITS_TITLE, ReviewedGame, Section, TIME_TITLE},
};
use crate::{failure::bad_input, files};

const OPENING: &str = "<!doctype html>\n<!-- twenty48 review -->";
const MAX_FINDINGS: usize = 100;
const GRAPH_WIDTH: f64 = 1000.0;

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

pub fn page(game: &ReviewedGame, name: Option<&str>) -> String {
    let title = name.map_or("Game review".into(), |name| format!("Review of {}", printable(name)));
    let review = &game.review;
    let report = &review.report;
    let body = html! {
        p { (game.game_line()) }
        @if let Some((title, finding)) = review.turning_point() {
            h2 { (title) } ol #turning-point { (card(game, finding)) }
        }
        @if !report.habits.is_empty() { h2 { (HABITS_TITLE) } }
        @for lesson in &report.habits { (habit(lesson)) ul {
            @for Fault { finding, reason, .. } in lesson.examples.iter().filter_map(|&number| review.fault(number)) {
                li { (finding.heading) ": " (reason.text) }
            }
        } }
        p.verdict { (game.verdict_line()) }
        p { @if let Some(collapse) = &report.collapse { (collapse.text) " " } @for line in &report.about { (line) " " } }
        (graph(game))
        p { "A green arrow is the best move, and a red one the move played. “Try again” needs "
            code { "twenty48" } " to be running on this computer." }
        @if !report.endgames.is_empty() {
            h2 { "Endgames" } ul { @for endgame in &report.endgames { li { (endgame.heading) ": " (endgame.text) } } }
        }
        @let times = game.time_lines();
        @if !times.is_empty() { h2 { (TIME_TITLE) } ul { @for line in &times { li { (line) } } } }
        @for Section { title, findings, .. } in game.sections() {
            @if !findings.is_empty() {
                h2 { (title) } ol { @for finding in findings.iter().take(MAX_FINDINGS) { (card(game, finding)) } }
            }
            @if findings.len() > MAX_FINDINGS {
                p { "Not shown: " (counted((findings.len() - MAX_FINDINGS) as u64, "smaller one")) "." }
            }
        }
    };
    document(&title, body)
}

/// For several games.
pub fn overview(collection: &Collection) -> String {
    let habits = collection.habits();
    let body = html! {
        p.verdict { (collection.summary_line()) }
        @if !habits.is_empty() { h2 { (HABITS_TITLE) } }
        @for (lesson, examples) in &habits { (habit(lesson)) ol { @for example in examples {
            @let Fault { finding, board, .. } = &example.fault;
            (item(finding, board.size().columns(), &example.lines, html! { (printable(&example.file)) }))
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

fn grid(Finding { board, arrows, marked, .. }: &Finding, columns: usize) -> Markup {
    let (played, best) = arrows.map(|[played, best]| (played, best)).unzip();
    html! { div.board style={ "--columns:" (columns) } data-played=[played] data-best=[best] {
        @for (cell, tile) in board.iter().copied().map(tile_value).enumerate() {
            @if tile == 0 { i {} } @else { i class={ "t" (tile) @if marked.contains(&cell) { " marked" } } { (tile) } }
        }
    } }
}

fn habit(lesson: &Lesson) -> Markup {
    html! { p.habit { b { (lesson.advice) } br; (lesson.heading) } }
}

/// The first of `lines` is its heading.
fn item(finding: &Finding, columns: usize, lines: &[String], footer: Markup) -> Markup {
    html! { li class=(finding.kind.name()) {
        (grid(finding, columns))
        p { b { (lines[0]) } @for line in &lines[1..] { br; (line) } br; (footer) }
    } }
}

fn card(game: &ReviewedGame, finding: &Finding) -> Markup {
    let end = game.record.end();
    let rules = end.rules();
    let tiles = Vec::from_iter(finding.board.iter().map(|&rank| tile_value(rank).to_string())).join(",");
    let link = html! {
        @if finding.moves_made < end.moves() || !end.board().is_dead() {
            a href={ "http://127.0.0.1:2048/?size=" (rules.size()) "&spawn=" (rules.odds()) "&board=" (tiles) } { "Try again" }
        }
    };
    item(finding, rules.size().columns(), &game.lines(finding), link)
}

fn graph(game: &ReviewedGame) -> Markup {
    let report = &game.review.report;
    let graph = &report.graph;
    let x = |moves: f64| (moves * GRAPH_WIDTH / game.review.verdicts.len().max(1) as f64).min(GRAPH_WIDTH);
    let stair = |(column, height): (u64, f32)| {
        format!("V{:.1}H{:.1}", 198.0 - 196.0 * height, x((column * graph.moves_per_column) as f64))
    };
    let stairs = |heights: Vec<f32>| String::from_iter((1..).zip(heights).map(stair));
    let heights = |height: fn(&Option<f32>) -> f32| stairs(graph.heights.iter().map(height).collect());
    let view = format!("0 0 {GRAPH_WIDTH} 200");
    html! {
        h2 { (graph.title) }
        svg viewBox=(view) preserveAspectRatio="none" role="img" aria-label=(graph.title) {
            path d={ "M0 200" (heights(|height| height.unwrap_or(-1.0))) "V200z" } {}
            path.unjudged d={ "M0 200" (heights(|height| height.map_or(1.0, |_| -1.0))) "V200z" } {}
            @for finding in game.sections().iter().flat_map(|section| section.findings.iter().take(MAX_FINDINGS)) {
                path class={ "mark " (finding.kind.name()) } d=(format!("M{:.1} 0V200", x(finding.number as f64 - 0.5))) {}
            }
        }
        @if graph.heights.contains(&None) { p { "No judge covers the pale stretches." } }
        @if let Some([skill, luck]) = graph.skill_and_luck.clone() {
            svg.totals viewBox=(view) preserveAspectRatio="none" aria-hidden="true" {
                path.total.mistake d={ "M0 100" (stairs(skill)) } {} path.total.luck d={ "M0 100" (stairs(luck)) } {}
            }
            p { "What the " b.mistake { "moves" } " and the " b.luck { "new tiles" } " have added so far. "
                @if let Some(about) = &report.about_luck { (about) } }
        }
    }
}
