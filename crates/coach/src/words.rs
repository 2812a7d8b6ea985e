//! Sentences that hints and reviews share.

use twenty48_levels::Level;
use twenty48_tables::Estimate;
use twenty48_words::counted;

pub(crate) fn whose_chances(level: Level) -> String {
    let summary = level.summary().to_lowercase();
    match level {
        Level::Best => format!("Chances are those of {}.", level.player()),
        _ => format!("Chances are those of {}: {summary}.", level.player()),
    }
}

/// As in "about 2 minutes of one core, and 1 GB".
pub(crate) fn cost_of(estimate: &Estimate) -> String {
    let time = match estimate.seconds.ceil() as u64 {
        seconds @ ..90 => counted(seconds, "second"),
        seconds @ ..5400 => counted(seconds.div_ceil(60), "minute"),
        seconds => counted(seconds.div_ceil(3600), "hour"),
    };
    let space = match estimate.disk_bytes.div_ceil(1_000_000) {
        megabytes @ ..1000 => format!("{megabytes} MB"),
        megabytes => format!("{} GB", (megabytes + 500) / 1000),
    };
    format!("about {time} of one core, and {space}")
}
