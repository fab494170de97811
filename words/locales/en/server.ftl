## Why the server says no. These start in lower case, since some follow other words

refusal-unknown = the server refused, for a reason that this version does not know. Upgrade minoduel
refusal-server-full = the server is at its limit of { $limit } connections. Try again later
refusal-address-full = your address is at the limit of { $limit } connections. Close one of them
refusal-handshakes = new connections came faster than the limit of { $limit } a second. Try again in a moment
refusal-no-hello = the client did not log in within the limit of { $seconds } s
refusal-silence = the connection was silent for longer than the limit of { $seconds } s
refusal-too-large = a message was larger than the limit of { $limit } KiB
refusal-too-fast = messages came faster than the limit of { $limit } a second
refusal-too-many-bytes = messages came faster than the limit of { $limit } KiB a second
refusal-too-many-requests = requests came faster than the limit of { $limit } a second
refusal-malformed = a message could not be read: { $why }
refusal-damaged = a message was damaged or repeated on its way to the server
refusal-unread = the client did not read the answers to its requests
refusal-replaced = this client has connected again from somewhere else
refusal-stopping = the server is stopping. Ask its host when it will be back
refusal-stopped = the server has stopped. Ask its host when it will be back
refusal-too-many-rooms = the server is at its limit of { $limit } rooms. Join one of them
refusal-too-many-spectators = the room is at its limit of { $limit } spectators. Try another
refusal-queue-full = the queue is at its limit of { $limit } people. You can watch until there is a place
refusal-password = the room needs its password. Ask its owner, and give it with --password
refusal-guesses = wrong passwords came from your address faster than the limit of { $limit } a second. Wait a moment
refusal-barred = the room's owner has kicked you. You can come back in { $seconds } s
refusal-unknown-setting = the server does not know the setting `{ $name }`. Leave it out, or have the host upgrade
refusal-fault = the connection was ended by a fault in the server
refusal-room-closed = the room has closed
refusal-room-failed = the room was closed by a fault in the server. Join again
refusal-terms-changed = the rules or options have changed. Look at them, and get ready again
refusal-not-owner = only the room's owner can do that
refusal-match-on = that can be done only between matches, or between a battle's rounds
refusal-empty-seat = nobody has that seat
refusal-no-such-person = nobody else here is called { $name }
refusal-no-such-member = they are no longer in the room
refusal-removed = the room's owner has kicked you, and you cannot come back for { $minutes } minutes
refusal-chat-too-fast = chat is limited to one line a second from each person. Wait a moment
refusal-room-chat-too-fast = chat is limited to five lines a second in a room. Wait a moment
refusal-no-such-level = a bot's level is from 1 to { $best }
refusal-too-many-bots = the server is at its limit of { $limit } bots. Try later, or run `minoduel bot`
refusal-store = the server cannot use its records ({ $why }). Tell its host
refusal-unknown-request = the server does not know that request. Have its host upgrade it
refusal-room-full-of-bots = the room is at its limit of { $limit } of the server's bots. Kick one first
refusal-anonymous = you need a name for that
refusal-name-taken = the name { $name } is someone else's here. Choose another
refusal-wrong-code = that code is not right for this server, or has been used. Check it, or get a new one
refusal-no-owner-of-name = nobody owns the name { $name }. Check its spelling
refusal-team-fixed = whoever has played a round stays in their team until the battle is over
refusal-no-such-team = the room has no such team
refusal-no-free-seat = every seat is taken
refusal-people-still-in = a round can be ended early only when nobody but bots is left in it
refusal-server-password = this server has a password. Ask its host, and give it with --server-password
refusal-wrong-server-password = that is not this server's password. Ask its host
refusal-not-host = only the host can do that. `minoduel-server host-link` prints the key, for --host-key
refusal-kicked = the host has kicked you. You can come back in { $seconds } s
refusal-banned = the host has banned you from this server
refusal-kept-out = someone who shares your network or this device is banned here. Ask the host to let you in
you-are-muted = the host has muted you
refusal-not-sanctioned = { $name } is not { $state }
refusal-too-many-sanctions = the server is at its limit of { $limit } kicks, mutes and bans. Lift some
refusal-no-such-room = there is no room called { $name }
refusal-not-in-room = enter the room first
refusal-closed-by-host = the host has closed the room
refusal-no-owner = a tournament's room has no owner
refusal-cannot-own = a bot, or someone who only follows matches, cannot own a room
refusal-seats-kept = the seats here are kept for a tournament's match. You can watch
refusal-match-over = that match of the tournament is over
refusal-no-such-tournament = there is no tournament called { $name }. The lobby lists them, and so does `minoduel tournament list`
refusal-no-tournament = this server has no tournament. `minoduel tournament create` makes one
refusal-tournament-exists = a tournament called { $name } is open. Choose another name
refusal-too-many-tournaments = the server is at the limit of { $limit } open tournaments. Finish or cancel one
refusal-too-many-own-tournaments = your address is at the limit of { $limit } open tournaments. Finish or cancel one
refusal-tournament-full = the tournament is at its limit of { $limit } people
refusal-tournament-over = the tournament is over
refusal-tournament-fault = a fault in the server stopped that. Tell its host
refusal-not-organiser = only the tournament's organiser, { $name }, can do that
refusal-cannot-organise = to become the organiser, { $name } has to be a player in it or connected, and not a bot
refusal-too-few-entrants = a tournament needs two players or more
refusal-not-started = the tournament has not started
refusal-already-started = the tournament has started already
refusal-not-entered = you are not in that tournament
refusal-no-such-entrant = no player in it is called { $name }
refusal-already-in = the tournament has { $name } already
refusal-too-late = every match in which { $name } could come in has begun. Having one played again may make a place
refusal-no-such-match = there is no match { $number }
refusal-no-players = match { $number } does not have two players
refusal-forfeited = match { $number } was decided by a withdrawal. Add that player again to undo it
refusal-not-in-match = { $name } is not in match { $number }
refusal-not-played = match { $number } has not been played yet
refusal-not-called = match { $number } is not waiting for its players
refusal-bad-score = a score has the winner's rounds first, more than the loser's and at most { $limit }
refusal-several-called = several guests are called { $name }. The list of people has each with a number, so give that
refusal-namesake-in = someone called { $name } is in it already. Choose "Enter a code" if that is you, or else "Rename"
refusal-too-many-today = your address has made { $limit } tournaments today that were never played. Try tomorrow, or ask the host to make it
refusal-too-many-unplayed = the server keeps { $limit } tournaments that were never played. Ask the host to delete some, or to make it
refusal-export-gone = the server no longer has that file. Export the tournament again
refusal-too-many-unplayed-matches = tournaments from your address have over { $limit } matches that were never played. Ask the host to delete some, or to make it

