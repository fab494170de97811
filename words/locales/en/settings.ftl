## The settings

handling = Handling
handling-help = How held keys act. A time can be typed in frames too, as 6F.
more-handling = More handling
handling-needs-releases = This terminal cannot tell when you let go of a key, so this has no effect. Try `minoduel web`.
sound-and-look = Sound and look
try-in-practice = Try it in practice
restore-defaults = Restore the defaults

## Keys

keys = Keys
keys-help = Choose an action, then press a key to add to it. Esc cancels.
gamepad = Gamepad
gamepad-help = Choose an action, then press a button to add to it. Start is Ready and Pause.
gamepad-pad = D-pad { $arrow }
gamepad-stick = Stick { $arrow }
press-a-key = Press a key
press-a-button = Press a button
default-keys = Default keys
default-buttons = Default buttons
binding-add = { $action }: { $keys }. Add one
binding-clear = Clear { $action }
key-reserved = { $key } is needed for the menus
key-of-system = the system keeps the Windows or Command key for itself
key-unbindable = that key cannot be used
press-another = { $why }. Press another
key-taken = { $is_bare ->
    [true] { $key } was taken from { $action }, which now has nothing. Give it another
   *[false] { $key } was taken from { $action }
}
action-has-no-key = { $what } has no key now. Give it one in Settings
action-has-only-modifiers = { $what } has only { $keys }, which most terminals cannot send. Add another key in Settings, or play in a browser
keys-go-in-list = several keys go in a list, such as ["c", "v"]
key-misspelt = there is no key { $name }; the nearest is `{ $nearest }`
key-unknown = { $name } cannot be bound; a key is a character, f1 to f24, { $names }
action-left = Move left
action-right = Move right
action-soft-drop = Soft drop
action-hard-drop = Hard drop
action-clockwise = Rotate right
action-anticlockwise = Rotate left
action-half-turn = Rotate 180
action-hold = Hold
action-left-wall = To left wall
action-right-wall = To right wall
action-floor = Soft drop to the floor
action-targeting = Targeting mode
action-next-seat = Choose whom to attack
action-pause = Pause
action-retry = Start again (solo)

## TETR.IO's settings

import-from-tetrio = Import from TETR.IO
import-help = The path of the .ttc file that TETR.IO's config screen exports.
import = Import
imported = Imported from TETR.IO
cannot-import = cannot import { $name }: { $why }
import-not-json = it is not JSON ({ $why }). Export it again from TETR.IO's config screen
import-foreign = it has no `handling` or `controls`, so it is not a TETR.IO settings file
invalid-value = `{ $name }` cannot be { $value }: { $expected }
expected-object = it takes an object
expected-number = it takes a number
expected-frames = it takes frames, from 0 to { $most }
expected-style = it takes guideline, wasd or custom
expected-keys = it takes a list of keys
not-imported = Not imported, { $line }
import-other = other settings
import-handling = handling
import-controls = controls
import-unbindable = keys that cannot be used here
import-taken = keys that another action has
import-keyless = actions that keep their own keys

## What a value can be

field-unknown = { $name } is not known; the nearest is `{ $nearest }`
expected-list = it takes a list of { $count } numbers
expected-choice = it takes { $names }; the nearest is `{ $nearest }`
expected-seed = it takes a whole number or `random`
expected-flag = it takes true or false; the nearest is `{ $nearest }`
range = { $min } to { $max }
range-or-word = { $min } to { $max } or `{ $word }`
expected-range = it takes { $range }
expected-in-range = it takes { $range }; the nearest is { $nearest }
expected-whole-number = it takes whole numbers, from { $range }; the nearest is { $nearest }
expected-six-decimals = it takes six decimal places, from { $range }; the nearest is { $nearest }
teams-need-seats = that takes { $needed } seats or more, and the room has { $seats }
expected-level = a bot's level is a whole number from 1 to 10
text-empty = it is empty
text-too-many-characters = it can have up to { $limit } characters
text-too-long = it is longer than the limit of { $limit } bytes
text-forbidden = it has the control or bidirectional character { $character }, which is not allowed

## Touch screens

touch-screen = Touch screen
gesture-left = Drag left
gesture-right = Drag right
gesture-soft-drop = Drag down
gesture-hard-drop = Flick down
gesture-hold = Flick up
gesture-clockwise = Tap on the right
gesture-anticlockwise = Tap on the left
gesture-half-turn = Tap with two fingers
