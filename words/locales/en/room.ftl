## A room

against-bots = Against bots
against-bot = Against a bot
free-seat = Free seat. Invite a friend, or add a bot.
you-marker = (you)
next-to-play = Next to play
warm-up = Warm up
seat-ready = READY
seat-not-ready = not ready
seat-waiting = waiting
away = away
owner = owner
seconds-left = { $seconds } s left
seats-taken = { $taken } of { $seats } seats
ready-count = { $count } ready
battles-unrated = Battles are unrated
ping-too-high = Your ping of { $ping } ms is above { $limit } ms, so play will stutter.
with-changes = Changed rules: { $changes }
pick-team-advice = Pick a team, or yours may change
room-is-locked = This room has a password, and its matches are private
spectators = Watching: { $names }
more-people = { $more } more
walkover-warning = Whoever is not ready in time loses by walkover
organiser-asked = Time is up. The organiser will decide
invite-command = Invite: { $command }
invite-link = or { $link }
all-in-one-team = Everyone is in one team. Someone must change
ready-starts = Ready. It starts within { $seconds } s
ready-needs-players = Ready. Waiting for more players…
ready-needs-most = Ready. Waiting for the others…
ready-needs-opponent = Ready. Waiting for an opponent…
ready-for = Ready. Waiting for { $name }…
round-is-on = A round is on. You can play the next one
you-are-playing = You are playing
you-are-watching = You are watching
you-are-queued = You are number { $place } in the queue
queue-place = No. { $place } in queue
prompt-ready = { $is_touch ->
    [true] Tap Ready to play
   *[false] Press Enter when you are ready
}
prompt-your-turn = { $is_touch ->
    [true] Your turn! Tap Ready within { $seconds } s
   *[false] Your turn! Press Enter within { $seconds } s
}
prompt-call = { $is_touch ->
    [true] Your turn! Tap Ready within { $seconds } s to play { $name }
   *[false] Your turn! Press Enter within { $seconds } s to play { $name }
}
your-turn = Your turn!
your-turn-help = Someone is waiting to play you. Get ready now, or you lose your seat.
not-now = Not now
match-is-waiting = Your match is waiting!

## What can be done in a room

ready = Ready
not-ready = Not ready
rematch = Rematch
next-round = Next round
play-again = Play again
next-match = Next match
continue-on = Continue
back-to-room = Back to the room
resign = Resign
spectate = Spectate
end-round = End the round now
go-to-match = Go to your match
queue-elsewhere = Join the queue in { $room }
queue-elsewhere-key = Q joins the queue in { $room } instead: { $who }
show-result = Show the result
watch-the-match = Watch the match
rules-and-options = Rules and options
organise = Organise
tournament = Tournament
add-bot = Add a bot
fill-with-bots = Fill with bots
change-bot = Change the bot
add = Add
change = Change
remove = Remove
kick-someone = Kick someone
hand-over-room = Make someone else the owner
pick-team = { $is_in ->
    [true] Stay in { $team }
   *[false] Join { $team }
}
any-team = Any team

## The form for a room

new-room = New room
create-room = Create the room
apply = Apply
room-name = Room name
room-name-help = Friends see this name in the lobby.
room-password-help = With one, only those who have it or the room's link can come in.
only-owner-changes = The room's owner can change these between matches.
change-cancels-battle = New rules or options cancel this battle.
apply-help = Nothing changes until you apply.
room-needs-name = the room needs a name
room-exists = there is a room called { $name } already. Choose another name
more-options = More options
handicaps = Handicaps
handicaps-help = They give unequal players a close game.
all-rules = All the rules

## Invitations

invite-title = Invite someone
invitation-tournament = Whoever opens this link signs up for { $name }.
invitation-room = Whoever opens this link gets a seat in the room { $name }, or a place in its queue.
invitation-lobby = Whoever opens this link can play or watch in a browser.
invitation-has-password = It has the password in it.
invitation-command = From a terminal:

## A match and its result

no-signal = NO CONNECTION
no-signal-help = Waiting for the server…
match-paused = PAUSED
paused-for-all = until all are back
paused-for = waiting for
starts-in-short = in { $seconds }
is-disconnected = { $name } is disconnected
result-wins = { $winner } wins
result-draw = A draw
result-cancelled = Cancelled
rounds-score = Rounds { $one } - { $two }
last-opponent = the last opponent
resigned = { $name } resigned
timed-out = { $name } timed out
reason-draw = three rounds were drawn
reason-cancelled = nobody loses
beat = { $winner } beat { $loser } { $won }-{ $lost }
duel-undecided = { $is_drawn ->
    [true] { $one } and { $two } drew
   *[false] the match of { $one } and { $two } was cancelled
}
battle-won = { $winner } won a battle of { $count }
battle-undecided = { $is_drawn ->
    [true] a battle of { $count } was drawn
   *[false] a battle of { $count } was cancelled
}
round-won-by = { $winner } wins round { $round }
round-drawn = Round { $round } is drawn
round-places = Places in this round. First to { $rounds } wins
ready-of = { $count } of { $total } ready
is-ready = { $name } is ready
wants-rematch = { $name } wants a rematch
you-are-ready = Waiting for your opponent
opponent-left = Your opponent has left
starts-in = Starts in { $seconds } s
your-turn-short = Your turn! { $seconds } s

## The wait for a server or a match

going-to-match = Going to the match…
waiting-in-room = Waiting for players in room { $room }…
waiting-for-match = Waiting for a match…
to-play-command = To play: { $join }
trying-again = { $why }. Trying again…
reconnecting-with-match = The server has stopped. It keeps the match for ten minutes. Reconnecting…
reconnecting-stopped = The server has stopped. Reconnecting…
reconnecting = Connection lost. Reconnecting…

## News

queued-news = the seats are taken. You are number { $place } in the queue
place-lost = you were away for too long, and lost your place
bot-gone = the bot left while you were away. Add another
match-gone = your match ended while you were disconnected. If it had a result, Match history has it
match-abandoned = you left in the middle of a match, and it ended without you. Match history has the result
told-later = the server will be told when the connection is back
finish-match-first = finish your match first
chat-between-matches = you can chat when your match is over
not-sent-offline = that was not sent, as there is no connection. Try again when it is back
not-sent-no-room = that was not sent, as you are not in the room
not-sent = that was not sent: { $why }
maybe-not-sent = the connection was lost, so your last message may not have been sent
maybe-not-done = the connection was lost, so that may not have been done

## A bot or a spectator with no screen

status-reconnecting = reconnecting: { $reason }
status-reconnected = reconnected
status-in-room = in room { $room } as { $name }
status-no-players = waiting for players
status-seats-free = waiting for the seats to fill
status-no-opponent = waiting for an opponent