## Why someone is a guest, or a match unrated

guest-name-taken = the name { $name } is taken, so you play as a guest, unrated. Under "Your name" you can choose another. If it is yours, enter its code or a recovery code from the host
guest-muted = the host has muted you, so you cannot take a new name
guest-store = you play as a guest, unrated, because the server cannot use its records ({ $why })
guest-name-in-use = a guest or a bot is here as { $name }, so you play as a guest, unrated. Choose another name
unrated = unrated: { $why }
unrated-bot = a bot is playing
unrated-rules = the rules have been changed
unrated-seed = the seed is fixed
unrated-handicap = a handicap is set
unrated-guest = { $name } is a guest
unrated-elsewhere = { $name } is playing another rated match
unrated-early = { $name } stopped playing within { $pieces } pieces
unrated-too-fast = { $name } placed { $pieces } pieces at more than { $max } a second
unrated-host = { $name } won by timeout on the server's own machine

## Notices

notice-overridden = the room exists already, so its own options hold: { $terms }
notice-not-locked = the room exists already, and has no password: anyone can enter
notice-unseated = you were not ready in time, and lost your seat
notice-round-missed = the round has started without you. Get ready for the next
notice-storing = the match is over, and the server is storing the result
notice-not-recorded = not recorded yet ({ $why }). The server keeps trying
notice-recorded = the result that was waiting is now recorded
notice-restored = the server was restarted. The match goes on from its last save
notice-bot-recalled = the server is short of bots, so { $name } has left
notice-cut-short = the round was ended early, so the lowest stack has won it
notice-beyond-window = inputs reach beyond the window, which ends before tick { $tick }
notice-new-owner = the room's owner is now { $name }
notice-stopping = the server is stopping. Matches have { $seconds } s to finish. Unfinished ones resume when it is back
notice-announcement = the host says: { $text }
notice-kept-out = the ban on { $banned } keeps { $name } out. To let them in, unban { $name }
notice-open-to-internet = this server is open to the internet. Someone has reached it from outside, and it has no password. To keep strangers out, restart it with one in MINODUEL_PASSWORD
notice-called = you are called to a match of { $tournament }
notice-entered = you have been entered in the tournament { $tournament }
notice-made-organiser = you can now organise { $tournament }
notice-new-tournament = a new tournament, { $tournament }, is open for sign-up

