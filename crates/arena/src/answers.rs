//! Finds the move in an answer, as people and language models write it. Where it is in doubt, nothing is guessed.

use twenty48_game::Direction;

/// What comes before one of these is a model's thinking.
const ENDS_OF_THOUGHT: [&str; 6] =
    ["</think>", "</thinking>", "</reasoning>", "[/think]", "<|message|>", "<answer>"];
/// A choice is announced by one of these, as in "Final answer: left" or "I'll go left".
const CUES: &str =
    "answer move direction action choice decision boxed go play choose pick slide swipe press recommend";
/// Only these may come before the cue. Any other word may change its sense, as in "worst move" or "if I go".
const LEADS: &str = "i ll d m am will let s me us we should would think going to then now thus therefore the my final best optimal";
/// Only these may come between the cue and the move.
const LINKS: &str = "is to the move text";
/// Only these may follow the move.
const TAILS: &str = "to instead over now here again first";
/// With one of these, an answer that merely mentions a move may be against it. The "t" is that of "can't".
const DOUBTS: &str = "not t cannot no never avoid illegal invalid blocked bad worst loses";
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
    let answer = answer.to_lowercase();
    let said = ENDS_OF_THOUGHT.iter().fold(&answer[..], |said, end| said.rsplit(end).next().unwrap_or(said));
    let said = Some(said.split("</answer>").next()?).filter(|said| !said.contains("<think"))?;
    let lines = Vec::from_iter(said.lines().filter(|line| !line.trim().is_empty()));
    let last = lines.last()?;
    let verdict =
        alone(last).or_else(|| announced(last).filter(|_| last.contains(':') && clauses(last).count() == 1));
    let announced = Vec::from_iter(clauses(said).filter_map(announced));
    if verdict.is_some() || !announced.is_empty() {
        // After a second thought, what was announced may no longer stand.
        let is_wavering =
            words(said).iter().any(|word| is_in("wait actually", word)) && only(mentioned(said)).is_none();
        return verdict.or(only(announced).filter(|_| !is_wavering));
    }
    only(sentences(said).filter_map(|sentence| alone(sentence).and(only(mentioned(sentence))))).or_else(
        || {
            let bold = only(said.split("**").skip(1).step_by(2).filter_map(alone));
            // A program may put anything after its move.
            let leading =
                only(mentioned(said)).filter(|named| said.split_whitespace().next() == Some(named.name()));
            bold.or(leading).filter(|_| !words(said).iter().any(|word| is_in(DOUBTS, word)))
        },
    )
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// A reason counts as a sentence of its own.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut parts = Vec::from_iter(text.split(['.', ';', '!', '\n', '(', '—']));
    for joint in [" so ", " because ", " since ", " as ", ", to ", " - "] {
        parts = parts.into_iter().flat_map(|part| part.split(joint)).collect();
    }
    parts.into_iter().filter(|part| !words(part).is_empty() && !part.contains('?'))
}

fn clauses(text: &str) -> impl Iterator<Item = &str> {
    sentences(text).flat_map(|sentence| sentence.split(','))
}

fn mentioned(text: &str) -> impl Iterator<Item = Direction> {
    words(text).into_iter().filter(|word| word.len() > 1).filter_map(direction_named)
}

fn only(directions: impl IntoIterator<Item = Direction>) -> Option<Direction> {
    let mut directions = directions.into_iter();
    directions.next().filter(|&first| directions.all(|other| other == first))
}

/// Text that is a move and nothing else, whatever marks are around it. Only here do arrows count.
fn alone(text: &str) -> Option<Direction> {
    let arrows = ARROWS.iter().filter(|(_, signs)| text.contains(*signs)).map(|&(name, _)| name);
    let named: Option<Vec<_>> = words(text).into_iter().chain(arrows).map(direction_named).collect();
    only(named?)
}

fn announced(clause: &str) -> Option<Direction> {
    let words = words(clause);
    let mut words = words.iter().skip_while(|word| is_in(LEADS, word));
    words.next().filter(|word| is_in(CUES, word))?;
    let mut words = words.skip_while(|word| is_in(LINKS, word));
    direction_named(words.next()?).filter(|_| words.next().is_none_or(|word| is_in(TAILS, word)))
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
            "**Left** keeps the corner, whereas up gives it away",
            "Up is blocked, so left",
            "I can't go down so I go left",
            "Left, to keep the 512 in the top-right corner and free up a cell",
            "left\t2 2 0 0/0 0 0 0",
            "left depth 3",
            "Up is illegal, so left.",
            "Up merges the 2s. Move: left",
            "Go left as there is no risk, down is bad",
            "Right, I will go left",
            "I'd choose left over right.",
            "Up, down and right are illegal. Left.",
            "Up: no merge\nLeft: merges\nI choose left.",
            "{\"best_move\":\"left\",\"worst_move\":\"up\"}",
            "{\"move\":\"left\",\"reasoning\":\"next move: up\"}",
            "Best move: left. Second best move: up.",
            "Best move: left\nWorst move: right",
            "Previous move: up. Now I go left.",
            "Move: up\nWait, that is illegal.\nMove: left",
            "<reasoning>Move: up?</reasoning><answer>left</answer>",
            "<|channel|>analysis<|message|>Move: up?<|end|><|channel|>final<|message|>left",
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
            "Move: up. Actually, no: left.",
            "Move: up\nWait, that's illegal. Let me go left instead.",
            "Worst move: left. Best is up",
            "If I move left the 2s merge",
            "Left is illegal",
            "Down would be bad. Left it is.",
            "You're right, I apologize.",
            "Let me break down the board:",
            "Error: server is down",
            "I give up.",
            "Anything but up",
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
