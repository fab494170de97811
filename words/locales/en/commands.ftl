## Reaching a server

link-refused = nothing is listening at { $address }. Check the address, or start a server there with `minoduel host`
link-silent = { $address } does not answer. Check the address, and that the host's firewall lets the port through
link-unreachable = cannot reach { $address } ({ $why }). Check the address and your network
link-stranger = what answers at { $address } is not a minoduel server ({ $why }). Check the address and the port
link-behind-proxy = a proxy at { $address } answers, but cannot reach the server behind it (HTTP { $status }). Ask its host to start the server
link-certificate = the certificate of { $address } { $fault }
certificate-expired = has expired. Ask its host to renew it
certificate-early = is not valid yet. Check this machine's clock
certificate-name = is for another name. Give the name that it was made for
certificate-untrusted = is self-signed, or from an authority that this machine does not trust. Set SSL_CERT_FILE to the authority's certificate, which cannot be the server's own, or use ws://
link-tls = no secure connection to { $address } ({ $why }). Check its certificate, or use ws://
link-version = { $is_newer ->
    [true] { $address } speaks protocol v{ $theirs } and this client v{ $ours }, so this client is too old. Upgrade minoduel here
   *[false] { $address } speaks protocol v{ $theirs } and this client v{ $ours }, so the server is too old. Ask its host to upgrade the server
}
link-damaged = { $why }. Check your network, and any proxy between you and the server
link-lost = the connection was lost. Check your network, and that the server is running
link-too-large = the server sent a message larger than the limit of { $limit } KiB. Tell its host
wrong-reply = the server answered another question. Tell its host
address-scheme = a URL must start with ws://, wss://, http:// or https://
address-port = a port is a number from 1 to 65535
address-missing = give a host name or address, such as 192.168.1.20 or den.local:7770
listen-address-wrong = give an IP address, a port or both, such as 0.0.0.0:7770
search-failed = no server at { $here }, and the LAN cannot be searched ({ $error }). Give the server's address
search-off = no server at { $here }, and discovery is off. Give the server's address, or start one with `minoduel host`
search-found-none = no server on this machine or the LAN. Check the host's firewall (TCP { $port }, UDP 5353), macOS's local network permission and that you share a subnet, or give its address
lan-failed = The LAN cannot be searched: { $error }
lan-off = The LAN is not searched, because MINODUEL_DISCOVERY is off.

## Names

name-on-other-device = { $why }, and that name belongs to another device. If it is yours, run `minoduel name` there, and give its code to `minoduel name --code` here
code-not-saved = { $why }. Once that is fixed, give the code { $code }
old-name-kept = you keep your old name on this server: { $why }
name-is-other-player = another player on this device is called { $name }. Use Switch player
name-not-saved = the name is not saved: { $why }
server-keeps-no-names = that server keeps no records, so no name is owned there
no-own-name = the server has given you no name of your own
name-taken-here = { $is_in_use ->
    [true] The name { $name } on { $place } is now yours on this machine
   *[false] The name { $name } on { $place } is now yours on this machine. Use it with --name, or Switch player in Settings
}
name-code-warning = Whoever has either of these can play as { $name } on { $place }.
code-line = Code:  { $code }
link-line = Link:  { $link }
recovery-advice = Give either of these to { $name }. It works once, within a day, and signs out their other devices.

## The host and the organiser

not-own-server = { $address } is not the server of { $folder }, and only the host can do that. `minoduel-server host-link` prints the key, for --host-key. Add --accept-new-key if this address had another server before
person-here = here
person-kept-out = kept out by the ban on { $banned }
server-has-no-rooms = { $server } has no rooms yet. `minoduel join { $address }` makes one
server-has-no-tournaments = { $server } has no tournaments. `minoduel tournament create NAME` makes one
flag-not-for-format = --{ $flag } is not for --format { $format }
preview-outdated = that would now change more than was shown. Run it again
needs-yes = nothing has changed. To confirm these changes, run it again with --yes
call-running = called, { $time } left
call-missed = neither came. Use award, extend or forfeit
score-wrong = give the winner's rounds and the loser's, such as 2-1
json-not-fetched = { $message }, but its JSON could not be fetched

