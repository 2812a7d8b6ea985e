//! The requests about files. One that carries a file is not JSON, since the file may be in any encoding: it is a line
//! that says `import` or `theme`, and then the file's bytes.

use serde::Serialize;
use ts_rs::TS;
use twenty48_coach::import;
use twenty48_game::{Board, decode_text};
use twenty48_theme::Theme;

use crate::{Error, game_record::GameRecord};

const IMPORT: &[u8] = b"import\n";
/// As `web/js/backup/file.js` writes it.
const BACKUP_FORMAT: &str = "twenty48-backup";
/// The largest request, which holds a whole record.
pub const MAX_BULK_BYTES: usize = IMPORT.len() + import::MAX_BYTES;

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Content {
    Backup,
    Game,
    Theme,
    Other,
}

/// What something dropped or pasted is, going by its start.
pub(crate) fn identify(head: &str) -> Content {
    // The board reader would take a list in a game's JSON for the board.
    let is_json = head.contains('{');
    let is_board = || Board::read(head, None).is_ok();
    if head.contains(BACKUP_FORMAT) {
        Content::Backup
    } else if head.contains(twenty48_theme::FORMAT) {
        Content::Theme
    } else if is_json && import::is_game(head) || (is_json || import::is_game(head)) && !is_board() {
        Content::Game
    } else {
        Content::Other
    }
}

#[derive(Serialize, TS)]
pub(crate) struct Imported {
    record: GameRecord,
    /// With a fault, the record is the part before it.
    fault: Option<String>,
    note: Option<String>,
}

/// `None` for a request that carries no file.
pub(crate) fn answer(request: &[u8]) -> Option<Result<String, Error>> {
    let game = |file| {
        let import::Imported { record, fault, note } = import::read(file)?;
        Ok(serde_json::to_string(&Imported { record: GameRecord::of(&record), fault, note })?)
    };
    let theme = |file| Ok(serde_json::to_string(&Theme::read(&decode_text(file)).map_err(Error::invalid)?)?);
    request.strip_prefix(IMPORT).map(game).or_else(|| request.strip_prefix(b"theme\n").map(theme))
}
