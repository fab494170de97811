## The language, and how its sentences are put together

language-name = English
no-such-language = there is no such language. Choose one of { $codes }
comma = {", "}
labelled = { $label }: { $value }
ordinal = { NUMBER($place, type: "ordinal") ->
    [one] { $place }st
    [two] { $place }nd
    [few] { $place }rd
   *[other] { $place }th
}
versus = { $one } v { $two }
and-more = and { $more } more
people = { $count ->
    [one] 1 person
   *[other] { $count } people
}
players-count = { $count ->
    [one] 1 player
   *[other] { $count } players
}
wins = { $count ->
    [one] 1 win
   *[other] { $count } wins
}
losses = { $count ->
    [one] 1 loss
   *[other] { $count } losses
}
ping = ping { $millis } ms
none = none

## Buttons that many screens have

back = Back
cancel = Cancel
close = Close
done = Done
open = Open
more = More
menu = Menu
leave = Leave
stay = Stay
quit = Quit
resume = Resume
pause = Pause
settings = Settings
help = Help
chat = Chat
watch = Watch
invite = Invite
lobby = Lobby
name = Name
password = Password
file = File
undo = Undo
start-again = Start again
dismiss = Dismiss
connecting = Connecting…
your-name = Your name

## What a key does, in a word. A terminal has four columns for the first six

hint-move = move
hint-rotate = turn
hint-drop = drop
hint-hold = hold
hint-help = help
hint-back = back
hint-menu = menu
hint-menu-teams = menu and teams
hint-invite = invite
hint-review = review
hint-replay = replay
hint-charts = charts
hint-player = player
hint-speed = speed
hint-seek = seek
hint-warm-up = warm up
hint-queue = queue
hint-room = room
hint-targeting = targeting
hint-pick = attack
hint-watch = watch
hint-all = all
hint-chat = chat
hint-match = match
hint-result = result
hint-add-bot = add a bot
hint-options = options
hint-rules = rules
hint-pause = pause
hint-retry = start again
hint-stop = stop
hint-play = play
hint-tournament = tournament
language-code = en
did-you-mean = { $cause }. Did you mean { $nearest }?
enter-does = Enter: { $action }
