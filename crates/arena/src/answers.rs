//! Finds the move in an answer, as people and language models write it. Where it is in doubt, nothing is guessed.

use twenty48_game::Direction;

/// As in "Final answer: left", or "the best move is left".
const LABELS: [&str; 7] = ["answer", "move", "direction", "action", "choice", "decision", "boxed"];
/// A move that is named beside one of these is not the one to play. The "t" is that of "can't" and "don't".
const REFUSALS: [&str; 11] =
    ["not", "t", "cannot", "no", "never", "avoid", "illegal", "invalid", "blocked", "instead", "than"];
/// After these, a direction is a place or part of a verb: "top left", "free up".
const LEADS: [&str; 14] = [
    "top", "bottom", "upper", "lower", "free", "frees", "set", "sets", "open", "opens", "line", "all",
    "cells", "moves",
];
/// And so it is before these: "left column", "right now".
const TAILS: [&str; 9] = ["column", "corner", "side", "edge", "wall", "most", "hand", "now", "move"];
const ARROWS: [(&str, [char; 2]); 4] =
    [("up", ['↑', '⬆']), ("right", ['→', '➡']), ("down", ['↓', '⬇']), ("left", ['←', '⬅'])];

/// The direction with this name or initial, in upper or lower case.
pub fn direction_named(word: &str) -> Option<Direction> {
    let is_named = |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
    Direction::ALL.into_iter().find(|direction| is_named(direction.name()))
}

/// The start of an answer, for a message.
pub fn quoted(answer: &str) -> String {
    format!("{:?}", answer.chars().take(120).collect::<String>())
}

/// An error completes a sentence that starts "the player".
pub fn move_in(answer: &str) -> Result<Direction, String> {
    direction_named(answer).or_else(|| search(answer)).ok_or_else(|| {
        format!("answered {}, which does not name one move: up, right, down or left", quoted(answer.trim()))
    })
}

/// The surest signs are tried first.
fn search(answer: &str) -> Option<Direction> {
    let said = answer.rsplit("</think>").next().filter(|said| !said.contains("<think>"))?.to_lowercase();
    let lines = Vec::from_iter(said.lines().filter(|line| !line.trim().is_empty()));
    alone(lines.last()?)
        .or_else(|| labelled(&said))
        .or_else(|| alone(lines[0]))
        .or_else(|| {
            only(said.split("**").skip(1).step_by(2).filter_map(alone)).filter(|&bold| is_wanted(&said, bold))
        })
        .or_else(|| only(wanted(&said)))
}

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// Text that is a move and nothing else, whatever marks are around it. Only here do initials and arrows count.
fn alone(text: &str) -> Option<Direction> {
    let arrows = ARROWS.iter().filter(|(_, signs)| text.contains(*signs)).map(|&(name, _)| name);
    let named: Option<Vec<_>> = words(text).into_iter().chain(arrows).map(direction_named).collect();
    only(named?)
}

fn only(directions: impl IntoIterator<Item = Direction>) -> Option<Direction> {
    let mut directions = directions.into_iter();
    directions.next().filter(|&first| directions.all(|other| other == first))
}

fn clauses(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['.', ',', ';', '!', '?', '\n', '(', ')', '—'])
}

fn labelled(text: &str) -> Option<Direction> {
    clauses(text).rev().find_map(|clause| {
        let (before, after) = clause.rsplit_once([':', '{', '>']).or_else(|| clause.rsplit_once(" is "))?;
        let before = words(before);
        let is_label = before.iter().rev().take(2).any(|word| LABELS.contains(word));
        alone(after).filter(|_| is_label && !before.iter().any(|word| REFUSALS.contains(word)))
    })
}

fn is_wanted(text: &str, direction: Direction) -> bool {
    wanted(text).any(|named| named == direction)
}

/// The directions that are named as moves, and not refused.
fn wanted(text: &str) -> impl Iterator<Item = Direction> {
    let clauses =
        clauses(text).flat_map(|clause| clause.split(" so ")).flat_map(|clause| clause.split(" because "));
    clauses.map(words).filter(|words| !words.iter().any(|word| REFUSALS.contains(word))).flat_map(|words| {
        (0..words.len()).filter_map(move |place| {
            let is_beside =
                |other: usize, list: &[&str]| words.get(other).is_some_and(|word| list.contains(word));
            let is_place = is_beside(place.wrapping_sub(1), &LEADS) || is_beside(place + 1, &TAILS);
            direction_named(words[place]).filter(|_| words[place].len() > 1 && !is_place)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_found_however_it_is_written() {
        for answer in [
            "left",
            " L\r\n",
            "**Left**",
            "`LEFT`.",
            "←",
            "⬅️ Left",
            "\"left\"",
            "I'll move left.",
            "Move: L",
            "{\"move\": \"left\", \"why\": \"up would split the 64s\"}",
            "<think>Up, or down? Down.</think>\nleft",
            "Up merges the 2s and right the 4s.\n\nFinal answer: **left**",
            "Up is tempting. The best move is left.",
            "Moving up or down loses.\n\\boxed{left}",
            "Left\n\nUp would bury the 128.",
            "I could go up.\n\nLEFT",
            "**Left** keeps the corner, whereas up loses it",
            "Up is blocked, so left",
            "I can't go down so I go left",
            "Left, to keep the 512 in the top-right corner and free up a cell",
        ] {
            assert_eq!(move_in(answer), Ok(Direction::Left), "{answer}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for answer in [
            "",
            "d = 3",
            "thinking",
            "left or up",
            "Answer: left or up",
            "Right, I will go left",
            "Do not move left",
            "Do not move **left**",
            "The 2048 is in the top left",
            "There are no moves left",
            "That is the right move",
            "<think>left, perhaps",
            "leftover",
            "2 → 4",
        ] {
            assert!(move_in(answer).is_err_and(|cause| cause.contains("one move")), "{answer}");
        }
    }
}
