## The lesson

lesson-title = Lesson: step { $step } of { $steps }
lesson-move = Move the piece over the marked place, and drop it. A full row clears.
lesson-rotate = Rotate the piece to fit the marks. Its outline shows where it would land.
lesson-hold = This piece does not fit. Use Hold to keep it for later, and play the next one.
lesson-tuck = Move over the gap. Move the piece down until it lands: a soft drop. Slide left under the roof, then drop it.
lesson-attack = Clearing rows sends grey ones, called garbage, to your opponent. One row sends none, but four at once send four.
lesson-cancel = The red bar is garbage coming to you. Clear rows now to cancel it, or it pushes your stack up.
lesson-t-spin = Twist the T into its slot: a T-spin. Rotate right, move left once, soft drop to the floor, rotate right again, and drop it.
lesson-closing = Keep your stack low and free of holes, and send garbage until the other stack reaches the top.
step-done = Good!
lesson-done = Well done!
step-missed = Not there. Try again.
previous-step = Previous step
next-step = Next step

## Drills

drill-title = Drill: step { $step } of { $steps }
drill-done = { $misses ->
    [one] Finished, with 1 miss.
   *[other] Finished, with { $misses } misses.
}
nothing-to-place = This step has no piece to place.
play-freely = Play freely
place-as-marked = { $is_in_hand ->
    [true] Place the { $piece } as marked.
   *[false] Press Hold, then place the { $piece } as marked.
}
hold-is-used = The { $piece } goes here, but you have used Hold. Drop this piece to try again.

## Free practice

practice-as = Practice as { $player }
better-move-marked = The better move is marked.
redo = Redo
hint = Hint
find-perfect-clear = Find a perfect clear
find-another = Find another way
new-board = New board
edit-board = Edit the board
set-queue = Choose the next pieces
set-queue-help = Letters, such as TIOL. [S]TIOL also has an S in the hold.
gravity = { $is_on ->
    [true] Gravity: on
   *[false] Gravity: off
}
garbage = Garbage
garbage-off = Garbage: off
garbage-rate = Garbage: { $rate } a minute
lines-a-minute = Lines a minute
garbage-help = 0 turns it off. A strong player sends 80.
rules-are = Rules: { $rules }
practice-topped-out = Topped out. Undo, or start again.
thinking = Thinking…
no-piece-in-play = There is no piece in play.
perfect-clear-with = Perfect clear with { $order }. { $instruction }
finder-too-high = Perfect clears are found only on a board of four rows or fewer.
finder-garbage = Perfect clears are found only while no garbage is waiting.
finder-gave-up = The search took too long, and found no perfect clear.
finder-no-other = No other first move leads to a perfect clear.
finder-impossible = These pieces make no perfect clear within four rows.

## The editor

editor-help = { $has_pointer ->
    [true] Draw on the board. Full rows clear when you are done.
   *[false] The arrows move the cursor. Full rows clear when you are done.
}
brush-grey = Grey
paint = Paint
fill-row = Fill the row
remove-row = Remove the row
clear-all = Clear all

## Sharing boards

open-fumen = Open a board link
fumen = Link
open-fumen-help = Paste a board link from fumen.zui.jp, or from here. One with several pages is a drill.
share-board = Share the board
share-moves = Share the moves as a drill
share-board-title = This board
share-moves-title = These moves, as a drill
board-link-help = Whoever opens this link can play it on this server's page.
fumen-link = Link for fumen.zui.jp
fumen-link-help = It opens in the fumen editor. "Open a board link" takes it too.
board-too-high = A link can hold only { $rows } rows, and this board has more.
fumen-missing = paste a board link from fumen.zui.jp. It has v115@ in it
fumen-old = that fumen is in an old format. Open it in a fumen editor, and copy it again
fumen-too-long = that fumen is longer than the limit of { $limit } characters
fumen-too-many-pages = that fumen has more than the limit of { $limit } pages
fumen-bad-character = that fumen has { $character } in it, which no fumen can have. Copy it again
fumen-cut-short = that fumen is cut short on page { $page }. Copy it again
fumen-damaged = that fumen is damaged: page { $page } has { $what }
fumen-piece-outside = a piece outside the board
fumen-too-many-cells = too many cells
fumen-no-colour = a cell of no colour
fumen-no-page = { $pages ->
    [one] there is no page { $page }. That fumen has 1 page
   *[other] there is no page { $page }. That fumen has { $pages } pages
}
queue-bad-piece = { $character } is not a piece. Give the letters I, J, L, S, T, Z and O, as in [T]IOL with T held
queue-bad-hold = only one piece can be held, as in [T]IOL
queue-too-long = you can give up to { $limit } pieces

