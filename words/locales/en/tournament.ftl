## Making one

create-tournament = Create the tournament
tournament-name-help = Players find it by this name in the lobby.
new-tournament-leaves-room = You leave this room when you create it.

## How things stand

stage-won = won by { $champion }
stage-sign-up = open for sign-up
stage-running = in progress
stage-paused = paused
stage-no-champion = ended with no champion
stage-cancelled = cancelled
final-first-to = final first to { $rounds }
terms-and-organiser = { $count ->
    [one] { $terms }. Organiser: { $organiser }
   *[other] { $terms }. Organisers: { $organiser }
}
organiser-advice = Invite the players, and sign up if you play too. Start when everyone is in.
organiser-is-in = You have signed up. Invite the others, and start when everyone is in.
paused-by-organiser = Paused by the organiser
title-played-off = First place is tied, so { $count } players meet in a play-off
round-of = Round { $number } of { $rounds }
has-bye = { $name } has a bye
tab-now = Now
entrants = Players
tab-bracket = Bracket
tab-winners = Winners
tab-losers = Losers
tab-rounds = Rounds
standings = Standings
champion = Champion
runners-up = Runners-up
runner-up = Runner-up
called = Called to play
listing-next = Coming up
called-player = { $is_ready ->
    [true] { $name } (ready)
   *[false] { $name }
}
neither-came = { $one } v { $two }: neither came
just-ended = Just ended
watch-duel = Watch { $one } v { $two }, { $score }

## For a player

sign-up = Sign up
sign-up-for = { $is_check_in ->
    [true] Check in for { $name }
   *[false] Sign up for { $name }
}
sign-up-advice = { $has_button ->
    [true] The tournament "{ $name }" is open for sign-up
   *[false] The tournament "{ $name }" is open. To sign up, press Esc
}
ask-to-join = Ask to join
waiting-for-organiser = Waiting for the organiser to let you in
signed-up = You have signed up as { $name }. You will be called when it starts
you-are-champion = You are the champion!
you-came = You came { $place }
you-withdrew = You have withdrawn
you-are-out = You are out. Well played
you-are-not-in = You have not signed up
called-to-play = You are called to play { $opponent }
called-with-time = You are called to play { $opponent }: { $time } left
waiting-for-others = Waiting for the other matches to end
outcome-of = { $is_winner ->
    [true] the winner of { $one } v { $two }
   *[false] the loser of { $one } v { $two }
}
next-opponent-is = Your next opponent ({ $round }): { $opponent }
your-last-match = Your last match: { $result }
turned-away = the organiser has not let you into { $tournament }
back-to-tournament = Back to the tournament
withdraw = Withdraw
withdraw-own-question = Withdraw from { $tournament }?
withdraw-yes = Yes, withdraw
withdraw-title-cost = You would give up the title.
withdraw-own-cost = You would lose each match that you have left.
withdraw-own-cost-by-points = You would lose each match that you have left, and be placed after those who stay.
watch-replay = Watch the replay

## For the organiser

start-tournament = Start the tournament
resume-tournament = Resume the tournament
pause-tournament = Pause the tournament
cancel-tournament = Cancel the tournament
delete-tournament = Delete the tournament
take-over-tournament = Become the organiser
add-player = Add a player
add-player-help = The place is kept for whoever has this name.
time-to-get-ready = Change the time to get ready
time-to-get-ready-help = Whoever is called and is not ready by then loses by walkover.
seconds = Seconds
hand-over-tournament = Make someone else the organiser
new-organiser = New organiser
new-organiser-help = A player in it, or someone who is connected.
make-organiser = Make them the organiser
give-place = Give this place to someone else
give-place-help = Who gets this place, with its results?
give = Give it to them
decide-match = Decide match { $number }
accept-player = Accept { $name }
reject-player = Reject { $name }
readmit = Let them back in
move-up = Move up
move-to-top = Move to the top
move-down = Move down
withdraw-them = Withdraw them
withdraw-named = Withdraw { $name }
withdraw-both = Withdraw both
withdraw-question = Withdraw { $names }?
withdraw-cost = They would lose each match that they have left.
withdraw-cost-by-points = They would lose each match that they have left, and be placed after those who stay.
extend-call = Give them more time
correct-result = Correct the result
award-match = Make { $winner } the winner
replay-match = Have it played again
both-lose = Both lose by walkover
correction-help = You will see what it changes before you confirm.
preview-change = See what it changes
rounds-won-by = Rounds won by { $name }
score-is-level = one of them has to win more rounds
preview-title = What this changes
confirm-change = Confirm the change
to-decide = you have something to decide. { $questions }
both-absent-help = Both lose by walkover, unless you decide otherwise.
neither-came-to = Neither { $one } nor { $two } came to match { $number }.
asks-to-join = Asking to join: { $name }.

## Matches

