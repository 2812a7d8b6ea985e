### The screens that are fetched on first use: all but the first screen, the menu, the coach and the AI.

## Parts of sentences

between-groups = { "; " }
count-cell =
    { NUMBER($count) } { $count ->
        [one] cell
       *[other] cells
    }
count-damaged-game =
    { NUMBER($count) } { $count ->
        [one] damaged game
       *[other] damaged games
    }
count-day =
    { NUMBER($count) } { $count ->
        [one] day
       *[other] days
    }
count-finished-game =
    { NUMBER($count) } { $count ->
        [one] finished game
       *[other] finished games
    }
count-mistake =
    { NUMBER($count) } { $count ->
        [one] mistake
       *[other] mistakes
    }
count-removed-mistake =
    { NUMBER($count) } { $count ->
        [one] removed mistake
       *[other] removed mistakes
    }
count-theme =
    { NUMBER($count) } { $count ->
        [one] theme
       *[other] themes
    }

## Backup

backup-also-holds = It also holds { $games }.
backed-up = Backed up { $things }, your practice and your settings.
not-backed-up = Nothing was backed up: { $cause }.
not-restored = { $file } was not restored: { $cause }.
partly-restored = Only part of { $file } was restored: { $cause }. It is safe to try again.
restoring = Restoring…
settings-not-stored = the browser would not store its settings and themes
restored = Restored { $games }, { $themes } and { $pictures }.
your-practice-is-merged-too = Your practice is merged too.
already-here = Already here: { $games }.
kept-as-found = Kept as found: { $games }.
left-out = Left out: { $games }.
backup-limit = a backup is at most { $limit } MiB
backup-too-large = { $limit }: export and delete the longest games
no-backup = it is not a backup of twenty48
it-is-empty = it is empty
backup-cut = it is cut short or damaged
backup-newer = it needs a newer twenty48
its-settings-are-damaged = its settings are damaged
settings-limit = settings are at most { $limit } KiB
theme-name-limit = a theme's name has at most { $limit } characters
theme-limit = a theme is at most { $limit } KiB
picture-name-limit = a picture's name has at most { $limit } characters
picture-limit = a picture is at most { $limit } MiB
backup-picture-damaged = its picture { $name } is damaged
backup-list-damaged =
    its { $list ->
        [practice] practice records
        [bests] best scores
        [themes] themes
        [pictures] pictures
       *[games] games
    } are damaged

## Sharing

picture-saved = The picture is saved as { $file }.
try-again = Try again
not-shared = The picture was not shared: { $cause }.

## Practice

