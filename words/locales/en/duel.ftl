## Duels with no server: against a bot, and two people on one device

two-players = Two players
two-players-help = Play someone next to you, on one keyboard or on gamepads.
player-number = Player { $number }
bot-name = bot level { $level }
names-must-differ = the two players need different names
start-match = Start
end-match = End the match
leave-duel-cost = The match would end with no winner.
loading-bot = Loading the bot…
bot-has-stopped = The match is paused
controls-of = Keys of player { $number }
action-of = player { $number }'s { $action }
copy-handling = Copy the handling from Settings
keys-of-two = Player 1's key is first, and player 2's second.
two-need-keys = Two players need a keyboard, or a gamepad each.
two-without-releases = This terminal cannot tell when you let go of a key. So a key that one of you holds stops as soon as the other presses one, and you both have to tap.
two-in-browser = In a browser you can both hold keys.
play-here-anyway = Play here anyway
end-match-question = End the match?
player-has-no-key = { $name } has no key for { $action }
