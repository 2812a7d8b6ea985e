//! What each key does.

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use twenty48_game::Direction;

use crate::{
    app::{App, Panel},
    menu,
    thinker::Task,
};

pub fn handle(app: &mut App, event: &Event) {
    // Windows also reports a key's release.
    let Event::Key(key) = event else { return };
    if key.kind == KeyEventKind::Release || key.modifiers.contains(KeyModifiers::ALT) {
        return;
    }
    // Caps Lock changes nothing.
    let code = if let KeyCode::Char(letter) = key.code {
        KeyCode::Char(letter.to_ascii_lowercase())
    } else {
        key.code
    };
    let direction = match code {
        KeyCode::Up | KeyCode::Char('w' | 'k') => Some(Direction::Up),
        KeyCode::Right | KeyCode::Char('d' | 'l') => Some(Direction::Right),
        KeyCode::Down | KeyCode::Char('s' | 'j') => Some(Direction::Down),
        KeyCode::Left | KeyCode::Char('a' | 'h') => Some(Direction::Left),
        _ => None,
    };
    if key.modifiers.contains(KeyModifiers::CONTROL) {
        app.has_quit |= code == KeyCode::Char('c');
        return;
    }
    app.notice.clear();
    if let Some(panel) = app.panel.take() {
        app.has_quit |= code == KeyCode::Char('q');
        app.panel = match (direction, code) {
            (Some(direction), _) => Some(menu::steer(app, panel, direction)),
            (_, KeyCode::Enter) => {
                menu::confirm(app, panel);
                None
            }
            _ => None,
        };
        return;
    }
    match (direction, code) {
        (_, KeyCode::Char('q')) => app.has_quit = true,
        (_, KeyCode::Char('o')) => app.panel = Some(Panel::Settings { row: 0, rules: *app.game().rules() }),
        // Nothing happens to a board that cannot be seen.
        _ if !app.fits => app.pause(),
        (Some(direction), _) => app.slide(direction),
        (_, KeyCode::Char('u' | 'z') | KeyCode::Backspace) => app.undo(),
        (_, KeyCode::Char('y')) => app.redo(),
        (_, KeyCode::Char('t')) => app.ask(Task::Hint),
        (_, KeyCode::Char('p' | ' ')) => app.toggle_autoplay(),
        (_, KeyCode::Char('n')) => app.ask(Task::Play { max_moves: 1 }),
        (_, KeyCode::Char('+' | '=')) => menu::change_speed(app, 1),
        (_, KeyCode::Char('-' | '_')) => menu::change_speed(app, -1),
        (_, KeyCode::Char('r')) => app.new_game(*app.game().rules()),
        (_, KeyCode::Char('x')) => app.solving.toggle(app.history.game().rules()),
        (_, KeyCode::Char('g')) => app.panel = Some(menu::games(app)),
        (_, KeyCode::Char('?') | KeyCode::F(1)) => app.panel = Some(Panel::Help),
        (_, KeyCode::Esc) => app.pause(),
        _ => {}
    }
}