so-far = So far: { $result }.
typically = Typically { $latest } in the last { $count } games, against { $before } in the { $count } before.
chart-label = { $title } of each game from { $first } to { $last }
daily-game = Daily game
score-is = Score: { NUMBER($score) }
flaw-late = It was begun after its day, so it does not join your streak.
flaw-helped = The AI helped, so it does not join your streak.
daily-result = { $points }, largest tile { $tile }, { $moves }
daily-about = The same tiles for everyone today
done-with-streak = Done. Streak: { $streak }
done = Done
streak-is = Streak: { $streak }
go-on = Go on
play = Play
yesterdays-game = Yesterday's game
daily-deleted = You won it, and its game has been deleted
daily-not-begun = You have not begun it
streak-sentence = Streak: { $days }.
streak-rule = A day joins your streak if you begin its game by your own midnight, and then make 2048 or play to the end without the AI.
rival-playing = The AI is playing the same tiles…
your-result-to-share = Your result, to share
daily-heading = twenty48 daily { $day }
streak-in-days = Streak: { $days }
rival-result = The AI, looking { $depth } moves ahead: { $result }.
rival-line = The AI: { $points }, largest tile { $tile }
rival-failed = The AI has not played these tiles: { $cause }.
copy-the-result = Copy the result
it-has-no-network = it has no network
rival-offline = go online once, so that it can be downloaded
direction-pad = Moves
practice-board = Practice board
would-shift = { CAPITAL($direction) } would shift a large tile.
start-again = Start again
show-chances = Show chances
hide-chances = Hide chances
made-goal = You made { $goal }!
make-another = Make another { $goal }.
make-goal = Make { $goal }.
chance-is = The chance is { $chance }.
fit-and-run = Fit: { $fit }. Best moves in a row: { $run }
lost-no-move = Lost: no move is left.
lost-all-shift = Lost: every move would shift a large tile.
lost-goal = Lost: { $goal } can no longer be made.
best-was = Best was to go { $direction }.
the-only-move = The only move.
best-move-made = Best.
good-move-made = Good.
new-tile-cell = Cell for the new tile
new-tile = New tile
choose-new-tile = Choose the new tile, and then its cell.
random-tiles = Random
kindest = Kindest
cruellest = Cruellest
i-choose-them = I choose them
endgame-board = { $rows }×{ $columns } board
endgame-diagram = { $rows }×{ $columns }, with { $count } large tiles
endgames = Endgames
endgames-about = Tight spots, judged against perfect play
endgame-task = Large tiles fill the marked cells, and must not shift. Make { $goal } in the others.
endgame-cost = The first time, its table takes { $cost } to make.
best-fit = Your best unaided fit: { $fit }.
tile-to-make = Tile to make
fit-explained = The table knows each move's chance with perfect play. Your fit starts at 100%, and each move multiplies it by the share of the best move's chance that it kept.
no-such-endgame = there is no such endgame
solving = Solving
solving-this-endgame = Solving this endgame…
correct = Correct!
good-too = Good too.
not-this-one = Not this one.
the-exact-chance-of = the exact chance of { $goal }
the-exact-points = the exact points to come
move-drops = { CAPITAL($direction) } drops { $measure } from { $from } to { $to }.
move-keeps = { CAPITAL($direction) } keeps { $measure } at { $value }
so-does = { $kept }, and so does { $direction }.
against-other = { $kept }, against { $value } after { $direction }.
learn-about = Six short lessons to play
lessons-done = { $count } done
start-here = Start here
no-such-lesson = there is no such lesson
step-of = Step { $step } of { $count }
next = Next
lesson-done = Lesson done
remember = Remember: { $idea }.
next-lesson = Next lesson
finish = Finish
remove-this-one = Remove this one
no-mistakes-yet = Nothing here yet. Each game of yours that you review adds its turning point.
due-now = Due now: { $count } of your { $mistakes }.
nothing-due = Nothing is due. The next of your { $mistakes } comes back { $when }.
the-mistake-was-removed = The mistake was removed.
my-mistakes = My mistakes
mistakes-about = Drill the turning points of your games
mistakes-due = { $count } due
start = Start
practise-anyway = Practise anyway
mistakes-explained = A miss comes back in ten minutes, and a success after one day, then three, then longer. The board is mirrored anew each time, so that you learn the idea.
restore-mistakes = Restore { $mistakes }
mistake-source = Mistake { $place } of { $count }, from your game of { $date }
mistake-prompt = Your game turned here. Find a better move.
mistake-unplayable = This one cannot be played:
comes-back = It comes back { $when }.
progress = Progress
progress-about = Your scores, accuracy and habits over time
progress-empty = Finish a game, and your progress shows here.
include-helped = Include games with hints, undo or the AI
no-unaided-game = You have finished no game on this board without help.
progress-summary = { $games }, { NUMBER($won) } won. Top score: { NUMBER($topScore) }.
accuracy = Accuracy
chart-explained = Each dot is a game, and the line is the median of the last ten.
no-accuracy = The coach had no judge for this board, so there is no accuracy.
reviews-so-far = Accuracy and habits come from reviews: { $games } so far.
lesson-link = Lesson: { $title }
your-most-costly-habits = Your most costly habits
from-reviews = From the latest reviews: { $games }.
easy = Easy
easy-about = Good habits find the move
medium = Medium
medium-about = One rule of thumb misleads
hard = Hard
hard-about = Several rules of thumb mislead
puzzles = Puzzles
puzzles-about = Find the one best move
puzzles-solved = { $count } solved
solved-of = { $solved } of { $count }
puzzle-method = A { $level } model player played each move out { NUMBER($games) } times. The answer makes the goal in at least { $margin } more games of 100 than any other move.
puzzle-rule = A puzzle is solved if your first move is right. Those that you miss come back after the rest.
no-such-grade = puzzles are easy, medium or hard
puzzle-progress = Puzzle { $number }. Solved: { $solved } of { $count }
puzzle-prompt = Which move gives the best chance of { $goal }?
next-puzzle = Next puzzle
show-the-answer = Show the answer
answer-is = The answer is to go { $direction }.
practice-not-stored = The browser would not store your practice, so it lasts only until this page closes.
review-games = Review { $games }
reviewing-game = Reviewing game { $place } of { $count }…
review-failed = Not every game could be reviewed: { $cause }.
damaged-or-gone = it is damaged or gone
back = Back
result-helped = { $result } (helped)
# $name is lessons or puzzles.
data-not-loaded = the { $name } could not be loaded: reload, with a connection
shifts-large-tile = shifts
label =
    { $label ->
        [blunder] Blunder.
        [mistake] Mistake.
       *[inaccuracy] Inaccuracy.
    }
