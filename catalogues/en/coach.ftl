### What the coach says. crates/coach builds these sentences, for the page and for every other front end.

## Parts of sentences

up = up
right = right
down = down
left = left
two-sentences = { $first } { $second }
two-items = { $first }, { $second }
two-groups = { $first }; { $second }
two-steps = { $first }, then { $second }
two-deeds = { $first }, and { $second }
whole-sentence = { $clause }.
measure-points = the exact points to come
measure-exact-chance = the exact chance of { $goal }
measure-chance = the chance of { $goal }
# As in "the chance of 2048 at 62%".
measure-at = { $measure } at { $value }
keeping = { CAPITAL($way) } keeps { $kept }
new-tile-at = The new { $tile } at row { $row }, column { $column }

## Verdicts on a move

verdict-best = Best
verdict-good = Good too
verdict-breaks = Breaks the formation
kind =
    { $kind ->
        [blunder] Blunder
        [mistake] Mistake
        [inaccuracy] Inaccuracy
        [risky] Risky
        [slip] A slip
       *[luck] Bad luck
    }
move-heading =
    Move { NUMBER($number) }, { $kind ->
        [blunder] blunder
        [mistake] mistake
        [inaccuracy] inaccuracy
        [risky] risky
       *[slip] slip
    }
after-move = After move { NUMBER($number) }

## Hints. $keeping is as in "Left keeps the chance of 2048 at 62%".

choice = { CAPITAL($way) } is the AI's choice.
choice-other-breaks = { CAPITAL($way) } is the AI's choice; { $other } breaks the formation.
keeping-other-drops =
    { $keeping }; { $other } drops { $of ->
        [points] them
       *[chance] it
    } to { $value }.
keeping-other-breaks = { $keeping }; { $other } breaks the formation.
keeping-only-move = { $keeping }, and is the only move.
keeping-hopeless = { $keeping }: no move leaves much hope.
keeping-all-sound = { $keeping }, and no other move is much worse.
figures-exact = Exact figures are for perfect play, and come from a complete table.
figures-missing = A move that shows none leads to boards that the coach has not been checked on.
figures-none = The coach has not been checked on a board like this, so it gives no chances or labels.
whose-chances =
    { $level ->
        [novice] Chances are those of a novice: a model player that makes 2048 in one game of ten.
        [casual] Chances are those of a casual player: a model player that makes 2048 in almost half of its games.
        [strong] Chances are those of a strong player: a model player that makes 2048 in nine games of ten.
       *[best] Chances are those of our best AI.
    }
table-offer = For exact chances, run `{ $command }`: about { $time } of one core, and { $space }.
seconds =
    { NUMBER($count) } { $count ->
        [one] second
       *[other] seconds
    }
minutes =
    { NUMBER($count) } { $count ->
        [one] minute
       *[other] minutes
    }
hours =
    { NUMBER($count) } { $count ->
        [one] hour
       *[other] hours
    }

## What a move does. Each deed completes move-does.

move-does = { CAPITAL($way) } { $deed }.
# It follows a sentence about the same move.
it-does = It { $deed }.
beats-corner = Here that matters more than the corner.
two-equal-tiles = the two { $tile }s
two-unequal-tiles = the { $larger } and the { $smaller }
harms-later = does its harm only later: better boards follow { $best }
merges = merges { $both }
lines-up = lines up { $both }
keeps-in-corner = keeps the { $tile } in a corner
puts-in-corner = puts the { $tile } in a corner
moves-largest =
    moves the { $tile }, and leaves { $count } { $count ->
        [one] cell
       *[other] cells
    } empty
leaves-largest =
    does not move the { $tile }, and leaves { $count } { $count ->
        [one] cell
       *[other] cells
    } empty
risks-game = risks the game: { $risk } to lose within { $moves } moves, against { $less } after { $best }
cuts-risk = cuts the risk of losing within { $moves } moves to { $risk }
makes-outside-corner = makes the { $tile } outside the corner
misses-corner = misses the chance to put the { $tile } in a corner
pulls-from-corner = pulls the { $tile } out of its corner
may-be-forced-out = lets { $share } of new tiles force the { $tile } out of its corner
keeps-next-move = is likelier to leave a next move that keeps the { $tile } in its corner
parts = parts { $both }
leaves-apart = leaves { $both } apart
keeps-together = keeps { $both } together
brings-together = brings { $both } together
leaves-further = leaves { $both } further apart
leaves-nearer = leaves { $both } nearer each other
leaves-unmerged = leaves { $both } unmerged
misses-pair = misses the pair of { $tile }s that { $best } lines up
misses-new-pair = misses the pair of { $tile }s that { $best } makes and lines up
lines-up-pair = lines up a pair of { $tile }s for the next move
lines-up-new-pair = makes and lines up a pair of { $tile }s for the next move
shifts = shifts the { $tile }, which { $best } leaves in place
leaves-in-place = leaves the { $tile } in place
buries = buries the { $tile } among much larger tiles
saves-from-burial = keeps the { $tile } from being buried
leaves-gap = leaves a gap beside the { $tile }, where a new tile would be in the way
leaves-fewer-gaps = leaves fewer gaps beside the { $tile }
leaves-small-beside = leaves the { $small } beside the { $large }, which it cannot join
leaves-none-beside = leaves no { $small } beside the { $large }
raises-risk = raises the risk of losing within { $moves } moves to { $risk }, against { $less } after { $best }
breaks-formation = breaks the formation
breaks-what-best-holds = breaks the formation; { $best } holds it

