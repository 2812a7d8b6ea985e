//! The whole screen: the score above the board, and messages and keys below it.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Line,
    widgets::{Block, Clear, Padding, Paragraph, Wrap},
};
use twenty48_coach::{Advice, Hint};
use twenty48_words::{counted, exact_percent, grouped, percent, rounded};

use crate::{
    app::App,
    board_view::{BoardView, Scale},
    menu,
};

const HEADER_ROWS: u16 = 2;
const MESSAGE_ROWS: u16 = 4;
const MAX_LINE: usize = 80;
const KEYS: &str = "? help   T hint   U undo   P AI plays   R new   O settings   Q quit";

/// Says whether the board fitted.
pub fn draw(app: &App, frame: &mut Frame) -> bool {
    let (game, area) = (app.game(), frame.area());
    let size = game.board().size();
    let rows = [
        Constraint::Length(HEADER_ROWS),
        Constraint::Fill(1),
        Constraint::Length(MESSAGE_ROWS),
        Constraint::Length(1),
    ];
    let [header, room, message, keys] = Layout::vertical(rows).areas(area);
    let scale = Scale::fitting(size, room.as_size());
    if let Some(scale) = scale {
        let [points, moves] = [game.score(), game.moves()].map(grouped);
        let score = Line::from(format!("Score {points}   Moves {moves}"));
        frame.render_widget(Paragraph::new(vec![score.bold(), activity(app).into()]).centered(), header);
        let (extent, slide) = (scale.extent(size), app.slide.as_ref());
        let view = BoardView { board: game.board(), slide, palette: &app.palette, scale };
        frame.render_widget(view, centred(room, extent.width, extent.height));
        frame.render_widget(Paragraph::new(messages(app)).centered().wrap(Wrap { trim: true }), message);
        let listed = if usize::from(keys.width) < KEYS.len() { "? help  O settings  Q quit" } else { KEYS };
        frame.render_widget(Line::from(listed).centered(), keys);
    } else {
        let least = Scale::SMALLEST.extent(size);
        let (width, height) = (least.width, least.height + HEADER_ROWS + MESSAGE_ROWS + 1);
        let text =
            format!("The window is too small: {size} needs {width} columns and {height} lines. Q quits.");
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
    }
    if let Some(panel) = &app.panel {
        draw_panel(menu::text(app, panel), frame);
    }
    scale.is_some()
}

fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

fn activity(app: &App) -> String {
    let goal = twenty48_game::tile_value(app.game().rules().goal_rank());
    let solving = app.solving.line(app.game().rules());
    match app.autoplay {
        _ if app.game().board().is_dead() => "Game over! U takes a move back, and R starts anew.".into(),
        Some(_) => format!("The AI is playing at {}. P pauses; + and - change that.", menu::speed(app)),
        // A hint fills the rows below the board.
        None if app.hint.is_some() && solving.is_some() => solving.unwrap_or_default(),
        None if app.hint.is_some() => app.hint.iter().map(|hint| hint.headline.to_string()).collect(),
        None if app.thinker.is_busy => "Thinking...".into(),
        None if app.game().is_won() => format!("{goal} is made: you have won! Play on for more."),
        None => format!("Merge your way to {goal}."),
    }
}

fn messages(app: &App) -> Vec<Line<'_>> {
    match &app.hint {
        Some(hint) if app.notice.is_empty() => {
            let mut lines: Vec<Line> = hint.moves.iter().map(|advice| advise(hint, advice).into()).collect();
            lines[0] = std::mem::take(&mut lines[0]).bold();
            lines
        }
        _ if app.notice.is_empty() && app.autosave.warning.is_none() && !app.opinion.is_empty() => {
            app.opinion.iter().map(|line| line.as_str().into()).collect()
        }
        _ => {
            let solving = app.solving.line(app.game().rules()).filter(|_| app.hint.is_none());
            let notices = app.autosave.warning.iter().chain([&app.notice]).map(|text| text.as_str().into());
            notices.chain(solving.map(Line::from)).collect()
        }
    }
}

/// One line of an 80-column screen.
fn advise(hint: &Hint, advice: &Advice) -> String {
    let (direction, is_best) = (advice.direction, advice.direction == hint.moves[0].direction);
    let figure = match (hint.goal, advice.chance) {
        (_, None) if advice.breaks_formation && !is_best => {
            return format!("{direction} breaks the formation");
        }
        (Some(goal), Some(chance)) if hint.is_exact => {
            format!(", {} for {goal} (exact)", exact_percent(chance))
        }
        (Some(_), Some(chance)) if is_best => format!(", {} as {}", percent(chance), hint.level),
        (Some(_), Some(chance)) => format!(", {}", percent(chance)),
        _ => advice
            .points
            .map(|points| format!(", {} points to come (exact)", rounded(points)))
            .unwrap_or_default(),
    };
    let (risk, moves) = (percent(advice.risk), counted(hint.risk_moves.into(), "move"));
    let remark = match &advice.reason {
        Some(reason) if advice.is_faulted => {
            format!(", {}. {}", advice.verdict.to_string().to_lowercase(), reason.text)
        }
        Some(reason) if advice.risk == 0.0 => format!(". {}", reason.text),
        _ => format!(", {risk} risk within {moves}"),
    };
    let line = format!("{}{direction}{figure}{remark}", if is_best { "Best: " } else { "" });
    // What does not fit is left out by whole clauses.
    let ends =
        line.match_indices(['.', ',']).map(|(end, _)| end).filter(|&end| line[end + 1..].starts_with(' '));
    match ends.take_while(|&end| end < MAX_LINE).last().filter(|_| line.len() > MAX_LINE) {
        Some(end) => format!("{}.", &line[..end]),
        None => line,
    }
}

fn draw_panel(menu::Text { title, lines, selected, footer }: menu::Text, frame: &mut Frame) {
    let width =
        lines.iter().map(String::len).chain([title.len(), footer.len()]).max().unwrap_or(0).min(200) as u16;
    let area = centred(frame.area(), width + 6, lines.len() as u16 + 4);
    // In a small window the margins go before any text does.
    let margin = |room: u16, text: u16| room.saturating_sub(text + 2) / 2;
    let padding = Padding::symmetric(margin(area.width, width), margin(area.height, lines.len() as u16));
    let line = |(row, text): (usize, String)| {
        if selected == Some(row) { Line::from(text).reversed() } else { text.into() }
    };
    let block = Block::bordered().title(format!(" {title} ")).title_bottom(format!(" {footer} "));
    // In a low window the selected row stays in view.
    let scroll = (selected.unwrap_or(0) as u16 + 3).saturating_sub(area.height);
    let body =
        Paragraph::new(lines.into_iter().enumerate().map(line).collect::<Vec<_>>()).scroll((scroll, 0));
    frame.render_widget(Clear, area);
    frame.render_widget(body.block(block.padding(padding)), area);
}
