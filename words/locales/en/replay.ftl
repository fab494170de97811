## The viewer

review = Review
play-replay = Play
replay-paused = paused
solo-by = { $mode } by { $name }
previous-piece = Previous piece
next-piece = Next piece
play-from-here = Play from here
next-player = Next player
all-players = All players
swap-sides = Swap sides
share-moment = Share this moment
share-moment-help = This link opens the replay at { $time }.
save-file = Save the file
key-play = Play or pause
key-jump = Back or forward 5 s
key-speed = Faster or slower
key-frame = Back or forward a frame
key-piece = Back or forward a piece
key-tenth = Jump to 0% to 90%
key-ends = To the start or end
key-mistake = Previous or next mistake
chart-height = Stack height, of { $rows } rows
chart-attack = Lines sent, up to { $lines }

## Files

open-replay = Open a replay
open-replay-help = The path of an .mdr file, or of TETR.IO's .ttrm or .ttr.
path-empty = type a path first
replay-not-saved = the replay is not saved
cannot-play = cannot play { $name }: { $why }
that-replay = that replay
replay-not-on-server = the server does not have it
no-replay-in-match = a replay cannot be opened during a match
replay-foreign = it is not a minoduel replay. The name of one from TETR.IO must end in .ttrm or .ttr
replay-too-large = it is larger than the limit of 64 MiB
replay-newer = it is from a newer minoduel, with { $what }. Upgrade to play it
replay-cut-short = it is cut short. Copy it again
replay-damaged = it is damaged or has been altered: { $why }

## The review

reviewing = Looking at every move… { $percent }%
no-mistakes = No mistakes were found.
review-failed = The review failed: { $why }.
analysis-failed = the bot could not be loaded or run. Check your connection
accuracy = { $mistakes ->
    [one] { $percent }% accuracy, 1 mistake
   *[other] { $percent }% accuracy, { $mistakes } mistakes
}
no-moves = no moves
not-fully-reviewed = not fully reviewed
chart-danger = How near the top
chart-lead = Ahead or behind: { $name }
move-played = Played
move-better = Better
earlier = Earlier
later = Later
review-pieces = Piece { $piece }, hold { $hold }, next { $next }
mistake-cost = { $lines ->
    [one] -1 line
   *[other] -{ $lines } lines
}
advice-cost = { $lines ->
    [one] It costs about 1 line of attack.
   *[other] It costs about { $lines } lines of attack.
}

## Kinds of mistake, each with why it is one

flaw-top-out = Topped out
flaw-top-out-why = This ended the game.
flaw-perfect-clear = Missed perfect clear
flaw-perfect-clear-why = You could have emptied the board.
flaw-t-spin-single = Missed T-spin single
flaw-t-spin-double = Missed T-spin double
flaw-t-spin-triple = Missed T-spin triple
flaw-quad = Missed quad
flaw-attack-why = You could have attacked now.
flaw-misdrop = Misdrop
flaw-misdrop-why = This just missed its place, and left a hole.
flaw-hole = Left a hole
flaw-hole-why = This covers an empty cell.
flaw-blocked-slot = Blocked a T-spin
flaw-blocked-slot-why = This spoils a slot for the T.
flaw-took-garbage = Took garbage
flaw-took-garbage-why = Clearing a line would have kept it out.
flaw-back-to-back = Broke back-to-back
flaw-back-to-back-why = A plain clear ends the bonus for quads and spins.
flaw-combo = Broke the combo
flaw-combo-why = You could have cleared another line.
flaw-buried = Buried the garbage
flaw-buried-why = This covers the hole in the garbage.
flaw-clear = Missed a clear
flaw-clear-why = Clearing lines now was worth more.
flaw-wasted-t = Wasted the T
flaw-wasted-t-why = Keep it for a T-spin.
flaw-wasted-i = Wasted the I
flaw-wasted-i-why = Keep it for a quad.
flaw-burn = Weak clear
flaw-burn-why = This uses up rows for little attack.
flaw-dependency = Needs an I
flaw-dependency-why = This leaves a gap that only an I fills.
flaw-too-high = Stacked too high
flaw-too-high-why = There was a lower place.
flaw-setup = Missed T-spin setup
flaw-setup-why = The better move makes a slot for the T.
flaw-rough = Uneven stack
flaw-rough-why = Fewer pieces fit an uneven stack.
flaw-awkward = Next pieces fit badly
flaw-awkward-why = This leaves no good place for the next pieces.

## What is wrong with a file

replay-mismatch = it does not play out as recorded: { $why }
replay-place = { $what } in round { $round } at tick { $tick }
replay-wrong-inputs = its inputs are impossible
replay-wrong-rounds = its rounds are miscounted
replay-wrong-players = its players are impossible
replay-wrong-state = the checksum differs
replay-wrong-result = the result differs
replay-no-version = it has no version
replay-format = format { $version }
replay-rule = the rule { $name }
replay-mode = the mode { $name }
tetrio-too-large = it is larger than the limit of { $limit } MiB for a TETR.IO replay
tetrio-too-long = it is longer than the limit of six hours
tetrio-foreign = it is not a TETR.IO replay
tetrio-older = it is in an older format of TETR.IO's, which cannot be played here
tetrio-newer = it is in TETR.IO's format { $version }, and only format 1 can be played here
tetrio-empty = it has no rounds
tetrio-players = only TETR.IO matches of two players can be played here, and this has { $count }
tetrio-mode = it is a game of TETR.IO's { $name }, which cannot be played here
tetrio-option = it uses the TETR.IO option { $option }, which cannot be played here
tetrio-mismatch = it does not play out as TETR.IO recorded it. In round { $round }, { $name }'s { $what } come to { $played } instead of { $recorded }
total-pieces = pieces
total-lines = cleared lines
total-attack = lines of attack
total-garbage-cleared = cleared lines of garbage
move-keys = Keys: { $keys }.
move-sequel = Then, as marked: { $moves }.
flaw-t-spin = Missed T-spin
flaw-follow-up = Missed a follow-up
flaw-follow-up-why = The better move lets the next pieces attack.
this-is-me = This is me
this-is-not-me = This is not me
name-claimed = { $puzzles ->
    [0] Games as { $name } now count in your progress.
    [one] Games as { $name } now count in your progress. This one gives 1 puzzle.
   *[other] Games as { $name } now count in your progress. This one gives { $puzzles } puzzles.
}
name-given-up = Games as { $name } no longer count in your progress.
on-tetrio = { $title }, on TETR.IO
outcome-duel = { $name } won { $won }-{ $lost }
outcome-battle = { $name } won
outcome-unfinished = Not finished
tetrio-not-loaded = the part that reads TETR.IO replays could not be loaded or run. Check the connection to the server
replay-too-many-pieces = it has more than { $at_once } pieces at one moment, or { $limit } in all