## A reviewed move

fall =
    { CAPITAL($way) } drops { $measure } to { $low }; { $best } keeps { $of ->
        [points] them
       *[chance] it
    } at { $high }.
cost-little = { CAPITAL($way) } cost only a little, but such moves add up.
was-best = { CAPITAL($way) } was best: it keeps { $kept }.
was-good = { CAPITAL($way) } was good: it keeps { $kept }.
was-worse = { CAPITAL($way) } keeps { $kept }, against { $best } after the best move.
was-only-move = { CAPITAL($way) } was the only move.
was-unjudged = { CAPITAL($way) }. The coach has not been checked on such a move.
unlucky-tile = { $tile } took { $measure } from { $before } to { $after }. Only { $share } of new tiles were as bad.
costliest-tile = { $tile } cost more than any other.
no-more-room = From here on, the board never had room to breathe.
no-fault = No move was found at fault.

## A reviewed game

turning-point = The turning point
turning-point-slip = The turning point, where the last trouble began
weightiest-move = The move that mattered most
collapse = The game's last { $moves } moves had { $bad } bad ones.
habit-title =
    { $habit ->
        [corner] Leaving the corner
        [home-row] Loosening the large tiles
        [chain] Parting tiles that belong together
        [burying] Trapping small tiles
       *[crowding] Letting the board fill up
    }
habit-advice =
    { $habit ->
        [corner] Keep your largest tile in a corner, and play only moves that leave it there.
        [home-row] Keep the row of your largest tile full, and do not slide your large tiles about.
        [chain] Put each tile beside its twin or its double, and keep them together.
        [burying] Keep small tiles away from large ones, where they cannot merge.
       *[crowding] When few cells are empty, slow down: take a merge, or line one up.
    }
habit-heading = { $title } ({ $moves })
endgame-made = { $tile }, made
endgame-missed = { $tile }, not made
endgame-moves = moves { NUMBER($first) } to { NUMBER($last) }, { $verdict }
endgame-accuracy = accuracy { $accuracy }
endgame-unjudged = mostly not judged
about-accuracy = Accuracy is 100% for the coach's own moves, and 0% for moves that lose as much as random ones.
all-exact = Judged by an exact table.
some-exact = An exact table judged { $moves }.
some-unjudged = The coach could not judge { $moves }. There it gives only the facts: the risk, and what a move breaks.
luck-no-fault = On the way to { $goal }, no move was found at fault.
luck-moves-lost = On the way to { $goal }, the moves lost more than the new tiles did.
luck-tiles-lost = On the way to { $goal }, the new tiles lost more than the moves did.
graph-room = The share of empty cells
graph-points = The exact points to come, from 0 to { NUMBER($top) }
graph-chance = The chance of { $tiles }, from 0 to { $top }
graph-chances = The chance of each next tile in doubt, from 0 to { $top }
moves =
    { NUMBER($count) } { $count ->
        [one] move
       *[other] moves
    }
costly-moves =
    { NUMBER($count) } { $count ->
        [one] costly move
       *[other] costly moves
    }
blunders =
    { NUMBER($count) } { $count ->
        [one] blunder
       *[other] blunders
    }
mistakes =
    { NUMBER($count) } { $count ->
        [one] mistake
       *[other] mistakes
    }
inaccuracies =
    { NUMBER($count) } { $count ->
        [one] inaccuracy
       *[other] inaccuracies
    }
risky-moves =
    { NUMBER($count) } { $count ->
        [one] risky move
       *[other] risky moves
    }
slips =
    { NUMBER($count) } { $count ->
        [one] slip
       *[other] slips
    }
unlucky-tiles =
    { NUMBER($count) } { $count ->
        [one] unlucky tile
       *[other] unlucky tiles
    }
