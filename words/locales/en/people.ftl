## Names, and who plays on a device

name-empty = type a name first
name-too-long = a name can have up to { $limit } characters
name-help = Others see it, and your rating goes with it.
rename = Rename
new-name = New name
rename-help = A new name keeps your rating, places and history.
switch-player = Switch player
switch = Switch
new-player = Someone else
switch-player-help = Each player on this device has their own rating. A new name starts with none.
players-and-devices = Other players and devices
carry-name = Use this name on another device
enter-code = Enter a code
code = Code
enter-code-help = From your other device, or from the host.
carry-name-help = On the other device, open the link or choose "Enter a code". Whoever has the code can play as { $name }.
no-code-for-guest = only a name that you own here has a code
name-kept = Your name here is { $name }
name-changed = You are now { $name }
guest-because = you play as a guest: { $why }
guest-name = guest { $number }

## Passwords, and a server whose key has changed

room = Room
server = Server
room-has-password = This room has a password.
server-has-password = This server has a password.
wrong-password = That password is wrong.
enter = Enter
key-question = Is this the same server?
key-changed = This server's key is not the one that it had before.
key-changed-help = Its host may have set it up again, or someone may be imitating it. No password or code has been sent to it. Ask the host before you trust it.
key-refuse = Do not connect
key-accept = Trust it and connect

## The host's tools

people-title = People
nobody-else = Nobody else is here.
mute = Mute
unmute = Unmute
kick = Kick
unkick = Let back in
ban = Ban
unban = Unban
ban-question = Ban { $name }?
ban-cost = They are removed from the server, on every device that they have used, until you unban them.
ban-yes = Yes, ban
kicked = kicked
muted = muted
banned = banned
kept-out = kept out
kept-out-help = They share a network or a device with { $banned }, who is banned.
kept-out-news = the ban on { $banned } keeps { $name } out. You can let them in under Host tools, People
let-in = Let them in
announce = Announce
announce-help = Everyone on the server sees it.
message = Message
send = Send
make-recovery-code = Make a recovery code
make-code = Make the code
recovery-code = Recovery code
recovery-help = For someone who has lost the device with their name.
recovery-code-help = Give this only to { $name }, who opens the link or chooses "Enter a code". It works once, within a day, and signs their other devices out.
take-room = Become this room's owner
close-room = Close a room
close-room-named = Close { $name }
close-room-help = Its match is cancelled, and everyone leaves it.
host-in-browser = Open these tools in a browser
host-link-help = Whoever opens this link can act as the host.
open-to-internet-title = Anyone can join
wrong-host-key = that is not this server's host key