## What has been done

done-unstored = { $done }, but a restart would undo it: { $why }
done-created = { $name } is open for sign-up, and you are its organiser
done-created-again = { $name } is open for sign-up, and you are its organiser. The earlier one is now called { $earlier }
done-signed-up = You have signed up for { $tournament } as { $name }
done-applied = { $tournament } has begun, so its organiser has been asked to let you in
done-you-withdrew = You have withdrawn from { $tournament }
done-started = { $tournament } has begun, with { $entrants } players
done-paused = { $tournament } is paused. Matches that are on are played to their end
done-resumed = { $tournament } has resumed
done-added = { $is_among_losers ->
    [true] { $name } has joined the losers' bracket, since it is too late for their first match
   *[false] { $name } is in
}
done-readmitted = { $name } is back in
done-withdrawn = { $name } has withdrawn
done-turned-away = { $name } is not let in
done-place-given = { $to } now has the place of { $from }
done-seeded = The seeding is now in the order of the list
done-extended = The players of match { $number } now have { $seconds } s to get ready
done-replayed = Match { $number } will be played again
done-handed-over = { $name } is now the organiser
done-taken-over = You are the organiser of { $tournament }
done-cancelled = { $tournament } is cancelled
done-deleted = { $tournament } is deleted
done-no-show-time = Those who are called in { $tournament } now have { $seconds } s to get ready
done-imposed = { $covers_address ->
    [true] { $name } is { $state }, on each device that they have used. New players from their address are also kept out for 12 hours, and you can let one in with unban
   *[false] { $name } is { $state }, on each device that they have used
}
done-imposed-on-name = Nobody here is called { $name }, so whoever takes that name is { $state }
done-lifted = { $name } is no longer { $state }
done-let-in = { $name } can come in now
done-room-taken = You are now the room's owner
done-room-closed = Room { $name } is closed
done-announced = Announced: { $text }
done-shows-password = { $shows ->
    [true] TVs now show the server's password
   *[false] TVs no longer show the server's password
}
done-tv-set = On TVs: { $choice }

## What a correction would change

change-corrected = Match { $number }: { $new }, in place of: { $old }
change-replayed = Match { $number } will be played again, in place of: { $old }
change-stopped = The match that { $one } and { $two } are playing is stopped
change-walkover = { $name } is playing now. That match is stopped, and lost by walkover
change-champion = { $name } becomes the champion
change-no-champion = There is no champion until the open matches are played
change-undone = Match { $number } is undone ({ $old })
change-undone-and-paired = Match { $number } is undone ({ $old }), and is now { $one } v { $two }
change-paired = Match { $number } is now { $one } v { $two }
change-cancelled = { $tournament } ends now, with no champion, and cannot be reopened
change-deleted = { $tournament } is deleted for good, with its bracket. Its matches stay in the history
change-more = and { $count } more changes
change-title-vacant = It ends with no champion

