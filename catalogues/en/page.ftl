### Parts of sentences

sentence = { $text }.
labelled = { $label }: { $text }
between-sentences = { " " }
between-items = { ", " }
under = under { $percent }%
way-up = up
way-right = right
way-down = down
way-left = left
place = row { $row }, column { $column }
tile-at = { $tile } at { $place }
empty-cell = empty
board-of-size =
    { $rows ->
        [8] an
       *[other] a
    } { $size } board
count-game =
    { NUMBER($count) } { $count ->
        [one] game
       *[other] games
    }
count-minute =
    { NUMBER($count) } { $count ->
        [one] minute
       *[other] minutes
    }
count-more-warning =
    { NUMBER($count) } { $count ->
        [one] more warning
       *[other] more warnings
    }
count-move =
    { NUMBER($count) } { $count ->
        [one] move
       *[other] moves
    }
count-picture =
    { NUMBER($count) } { $count ->
        [one] picture
       *[other] pictures
    }
count-point =
    { NUMBER($count) } { $count ->
        [one] point
       *[other] points
    }
count-second =
    { NUMBER($count) } { $count ->
        [one] second
       *[other] seconds
    }
count-thread =
    { NUMBER($count) } { $count ->
        [one] thread
       *[other] threads
    }

## The engine

window-engine-slow = The game's engine is slow to answer. Your game is kept.
static-engine-missing = The game's engine could not be loaded. It needs a connection the first time, and a browser with WebAssembly SIMD.
static-engine-failed = the engine failed ({ $fault })
server-away = The twenty48 server is not answering. Your game is kept: start the server again and play goes on.
standing-in = { $size } is not solved yet, so another AI is standing in
part-not-loaded = this part of the page could not be loaded: reload, with a connection

## The AI

watch-it = Watch it
guest-ready = Your AI is ready: { $name }
guest-paused = Paused: { $fault }
the-chance-of = the chance of { $goal }
the-points-to-come = the points to come
the-risk-of-losing = the risk of losing within { $moves } moves
the-coach-agrees = The coach agrees.
coach-prefers = { $verdict }: the coach prefers { $direction }.
verdict-coach-would-play = { $verdict }: the coach would play { $direction }.
coach-would-play = The coach would play { $direction }.
coach-figures = Its figures are { $figures }.
full-speed = As fast as it can
stop = Stop
the-ai-is-playing = The AI is playing.
thinking = Thinking…
pause = Pause
start-the-ai = Start the AI
no-move = no move
values-prompt = Start it, or step, to see how it rates each move.
last-move = Last move
next-move = Next move
mean-points = mean points
exact-chance-of = exact chance of { $goal }
exact-points-to-come = exact points to come
over-games = { $measure } over { $games }
at-depth = { $measure } at depth { $depth }
cut-short = cut short by the time limit
a-whole-number = a whole number
setting-range = Give { $kind } from { NUMBER($min) } to { NUMBER($max) }. Until then it stays { $value }.
solve-offer = For perfect play, solve { $size }: { $cost }.
solve = Solve
stop-solving = Stop solving
solve-this-board = Solve this board
solving-size = Solving { $size }
cancel = Cancel
size-solved = { $size } is solved: hints, reviews and the AI's moves are now exact.
solver-stopped = The solver has stopped. The AI panel can start it again.
table-cost = about { $time } and { NUMBER($megabytes) } MB
speed-is = { $moves } a second
moves-at-rate = { $made }, { NUMBER($rate) } a second
a-number = a number
chosen = chosen
rating = rating

## Hints and warnings

no-tile = Empty
automatic = Automatic
get-a-hint = Get a hint
hint-prompt = Press T or Hint to see the best move.
no-move-is-left = No move is left.
why = Why?
risk-assumption = The risk assumes that you then play only to survive.
risk-within = { $risk } risk of losing within { $moves }
no-risk-within = No risk of losing within { $moves }
exact-points = { $points } points to come (exact)
exact-chance = { $chance } chance of { $goal } (exact)
chance = { $chance } chance of { $goal }
earlier-warnings = ({ $warnings } before it.)
take-it-back = Take it back

## Panels

first-tile = Your first { $tile }!
new-best-score = New best score!
games = Games
won = Won
review = Review
export = Export
learn = Learn
lessons-offer = Six short lessons show how to get further.
see-the-result = See the result
daily-notice = This is the daily game of { $day }.
daily-with-streak = Daily. Streak: { $streak }
follow-on = Follow on
followed-notice = This game follows one in another app.
not-imported = { $file } was not imported: { $cause }.
deleted = Deleted

## Games

ai-paused-at = The AI has paused at { $tile }.
ai-made = The AI has made { $goal }.
the-ai-has-paused = The AI has paused.
day-spelling = a day is written as { $today }
day-not-begun = { $day } has not begun yet
moves-missing = some of its moves are missing
moves-mismatch = its moves do not lead to its board
link-no-game = this link is not a game: { $cause }
unknown-format = it is not in a format that this release knows
part-missing = part of it is missing
game-full = This game has reached { NUMBER($limit) } moves, the most that a record holds.
deals-own-tiles = this game deals its own tiles

## Pictures on the tiles

