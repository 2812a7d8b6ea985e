//! What a table says of the question, for people.

use indicatif::DecimalBytes;
use twenty48_game::tile_value;
use twenty48_tables::{Answer, Question};
use twenty48_words::{counted, exact_percent};

pub fn text(answer: &Answer, path: Option<String>, seconds: Option<f64>) -> String {
    let Question { problem, board } = answer.question;
    let figure = |value: f64| match problem.goal {
        Some(_) => format!("{value:.6} ({})", exact_percent(value)),
        None => format!("{value:.3}"),
    };
    let measure =
        problem.goal.map_or("Expected points".into(), |goal| format!("Chance of {}", tile_value(goal)));
    let start = if board.is_some() { "from this board" } else { "in a new game" };
    let mut lines = Vec::from_iter(
        answer.value.map(|value| format!("{measure} {start}, with perfect play: {}", figure(value))),
    );
    if board.is_some_and(|(_, position)| problem.is_won(&position)) {
        lines.push("The board has that tile already.".into());
    }
    for (direction, value) in &answer.moves {
        lines.push(format!("  {direction:<6}{}", value.map_or("breaks the formation".into(), figure)));
    }
    let when = seconds.map_or("Solved already".into(), |seconds| format!("Ready after {seconds:.1} s"));
    let (positions, size) =
        (counted(answer.table.summary.positions, "position"), DecimalBytes(answer.table.size()));
    lines.push(match path {
        Some(path) => format!("{when}: {positions}, {size} in {path:?}."),
        None => format!("Solved, but not kept: {positions}."),
    });
    lines.join("\n")
}
