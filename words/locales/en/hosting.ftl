## The help of minoduel-server

help-server-about = Runs minoduel matches for anyone who can reach this machine.
help-server-listen = Where to listen: an address, a port or both
help-server-public-url = The address that players use from outside, such as https://games.example.org. Every invitation and QR code then has it
help-server-data = The folder for all that the server stores [default: MINODUEL_HOME, or the system's place for data]
help-server-max-replay-mib = How much disk space replays may take. The oldest are deleted first, and results are always kept
help-server-name = The name that players see. It is remembered [default: the last one, or at first this machine's]
help-server-welcome = A message that players see when they connect
help-server-own-password = A password that everyone has to give, to play or to watch. /api then needs the key from `api-key`
help-server-discovery = Whether to announce the server on the LAN
help-server-lag-allowance = How long one player's lag may pause a match, in all, before they lose it
help-server-stop-grace = How long to wait for running matches after SIGTERM or Ctrl+C. Unfinished ones resume at the next start
help-server-max-connections = The most connections at once
help-server-max-per-address = The most connections from one address, other than loopback
help-server-trusted-proxies = Reverse proxies whose X-Forwarded-For header is trusted, as addresses or networks
help-server-max-rooms = The most rooms at once
help-server-max-spectators = The most people without a seat in one room
help-server-max-bots = The most bots that the server runs at once
help-server-log = How much to log: off, error, warn, info or debug
help-health = Exit with 0 if the server on this machine is healthy, and with 1 if not
help-backup = Copy the server's keys, name, players, history, tournaments and bans to a new file. The server may be running
help-restore = Restore a backup into the data folder, and keep what it replaces. Stop the server first
help-host-link = Print the host's key, and a link that gives it to a browser
help-api-key = Print the key that reads /api on a server with a password. The server may be running
help-new-api-key = Make a new key, so that the earlier one stops working
help-free-name = Free a name, so that whoever asks for it next gets it with a new rating. The server may be running

## Its settings

server-variable-wrong = { $cause }. Correct that setting's MINODUEL_* variable
log-level-wrong = give off, error, warn, info or debug
network-wrong = give an address such as 10.0.0.2, or a network such as 10.0.0.0/24

## Starting

listen-in-use = { $address } is in use, perhaps by a minoduel server that you can join. Or pick another port with --listen
listen-not-here = { $address } is not an address of this machine. Use --listen 0.0.0.0 for all of them
listen-failed = cannot listen on { $address } ({ $why }). Try another address or port with --listen
invitation-play = To play:   { $command }
invitation-watch = To watch:  { $command }
invitation-others = Also at:   { $addresses }
invitation-browser = Browser:   { $url }

## The data folder

data-in-use = another server is running on { $folder }. Join it, stop it, or give this one a folder of its own with --data or MINODUEL_DATA
data-no-locks = cannot lock { $file } ({ $why }), so a second server could damage it. Use a folder on a local disk with --data
data-newer = { $file } is from a newer minoduel (version { $version }). Upgrade the server, or use another folder with --data
data-foreign = { $file } is not a minoduel database. Restore a backup with `minoduel-server restore`, or move the file away to start afresh
data-damaged = { $file } is damaged. Restore a backup with `minoduel-server restore`, or move the file away to start afresh
data-key-damaged = { $file } is damaged. Put a copy of it back, or delete it to give the server a new key
data-locked = { $file } is locked by another program. Close that program, and try again
data-unusable = cannot use { $file }: { $why }. Let this user read and write the data folder and all in it, on a disk with free space. Or use another folder with --data
data-read-only = it is read-only
data-missing = there is no { $file }. Give the server's folder with --data
data-changes-unreadable = cannot read { $file }, which has changes that are not in the database yet: { $why }. To go on without them, move the file away
stored-newer = it is from a newer minoduel (version { $version }). Upgrade the server
document-unreadable = the stored { $key } cannot be read: { $cause }
document-needed = { $unreadable }. The server does not start without it. Restore a backup, or delete it with the SQL "DELETE FROM documents WHERE key = '{ $key }'"

## The host's key

host-key-unreadable = cannot read { $file }, which a server makes in its --data folder as it starts
host-key-damaged = { $file } is damaged. Delete it, and start the server again
host-key-not-written = cannot write the host's key in { $folder }
host-key-warning = Whoever has either of these is this server's host.
key-line = Key:   { $key }

## Backups

backup-written = wrote { $file }. Matches in it: { $matches }
backup-upgraded = the earlier release that this folder is from cannot open this backup. To be able to go back to that release, make another backup with it before you start this one
backup-exists = { $file } is there already. Give a new name for the backup
path-not-unicode = its path is not Unicode
restore-done = restored { $file } into { $folder }. Matches in it: { $matches }
restore-replaced = what it replaced is in { $folder }
restore-new-key = this backup is from before servers had keys, so the server has a new one. If it has had a key since, restore a later backup here first and then this one, so that players keep their names
restore-refused = cannot restore { $file }, and nothing was replaced
restore-server-running = a server is running on { $folder }. Stop it, and then restore
restore-interrupted = cannot finish the restore in { $folder }. The next start will try again
restore-unfinished = a restore in { $folder } is not finished. Start the server, which finishes it
backup-unreadable = it cannot be read ({ $why }). Check its name, and who may read it
backup-not-a-file = it is a folder or a device. Give a file that `minoduel-server backup` wrote
backup-empty = it is empty. Use another backup
backup-foreign = it is not a minoduel backup. Give a file that `minoduel-server backup` wrote
backup-has-log = it is a server's own database, and part of it is in the -wal file beside it. Make a backup of its folder with `minoduel-server --data FOLDER backup FILE`, and restore that
backup-damaged = it is damaged or cut short. Copy it again, or use another backup
backup-document-unreadable = { $unreadable }. Use another backup

## The health check

health-failed = no healthy server at { $address }. See its log
health-silent = it does not answer
health-answer = it answers { $answer }

## The public address

public-url-wrong = give a whole URL, such as https://games.example.org or http://203.0.113.5:7770
public-url-unspecified = nobody can connect to that address. Give the one that players use from outside
public-url-extras = leave out any user name and password, and everything from a ? or a # on
public-url-socket = give the address of the page, with no /ws at its end
public-url-too-long = the URL can have up to { $max } characters