and-more = { $names } and { $count } more
restore = Restore
the-picture-was-removed = The picture was removed.
all-pictures-were-removed = All pictures were removed.
pictures-added = { $pictures } added.
no-picture-added = No picture was added: use PNG, JPEG, WebP, GIF, BMP or SVG.
pictures-unreadable = Unreadable, or over 64 MB: { $unreadable }.
pictures-skipped = Skipped, as no picture: { $skipped }.
pictures-left-over = No tile was left for { $count } more.

## Dropped files

use-on-the-tiles = Use on the tiles
pictures-go-into-settings = Pictures for the tiles go into Settings.

## Labels: first screen

keep-going = Keep going
play-again = Play again
take-back = Take back
score = Score
solve-my-board = Solve my board
actions = Actions
coach = Coach
ai-panel = AI
title = 2048: play, or solve your board from a screenshot · twenty48
new-game = New Game
share = Share
how-to-play-keys = *How to play:* arrow keys slide the tiles. Equal ones merge.
how-to-play-touch = *How to play:* swipe to slide the tiles. Equal ones merge.
undo = Undo
hint = Hint
daily = Daily
your-level = Your level
one-step = Step
your-ai = Your AI
speed = Speed
player = Player
pause-at-tile = Pause at tile
never = Never
rate-my-moves-before-i-make = Rate my moves before I make them
description = Play 2048, or solve your board: show a screenshot of any 2048 app, and a very strong AI finds the best move.

## The board, notices, and what a screen reader hears

you-win = You win!
game-over = Game over!
nothing-moves = Nothing can move { $direction }.
board = Board
new-tiles-are = new tiles { $spawn }
say-made = Made { $tile }.
say-new = New { $tile }.
say-new-game = New game: { $tiles }.
say-resumed = Game resumed at move { $moves }.
move-taken-back = Move taken back.
say-score = Score { $score }.
say-game-over = Game over.
close = Close
hide-panel = Hide: { $panel }
module-missing = Part of the page could not be loaded.
aim-goal = Merge your way to the *{ $goal } tile!*
aim-made = You made the *{ $tile } tile!*
aim-next = You won! Now for the *{ $tile } tile!*
best-helped-score = Best helped
best-score = Best
won-and-over = Game over: no move is left.
made-tile = You made { $tile }.
link-this-computer = This link opens only on this computer.
link-this-network = This link opens only on this network.
# $what is link or result.
copied = The { $what } is copied.
# $what is link or result.
selected = The { $what } is selected, ready for you to copy.
link-elsewhere = Elsewhere, paste it into My games in any twenty48.
reload = Reload
# $what is settings or pictures.
not-stored = The browser would not store your { $what }, so they last only until this page closes.
storage-interrupted = The browser has cut the page off from your saved games. This game is safe, and a reload mends it.
# $trouble is full or blocked.
storage-failed = The game cannot be saved: this browser's storage is { $trouble }. You can play on, and export it from My games.
game-forked = Another tab has changed this game. Both versions are in My games.
settings-set-aside = Some of your settings could not be read. They have been kept aside.
game-damaged = A saved game is damaged ({ $damage }). It is kept aside in My games.
fetching-network = Fetching the AI's network, which happens only once…
table-damaged = The stored table for { $size } was damaged, and is removed.
table-unkept = The browser has no room for the table for { $size }, so it lasts only until this page closes.
new-release = A new version is ready.
game-put-away = Your other game is in My games.
go-back = Go back
line-kept = The { $moves } that you took back are kept as a game in My games.
bring-it-back = Bring it back
deleted-elsewhere = The game that was here has been deleted in another tab.
costs-streak = this game counts as helped, and not for your streak
costs-unaided = this game counts as helped
warn-me = Warn me after a bad move
rate-my-moves = Rate my moves
setting-would-help = “{ $name }” is off here. With it, { $cost }.
help-would-count = With help, { $cost }.
help-me = Help me
home-screen-apart = This app keeps its games apart from Safari's. To bring one over, export it there and import it in My games.
dismiss = Dismiss
goal-is = the goal { $goal }
unusual-rules = This game has { $differences }.
usual-rules = Usual rules
random-games = Random games
fixed-seed = Every new game has the seed { $seed }.
no-such-screen = this address leads to no screen
game-not-exported = The game was not exported: { $cause }.
exported = Exported { $moves }.
export-all = Export all { NUMBER($count) }
exported-part = Exported { $moves }, without the { NUMBER($count) } that you took back.
what-you-pasted = What you pasted
already-imported = Already in My games: { $facts }.
imported = Imported: { $facts }.
game-limit = a game is at most { $limit } MiB
import-part = Import the { $moves } before it
open-in-editor = Open it in the editor
board-not-game = it is a board, with no moves

## Labels: more

share-a-picture = Share a picture
more = More
watch-the-ai = Watch the AI
review-the-game = Review the game
redo = Redo

## Labels: settings

settings = Settings
rows = Rows
columns = Columns
theme = Theme
analysis-board = Analysis board
picture-fit = Fit
seed = Seed

## Labels: practice

practice = Practice

## Labels: editor

edit-the-board = Edit the board

## Storage

storage-does-not-answer = storage does not answer
storage-refused = the browser refused to store it

## Labels: follower

follow-along = Follow along

## Labels: theme-editor

edit-theme = Edit theme

## Labels: games

my-games = My games
copy = Copy
backup = Backup