puzzles-of-grade =
    { $grade ->
        [easy] Easy puzzles
        [medium] Medium puzzles
       *[hard] Hard puzzles
    }

## Review

better-line = Better line
played-in = { $heading }, played in { $seconds } s
legend-judged = ● bad move, ◆ bad luck
legend-risky = ● risky move
pale-stretches = No judge covers the pale stretches.
line-step = { $step } of { $count }: { $direction }. The new tiles are only examples.
the-last-board = The last board
move-number = Move { NUMBER($number) }
no-such-game = this game is not in My games
nothing-to-review = there is no move to review yet
points-in-moves = { $points } in { $moves }
reviewed-so-far = { NUMBER($done) } of { $moves } reviewed

## Solver

correct-the-board = Correct the board
board-text-limit = a board is at most 64 KiB of text
cells-in-doubt = { $cells } in doubt. Tap the right tile for the outlined one.
size-in-doubt = This was read as { $size }. If part of the board is hidden, take another screenshot.
tap-to-correct = If a tile was misread, tap it.
solver-guide = You can also paste or drop one, or tap the tiles in.
typing-stopped = { $fault }. Select a cell to type on
board-unchanged = The board has not changed.
follow-risk = Risk of losing within { $moves }: { $risk }.
follow-chance = Chance of { $goal } if you follow the advice: { $chance }.
follow-chance-another = Chance of another { $goal } if you follow the advice: { $chance }.
follow-step = Move { $number }. This is the board after { $direction }: tap where the new { $tile } appeared.
screenshot-file-limit = the picture's file is over { $limit } MB
screenshot-unreadable = this is no picture that the browser can open: use PNG, JPEG or WebP
screenshot-pixel-limit = the picture is over { $limit } megapixels
no-board = no 2048 board was found in the picture: crop it to the board, or tap the tiles in
several-boards = the picture shows more than one board: crop it to one
board-too-large = the picture shows a board that is larger than 8×8
play-direction = Play { $direction }
advice-game-over = Game over
reading-the-picture = Reading the picture…
not-a-tile = "{ $text }" is not a tile
too-many-cells = the board has only { $count } cells
row-too-short = row { $row } ends after { $cells }, but the board has { $columns } columns

## Labels: editor