## When the two sides do not understand each other

protocol-unreadable = the server sent a message that cannot be read: { $why }. Tell its host
protocol-newer = the server uses { $name }, which this version does not know. Upgrade minoduel
protocol-field = the server uses a setting that this version cannot play ({ $why }). Upgrade minoduel
protocol-snapshot = the server sent an impossible state of play (`{ $what }`). Tell its host
channel-handshake = the handshake was damaged, or was not minoduel's
channel-damaged = a message was damaged or repeated on its way
download-missing = the server did not send the file. Tell its host
server-silent = the server does not answer. Check your network, and that it is running
key-changed-command = this address now answers with another key, so it may be another server, and no password or key was sent to it. If its host says that the server was set up again, run this again with --accept-new-key
server-has-stopped = the server has stopped
not-a-code = that is not a name's code, which is the name, a colon, and 26 letters and digits
not-a-host-key = that is not a host's key, which is 26 letters and digits
bytes-too-few = it ends too soon
bytes-too-many = { $count } bytes follow its end
bytes-wrong-length = it claims an impossible length

## Why the server cannot use its records

store-slow = its disk is too slow
store-busy = it is too busy
store-stopping = it is stopping
store-none = it keeps none
store-unknown-player = it could not look you up. Connect again

## Profiles, seasons, rosters and check-in

refusal-no-such-player = no player here is called { $name }
refusal-no-such-season = there is no season called { $name }
refusal-no-season = this server has no season yet
refusal-season-exists = there is already a season called { $season }
refusal-season-closed = the season { $season } is closed. Reopen it first
refusal-season-unfinished = its tournament { $tournament } is still open. Finish or cancel that first
refusal-season-full = a season can have up to { $limit } tournaments
refusal-too-many-seasons = too many seasons have no results yet. Use one of those, or ask the host to delete some
refusal-not-season-organiser = only an organiser of the season { $season }, or the host, can do that
refusal-in-other-season = { $tournament } is in the season { $season }. Take it out of that first
refusal-not-in-season = { $tournament } is not in the season { $season }
refusal-seeding-needs-season = to seed by the season, put the tournament in one
refusal-too-many-organisers = up to { $limit } organisers can be added
refusal-not-co-organiser = { $name } is not among the organisers that can be removed
refusal-roster-too-late = the tournament has started, so add latecomers one at a time
refusal-no-check-in = this tournament has no check-in. Turn it on first
refusal-too-few-checked-in = fewer than two players have checked in
notice-check-in = check-in has begun for { $tournament }. Check in to keep your place
notice-dropped = { $tournament } has started without you, since you had not checked in. You can ask to join
done-added-all = { $already ->
    [0] players added: { $added }
   *[other] players added: { $added }. Already in it: { $already }
}
done-check-in-set = { $is_on ->
    [true] check-in is on. The start drops whoever has not checked in
   *[false] check-in is off
}
done-checked-in = checked in: { $names }
done-organiser-added = { $name } is now an organiser too
done-organiser-removed = { $name } is no longer an organiser
done-season-created = the season { $season } has begun, and you are its organiser
done-scoring-set = the points of { $season } are changed, also for its past tournaments
done-season-set = { $is_in ->
    [true] { $tournament } now counts in the season { $season }
   *[false] { $tournament } no longer counts in the season { $season }
}
done-season-closed = the season { $season } is closed, with no champion
done-season-won = the season { $season } is closed, and its champion is { $champion }
done-season-reopened = the season { $season } is open again
done-season-deleted = the season { $season } is deleted
change-dropped = { $count ->
    [one] 1 player has not checked in, and is dropped: { $names }
   *[other] { $count } players have not checked in, and are dropped: { $names }
}
refusal-last-organiser = a season needs an organiser. Add another one first
change-season-follows = the season { $season } is worked out again, which can change who leads or has won it
