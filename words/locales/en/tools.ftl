## minoduel engine

input-line = line { $number } of the input
cells-not-piece = the cells are not those of { $piece } facing { $facing }
cells-not-free = the cells are filled, or outside the field
step-clears-too-many = step { $step } clears more than 4 lines
perft-result = { $count } ways in { $seconds } s, { $rate } million a second

## The arena

arena-progress = { $played }/{ $rounds } rounds, { $time } to go
arena-score = { $won } to { $lost }
arena-round = in a round with seed { $seed }
arena-level = level { $level }
arena-result = { $first } against { $second }: { $rate }% of { $rounds } rounds (95% interval { $low }% to { $high }%), { $draws } drawn
arena-bot = { $name }: { $wins } won; { $attack } lines and { $ms } ms of thinking a piece

## Bots that speak the Tetris Bot Protocol

tbp-not-started = the bot `{ $command }` did not start
tbp-failed = the bot `{ $command }` failed
bot-thread-stopped = the bot's thread has stopped
tbp-flush = Does it flush each line?
tbp-last-line = Its last line was { $line }
tbp-late = it sent no `{ $kind }` within { $seconds } s. { $hint }
tbp-not-sent = it sent no `{ $kind }`: { $why }
tbp-no-message = it wrote { $line }, which is not a TBP message
tbp-refused = it refused the rules: { $reason }
tbp-ended = it has ended ({ $status })
tbp-closed = it has closed its standard output
tbp-line-too-long = it wrote a line of more than { $limit } bytes
tbp-too-slow = it took too long
tbp-not-json = notes belong on standard error
tbp-one-line = a message is one JSON object on one line
tbp-location = { $piece } facing { $orientation } at x { $x }, y { $y }
tbp-illegal = it suggested an illegal move, { $location }: { $why }
tbp-wrong-piece = the pieces that can be played are { $pieces }
tbp-outside = it lies outside the field
tbp-filled = its cell { $cell } is filled
tbp-floating = its cells { $cells } are in mid-air
tbp-unreachable = no moves under these rules reach its cells { $cells }