editor-cells = Cells: type a tile, then a space
tile-for-the-selected-cell = Tile for the selected cell
rows-of-this-board = Rows of this board
columns-of-this-board = Columns of this board
choose-screenshot = Choose a screenshot
play-on = Play on
ai-plays-on = AI plays on
follow-help = Follow along gives hints for a game that you play in another app.
type-or-paste-a-board = Type or paste a board
turn-board = Turn
clear = Clear
link-to-this-position = Link to this position

## Labels: review

lessons = Lessons
moves-made = Moves made
earlier-bad-move = Earlier bad move
one-move-back = One move back
one-move-on = One move on
later-bad-move = Later bad move
details = Details
no-move-at-fault = No move was found at fault.
what-to-do-differently = What to do differently
accuracy-caption = accuracy
graph-totals = What each has added so far:
graph-moves = moves
graph-new-tiles = new tiles
what-cost-most = What cost most
risky-moves-heading = Risky moves
bad-luck = Bad luck

## Labels: follower

i-played = I played
new-screenshot = New screenshot

## Lessons. web/js/practice/lessons.json has their boards.

lesson-corner-title = The corner
lesson-corner-about = Keep your largest tile in a corner
lesson-corner-1-prompt = A large tile merges seldom, so it belongs out of the way. Slide the 1024 into a corner.
lesson-corner-1-praise = In the corner it blocks nothing, and the small tiles have the rest of the board.
lesson-corner-2-prompt = Now keep it there. Which move leaves the 1024 where it is?
lesson-corner-2-praise = Up and left can never move a tile in the top left corner. They are your usual moves.
lesson-corner-3-prompt = The two 32s can merge to the left or to the right. Do not let that pull the 1024 out.
lesson-corner-3-praise = The 1024 stays put. Any merge to the right can be made to the left too, now or next move.
lesson-home-row-title = A full home row
lesson-home-row-about = Keep the row of your largest tile full
lesson-home-row-1-prompt = The row of your largest tile is your home row. It has a gap: fill it.
lesson-home-row-1-praise = A full row with no pair in it cannot slide.
lesson-home-row-2-prompt = Up and left are stuck. But the home row is full, so a third move is safe. Play it.
lesson-home-row-2-praise = The lower rows moved, and the 1024 did not. A full home row gives you three safe moves.
lesson-home-row-3-prompt = Take care: this row is full, but it has a pair, so it will slide. Merge the 128s safely.
lesson-home-row-3-praise = That leaves a gap at the end of the row. Fill it before you go right again.
lesson-chain-title = The chain
lesson-chain-about = Build each tile beside the one that it will join
lesson-chain-1-prompt = Your tiles fall in a chain: 1024, 512, 256, 64. It winds on in the second row. Put the 32 under the 64.
lesson-chain-1-praise = The chain turns the corner like a snake, and each tile lies beside a larger one.
lesson-chain-2-prompt = The 64 needs a twin. Merge the two 32s so that the new 64 lands beside it.
lesson-chain-2-praise = The two 64s now touch, ready to merge.
lesson-chain-3-prompt = Now join the two 64s, in the home row.
lesson-chain-3-praise = The chain is whole: 1024, 512, 256, 128. The next 128 will set it off.
lesson-avoid-title = The move to avoid
lesson-avoid-about = Never move away from your home row if you can help it
lesson-avoid-1-prompt = One of the three moves here pulls the home row off its edge. Play one of the others.
lesson-avoid-1-praise = Down was the bad one: new tiles would get in behind your large ones, where they cannot merge.
lesson-avoid-2-prompt = The two 32s can merge up or down. Choose well.
lesson-avoid-2-praise = No merge is worth going down for: up makes the same one.
lesson-avoid-3-prompt = Up and left are stuck. Look for another move before you reach for down.
lesson-avoid-3-praise = Even a move of one small tile will do. It brings a new tile, and with it new moves.
lesson-trouble-title = Getting out of trouble
lesson-trouble-about = When the board is full, look a move ahead
lesson-trouble-1-prompt = You had to go down, and a new tile has appeared above your home row. Mend it.
lesson-trouble-1-praise = Go straight back, before more tiles get in. Only the 64 is out of place.
lesson-trouble-2-prompt = The board is full. Merge the 4s so that the new 8 lands under its twin.
lesson-trouble-2-praise = Now another merge is ready. On a full board, each merge should line up the next.
lesson-trouble-3-prompt = One more, with no help. Which way keeps the game alive?
lesson-trouble-3-praise = The new 4 lands under a 4, so you still have a move.
lesson-last-merges-title = The last merges
lesson-last-merges-about = Fold the chain from its small end
lesson-last-merges-1-prompt = The chain is ready. Merge the 64s under the 128.
lesson-last-merges-1-praise = Start at the small end.
lesson-last-merges-2-prompt = Join the 128s in the home row.
lesson-last-merges-2-praise = Now the row has a pair.
lesson-last-merges-3-prompt = Merge the 256s, towards the corner.
lesson-last-merges-3-praise = Each merge lines up the next.
lesson-last-merges-4-prompt = And the 512s.
lesson-last-merges-4-praise = One more.
lesson-last-merges-5-prompt = Make 2048!
lesson-last-merges-5-praise = That is the whole method: a corner, a full home row, and a chain.
fault-tears-home-row = Down tears the home row apart, and lets new tiles in behind it.
fault-64-apart = The new 64 lands a column away from its twin.
fault-8-alone = The new 8 has no twin beside it, so no next merge is ready.
fault-4-alone = The new 4 has no twin beside it, and the next tile ends the game.

