## The page's own parts

this-screen = This screen
side-panel = Beside the board
board = Board
say-something = Say something
typing = You are typing. Esc gives the keys back to the game.
file-to-open = A replay or settings file
seats = Seats
position = Position
speed = Speed
views = Views
qr-code = The link as a QR code
link = The link
copy = Copy
pad-hold = Hold
pad-drop = Drop
pad-aim = Aim
game-is-on = The game is on
no-key = no key

## When the page cannot run. The first two are followed by the command for a terminal

browser-too-old = This browser is too old for the game. Use Chrome 85, Safari 16.4, Firefox 114 or later.
browser-needs-wasm = This browser has WebAssembly switched off, and the game needs it. Switch it on, or use another browser.
browser-needs-scripts = minoduel needs JavaScript. Switch it on in this browser's settings.
page-not-loaded = The game has stopped. Reload the page to go on.
language-not-loaded = that language could not be loaded. Check the connection, and reload the page

## The connection, other tabs and storage

server-unreachable = the server cannot be reached
connection-lost = the connection was lost
not-the-server = something other than the server answered
server-restarted = the server was restarted
page-outdated = the server has another version of this page. Reload it
moved-to-other-tab = you are playing in another tab now, so this one only watches
in-other-tab = you are in this room in another tab, so this one only watches
browser-will-not-store = this browser will not store it, so it lasts only until the page closes
browser-keeps-no-name = this browser stores nothing, so it cannot keep a name
replays-unreadable = the replays cannot be read
replay-not-kept = it is no longer kept

## The page with no server

works-offline = This page now opens with no network. Your browser's menu may offer to install it.
page-has-no-server = To play people on other devices, open the link of someone who hosts a game.
link-needs-server = This page has no game server, and that link needs one. Ask its sender for their server's link.
or-play-in-terminal = You can also play in a terminal:
