## What only a terminal shows

hint-choose = choose
hint-open = open
hint-mine = my match
hint-view = next view
hint-done = done
hint-more = more
hint-terms = what the words mean
hint-add = add
hint-clear = clear
hint-type = type
hint-change = change
type-value = New value:
type-time = In ms, or as 6F:
trial-leave = Tab goes back
trial-enter = Tab to try it here
chart-height-short = stack { $max_height }
chart-attack-short = attack { $max_attack }
too-long-to-show = It is too long to show whole. It is on the clipboard, if the terminal allows that.
any-key-goes-back = Any key goes back.
chat-prompt = Say:
chat-kept = your message is kept for when you next chat
queue-is = Queue: { $names }
to-play = To play
first-to-short = first to { $rounds }
viewers = { $count ->
    [one] 1 viewer
   *[other] { $count } viewers
}
viewers-short = { $count } view
rows-shown = { $shown } of { $total }
terminal-too-small = Make the terminal at least { $width }x{ $height }.
terminal-size = It is { $width }x{ $height } now.

## A terminal that cannot tell when a key is let go

no-releases = This terminal cannot tell when you let go of a key.
no-releases-medium = This terminal cannot tell when you let go of a key. To fix that, { $remedy }, or try `minoduel web`.
no-releases-long = This terminal cannot tell when you let go of a key, so held keys are slow. To fix that, { $remedy }, or try `minoduel web`. Here, press { $left } or { $right } for a wall, and { $floor } for the floor.
remedy-multiplexer = play outside { $name }
remedy-wezterm = set enable_kitty_keyboard
remedy-windows = use Windows Terminal
remedy-macos = use iTerm2, Ghostty or kitty
remedy-linux = use kitty, foot, Alacritty or Ghostty

## A terminal that cannot show the game

terminal-missing = this needs a terminal, and its input or output is not one. Run it in a terminal, or use `minoduel watch --json` or `minoduel bot`
terminal-dumb = this terminal cannot move its cursor (TERM=dumb). Run it in another
terminal-legacy = this console cannot show the game. Use Windows Terminal, or switch off "Use legacy console" in its properties
terminal-no-keys = cannot read keys from this terminal. Try another
cannot-draw = cannot draw