## The theme editor

my-theme = My { $name }
faint-button-text = button text
too-faint = Too faint, so shown in black or white: { $parts }.
hard-to-read = Hard to read: { $parts }.
draft-kept = Your draft is under Removed themes.
keep-editing = Keep editing
tile-colour = Tile { $tile }
number-colour = Number on tile { $tile }
faint-text = text
faint-score = score
colour-page = Page
colour-text = Text
colour-board = Board
colour-cell = Empty cell
colour-score = Score
colour-scoreLabel = Score label
colour-button = Button
colour-buttonText = Button text
colour-loseVeil = Game-over veil
colour-loseText = Game-over text
colour-winVeil = Win veil
colour-winText = Win text
name = Name
page-colours = Page
tiles-and-their-numbers = Tiles and their numbers
save-theme = Save theme

## The analysis board and the clock

analyse = Analyse
overview = Overview
earlier-stage = Earlier stage
later-stage = Later stage
any-tile = A random tile
practise-from-here = Practise from here
practice-prompt = Make a move. The coach judges it, and the new tile is random.
analysis-keys = ← and → step, with Shift to a bad move; ↑ and ↓ go by stage. WASD plays a move. Then 2 or 4, Tab and Enter place its tile, or Enter a random one.
stage-of = stage { $stage } of { $count }
in-variation = in a variation
the-game-itself = The game as it was played
remove-variation = Remove { $name }
figures-are = { CAPITAL($measure) }
figures-withheld = No chances are shown here, since you are still playing this game alone.
stop-practising = Stop practising
practice-keys = The arrows or WASD play a move. With Shift, ← and → go to a bad move.
variation-not-saved = This variation is not saved: the game has been changed or deleted in another tab.
resume-for-help = Resume this game first, to have help in it.
too-many-variations = a game keeps at most { $variations } variations, with { NUMBER($moves) } moves between them
untimed = Some moves of this game have no time
split = { $tile } at { $time }
split-against-best = { $split } ({ $lead })
best-times = Best unaided time to each tile
where-time-went = Where the time went
time-for-tile = { $time } for this tile
longest-thought = the longest thought, { $time }

## Settings and My games