## The course

course = Drills
course-help = Learn openers, T-spins, combos and finesse.
course-title = { $name }: { $step } of { $steps }
course-mirrored = Mirrored. { $text }
course-tki-help = A T-spin double with the first bag. The I lies flat, and an S or a Z makes the roof.
course-dt = DT cannon
course-dt-help = Two bags build one slot for a T-spin double and then a triple.
course-pc = Perfect-clear opener
course-pc-help = Build a block at each wall, and keep the I in the hold.
course-pc-second = Perfect clear, second bag
course-pc-second-help = Fill the gap with four pieces, to empty the board. One of them can be the I.
course-mko-help = Leave a slot, and keep the T in the hold. The second bag adds the roof.
course-double = T-spin doubles
course-double-help = Put a roof over one side of the slot. Then soft drop the T upright, and rotate it in.
course-triple = T-spin triples
course-triple-help = Put a roof two rows above the slot. Then slide the flat T under it, and rotate it in.
course-four-wide = 4-wide
course-four-wide-help = Clear a line with each of five pieces in a row. Leave a shape that the next piece fits.
course-downstack = Downstacking
course-downstack-help = Clear a line with each of four pieces in a row. Keep the next hole open.
course-finesse = Finesse: { $piece }
course-finesse-help = Reach each place with the fewest keys. Holding a key until the wall counts as one.
club-drill-help = One of this server's own drills.
without-marks = Now without the marks.
show-marks = Show the marks
skip-step = Skip
step-too-many-keys = That took too many keys. Try again.
step-no-clear = That clears no line. Try again.
step-no-spin = The T's last move must be a rotation. Try again.
step-dead-end = After that, the next pieces cannot finish it. Try again.
miss-count = { $misses ->
    [one] 1 miss
   *[other] { $misses } misses
}
link-bad-drill = there is no such drill: { $why }

## Puzzles

puzzles = Puzzles
puzzles-help = Your own mistakes come back until you get them right.
puzzles-due = { $count } due
puzzle-title = Puzzle { $step } of { $steps }
puzzle-task = You made a mistake here. Find a good move. You can use Hold.
puzzle-back-to-back = You have back-to-back.
puzzle-combo = { $count ->
    [one] Your last piece cleared a line.
   *[other] Your last { $count } pieces cleared lines.
}
puzzle-missed = There is a better move. This puzzle comes back tomorrow.
puzzles-closing = Those that you missed come back tomorrow, and the others later.
start-puzzles = Start
stat-due = Due
stat-unsolved = Not solved yet
stat-solved = Solved
puzzles-none-due = no puzzle is due
puzzles-next = { $days ->
    [0] The next puzzle comes back in a few hours.
    [one] The next puzzle comes back tomorrow.
   *[other] The next puzzle comes back in { $days } days.
}
puzzles-all-solved = You have solved them all. Review another game to get more.
puzzles-none-yet = Review one of your games, and its costly mistakes become puzzles.
puzzles-how = A puzzle that you get right comes back after 2, 5 and 12 days, and is then solved. One that you miss comes back the next day.
drill-skipped = Finished. With steps skipped, there is no score.
club-drill-unreadable = the host's file has no fumen that can be read. Tell the host
give-up-puzzle = Show the answer