## Replays

replay-verified = verified: { $result }, in { $length } ({ $speed } times as fast as it was played)
solo-scored = { $name } scored { $score } in { $mode }
replay-no-result = the replay has a match with no result
review-line = { $flaw }, { $lines } lines
review-cut-short = the review was cut short
cannot-play-file = cannot play { $file }
saved = saved { $file }
saved-as = saved as { $file }

## The page on this machine

web-running = The game is at { $url } until you press Ctrl+C.
web-port-wrong = MINODUEL_WEB_PORT is not a port
web-port-in-use = { $listen } is in use. Open http://{ $listen }/ if `minoduel web` is running, or give another --port
web-already-running = `minoduel web` is running already. Open its page, or stop it first

## Files

cannot-write = cannot write { $file }
cannot-write-in = cannot write in { $folder }
cannot-read = cannot read { $file }
cannot-use = cannot use { $file }
cannot-use-damaged = cannot use { $file }: it is damaged. Repair it or move it away
cannot-import-file = cannot import { $file }
file-links-loop = its links go round in a circle
file-damaged = it is damaged. Repair it or move it away
file-newer = it is from a newer minoduel. Upgrade this one
file-no-version = it has no version. Repair it or move it away
file-full = { $file }: it is at its limit of 1 MiB
file-too-large = it is larger than the limit of 1 MiB
seat-not-saved = a restart would lose your seat: cannot write in { $folder }
not-saved = not saved
no-home = set MINODUEL_HOME to a folder to use

## The settings file, and rules files

config-in-order = { $file } is in order
config-missing = { $file } is not there, so the defaults hold
config-note = Note: { $trouble }
config-imported = Imported into { $file }
config-syntax = { $file }, line { $line }: { $why }
config-place = { $file }, line { $line }
config-mistake = line { $line }: { $why }
config-also = {". Also "}
config-twice = { $key } is already set on line { $line }. Remove one
config-bad-value = { $place }: { $key } takes a word, a number or a list of them
config-too-many = { $place }: there are far too many settings
config-encoding = line { $line } is not { $encoding }. Save the file as UTF-8
config-key-twice = { $key } is already bound to `{ $action }`. Remove one
config-no-section = there is no section { $name }; the nearest is [{ $nearest }]
config-at-top = before the first section
config-in-section = under [{ $section }]
config-belongs = { $name } belongs { $place }
config-unknown-near = { $key } is not known; the nearest is `{ $name }`, { $place }
config-unknown-in-section = { $key } is not known; [{ $section }] has { $names }
config-unknown = { $key } is not known. `minoduel config` lists the settings
rules-unknown = { $name } is neither a rules file nor a preset: { $expected }
rules-empty = { $file } has no rules in it. Add a line such as `preset = "standard"`, or start from what `minoduel rules` prints
rules-no-sections = a rules file has no sections. Remove [{ $name }]
rules-room-option = { $name } belongs to the room. Give it as --{ $flag }
rules-lists-all = { $error }, and `minoduel rules` lists them all

## The system

cannot-listen-for-signals = cannot listen for signals
cannot-start-threads = cannot start a thread
file-thread-stopped = the thread for files has stopped
analysis-thread-stopped = the thread for thinking has stopped
cannot-write-output = cannot write the output
manual-not-written = cannot write the manual pages in { $folder }
pace-wrong = give 0.1 to 60
command-empty = the command is empty
rounds-wrong = give an even number from 2 to 1000000
perft-queue-wrong = give up to 12 of the letters I, J, L, S, T, Z and O
advance-needs-pools = --advance needs --pools
progress-exported = { $runs ->
    [one] Exported 1 run to { $file }
   *[other] Exported { $runs } runs to { $file }
}
progress-not-stored = your progress cannot be saved: { $why }
page-exported = The page is in { $folder }. Put that folder on any web host. A browser does not run it straight from the disk.
export-would-replace = { $file } is there already, and is not from an earlier export. Choose another folder