mark-daily = daily game of { $day }
top-score = Top score
mean-score = Mean score
largest-tile = Largest tile
moves-heading = Moves
mark-on-board = on the board
mark-followed = followed from another app
largest-tile-is = largest tile { $tile }
game-rules = { $size }, new tiles { $spawn }, { $date }
its-best-score = its best score
its-streak-day = its day in your streak
deleting-removes = Deleting this game also removes { $losses }.
resume = Resume
not-mine = Not mine
it-is-mine = It is mine
yes-and-unaided = Yes, and unaided
delete = Delete
delete-for-good = Delete for good?
damaged-game = A damaged game, kept as it was found.
picture-not-added = No picture was added: { $cause }.
tile-for-picture = Tile for { $name }
remove-picture = Remove { $name }
from-tile = From tile { $tile }
latest-kept = The latest { $limit } are kept.
restore-named = Restore { $name }
# $what is themes or pictures.
removed-list = Removed { $what } ({ $count })
# $what is themes or pictures.
erase-list = Erase these { $what }…
erase-for-good = Erase for good
language-not-stored = The language cannot change while the browser stores nothing.
reset-player = Reset { $player }
machine = The AI runs on { $threads }, with { $instructions } instructions.
theme-too-large = a theme is at most 64 KiB
theme-in-use = The theme “{ $name }” is now in use.
before-an-edit = Before an edit
never-saved = Never saved
theme-not-exported = The theme was not exported: { $cause }.
theme-deleted = “{ $name }” was deleted.
mark-won = won
mark-over = over
mark-helped = helped
new-tiles = New tiles
usual-goal = Usual
random-seed = Random
board-size = Board size
new-game-of-size = New game of this size
show-timer = Show a timer
sounds = Sounds
vibration = Vibration
language = Language
language-help = Chinese and Spanish were translated by a language model
look-heading = Look
animation = Animation
tempo-off = Off
tempo-fast = Fast
tempo-normal = Normal
tempo-slow = Slow
tempo-help = Always off if your system asks for reduced motion
import-theme = Import theme
export-theme = Export theme
delete-theme = Delete theme
tile-pictures = Tile pictures
pictures-help = A file such as 2.png or 2048.jpg goes to that tile, and others fill the free tiles in order. A folder replaces all the pictures. You can also drop either here.
add-pictures = Add pictures
choose-a-folder = Choose a folder
show-the-number-on-top = Show the number on top
fill-the-tile = Fill the tile
whole-picture = Whole picture
remove-all-pictures = Remove all pictures
level-help = Whose chances the coach states. Automatic follows the games that you have finished without hints, and rises with your largest tile
advanced = Advanced
spawn-help = Each tile with its odds in percent, as in 2:80,4:15,8:5
goal-tile = Goal tile
goal-help = Usually 2048, or less on a small board
seed-help = With a seed, every new game deals the same tiles
start-with-these-rules = Start with these rules
ai-settings-for-this-board = AI settings for this board
keys = Keys
keys-move = Move
keys-arrows = Arrows, WASD or HJKL
undo-redo = Undo, redo
keys-undo = U or Z, Y
keys-new-game = New game
keys-hint = T or ?
edit-the-board-review = Edit the board, review
ai-plays-or-pauses = AI plays or pauses
ai-makes-one-move = AI makes one move
credits = After the game by Gabriele Cirulli. The typeface is Clear Sans by Intel, under the Apache License 2.0.
paste-a-game = Paste a game
or-paste-a-game-here = Or paste a game here
show-more = Show more
add-a-game = Add a game
import-a-game = Import a game
set-up-a-board = Set up a board
import-help = From twenty48, 2048verse, andstatus/game2048, or the original game's saved state.
back-up-everything = Back up everything
restore-a-backup = Restore a backup
backup-help = One file with your games, practice, themes, pictures and settings. Restoring adds to what is here. A browser keeps each address and port apart, and a backup carries your games from one to another.
statistics = Statistics
statistic = Statistic
unaided-games = Alone
helped-games = Helped
helped-help = Helped games used the AI or undo, began from a set-up board, or were imported and not marked as yours.
game-link = Link that deals a friend this game