match-numbered = Match { $number }: { $what }
winner-of = winner of #{ $number }
loser-of = loser of #{ $number }
bye = bye
both-withdrew = { $winner } and { $loser } both withdrew
both-lost = { $one } and { $two } both lost by walkover
beat-withdrawn = { $winner } beat { $loser }, who withdrew
beat-by-walkover = { $winner } beat { $loser } by walkover
beat-awarded = { $winner } beat { $loser } { $won }-{ $lost }, by the organiser's decision
beat-unfinished = { $winner } beat { $loser }, who resigned or timed out at { $won }-{ $lost }
does-not-count = { $line } (it does not count)

## On a match's card, where a terminal has two columns for a score and four for a note

score-lost-unplayed = L
score-won-unplayed = W
card-live = live
card-void = void
card-absent = late

## Rounds

round-final = Final
round-grand-final = Grand final
round-reset = Bracket reset
round-third-place = Third place
round-play-off = Play-off
round-play-off-numbered = Play-off { $number }
round-losers-final = Losers' final
round-losers = Losers' round { $number }
round-winners-final = Winners' final
round-winners = Winners' round { $number }
round-semi-finals = Semi-finals
round-quarter-finals = Quarter-finals
round-numbered = Round { $number }

## Standings. A terminal has six columns for a heading

column-won = Won
column-lost = Lost
column-byes = Byes
column-head-to-head = H2H
column-opponents = Opp
column-play-off = PO
column-rating = Rating
note-withdrawn-absent = withdrawn, never came
note-withdrawn-dropout = withdrawn, dropped out
note-absent = never came
note-dropout = dropped out
note-withdrawn = withdrawn
nobody-signed-up = Nobody has signed up yet.
seeded-by-rating = Seeded by rating, with unrated players last.
seeded-in-order = Seeded in this order.
seeded-by-rating-with-byes = Seeded by rating, with unrated players last. Top seeds get any byes.
seeded-in-order-with-byes = Seeded in this order. Top seeds get any byes.
seeded-at-random = The seeds are drawn at the start.
order-elimination = Those who go out in the same round share a place.
order-round-robin = By wins, then wins against tied players (H2H), then rounds won minus lost (+/-).
order-swiss = By wins and byes, then the opponents' wins and byes (Opp), then rounds won minus lost (+/-).
order-play-off = A tie for first place is played off.
order-by-seed = Last comes the seed.
order-walkover = A walkover counts as losing every round.
order-missed-round = In Opp, a round that an opponent missed is half a win.
order-play-off-column = PO is wins in the play-off.
order-withdrawn = Those who have withdrawn come after those who have not.
order-dropout = Whoever dropped out missed over half of their matches, so none of those counts for anyone.
order-absent = Those who never came are last, with no wins.

## The TV

tonights-wins = Tonight's wins
come-and-play = Come and play!
to-play-open = To play, scan or open
tv-choose = Choose what TVs show
tv-auto = Whatever is on
tv-matches = Live matches
tv-bracket = The bracket
tv-standings = The standings
tv-way-in = How to join
tv-password = { $shows ->
    [true] Hide the password on TVs
   *[false] Show the password on TVs
}

## Pools

tab-pools = Pools
pool-named = Pool { $letter }
round-pools = Pools, round { $number }
pools-first = { $count ->
    [one] one pool first, and its best { $advance } go on
   *[other] { $count } pools first, and the best { $advance } of each go on
}
pools-progress = { $count ->
    [one] The winner of each pool goes on to the bracket
   *[other] The best { $count } of each pool go on to the bracket
}
order-pools = By wins, then wins against tied players, then rounds won minus lost (+/-), then seed.
order-after-pools = The rest go by their place in their pool.
seeded-into-pools = The seeds are spread evenly over the pools.
seeded-by-season = Seeded by the season's standings, and then by rating.

## Rosters, check-in and organisers

same-as-last-time = Same as last time
same-as-last-time-help = With the settings, the season and the organisers of { $name }.
paste-roster = Paste a list of players
load-roster = Load a list of players
roster-help = A name on each line, names with commas, or a spreadsheet's column.
roster-question = { $count ->
    [one] Add 1 player?
   *[other] Add these { $count } players?
}
roster-empty = the list has no names
roster-too-large = the list is too large. Add it in parts
roster-not-text = the list is not UTF-8 text. Save it as "CSV UTF-8", or copy the names and paste them
roster-bad-name = line { $line }, "{ $name }": { $why }
roster-needs-tournament = to add a list of players, first open a tournament that you organise
check-in = Check in
check-in-them = Check them in
check-in-now = Check in now, or the tournament starts without you
check-in-progress = { $count } of { $all } have checked in. The start drops the rest.
check-in-advice = { $has_button ->
    [true] Check in for the tournament "{ $name }"
   *[false] To check in for the tournament "{ $name }", press Esc
}
set-check-in = { $is_on ->
    [true] Turn check-in off
   *[false] Ask players to check in
}
note-not-checked-in = not checked in
organisers = Organisers
add-organiser = Add an organiser
add-organiser-help = They can then run it as you do.
remove-organiser = Remove an organiser
make-co-organiser = Make them an organiser too
roster-twice = that name is in the list twice. Remove one, or change it if they are two people
