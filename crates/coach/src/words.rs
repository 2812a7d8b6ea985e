//! Numbers and words as people read them.

use twenty48_levels::Level;
use twenty48_tables::Estimate;

pub(crate) const NO_JUDGE: &str =
    "The coach has not been checked on a board like this, so it gives no chances or labels.";

/// A share as people read it. Nothing that can happen is shown as 0%, and nothing uncertain as 100%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        ..=0.0 => "0%".into(),
        ..0.1 => "under 0.1%".into(),
        small @ ..9.95 => format!("{small:.1}%"),
        99.999_999.. => "100%".into(),
        large => format!("{:.0}%", large.min(99.0)),
    }
}

/// An exact chance, with more digits.
pub fn exact_percent(chance: f64) -> String {
    match chance * 100.0 {
        ..=0.0 => "0%".into(),
        ..0.01 => "under 0.01%".into(),
        100.0.. => "100%".into(),
        middle => format!("{:.2}%", middle.min(99.99)),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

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

/// With commas between the thousands.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    let number = grouped(count);
    match noun.strip_suffix("cy") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}cies"),
        None => format!("{number} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_share_is_never_rounded_to_a_certainty() {
        let shown = [0.0, 1e-6, 0.0234, 0.0996, 0.9991, 1.0].map(super::percent);
        assert_eq!(shown, ["0%", "under 0.1%", "2.3%", "10%", "99%", "100%"]);
        let exact = [0.0, 1e-6, 0.81183, 0.999_999, 1.0].map(super::exact_percent);
        assert_eq!(exact, ["0%", "under 0.01%", "81.18%", "99.99%", "100%"]);
    }
}
