## Why the server says no. These start in lower case, since some follow other words

refusal-unknown = 이 버전이 모르는 이유로 서버가 거부했습니다. minoduel을 업그레이드하세요
refusal-server-full = 서버의 최대 연결 수({ $limit })에 도달했습니다. 나중에 다시 시도하세요
refusal-address-full = 내 주소의 최대 연결 수({ $limit })에 도달했습니다. 하나를 닫으세요
refusal-handshakes = 새 연결이 초당 { $limit }개 제한을 넘었습니다. 잠시 후 다시 시도하세요
refusal-no-hello = 클라이언트가 { $seconds }초 안에 로그인하지 않았습니다
refusal-silence = { $seconds }초 넘게 연결에 응답이 없었습니다
refusal-too-large = 메시지가 최대 크기 { $limit } KiB를 넘었습니다
refusal-too-fast = 메시지가 초당 { $limit }개 제한을 넘었습니다
refusal-too-many-bytes = 메시지가 초당 { $limit } KiB 제한을 넘었습니다
refusal-too-many-requests = 요청이 초당 { $limit }개 제한을 넘었습니다
refusal-malformed = 메시지를 읽을 수 없습니다: { $why }
refusal-damaged = 서버로 가는 메시지가 손상되었거나 중복되었습니다
refusal-unread = 클라이언트가 요청의 응답을 읽지 않았습니다
refusal-replaced = 이 클라이언트가 다른 곳에서 다시 접속했습니다
refusal-stopping = 서버가 종료 중입니다. 언제 다시 열리는지 호스트에게 물어보세요
refusal-stopped = 서버가 멈췄습니다. 언제 다시 열리는지 호스트에게 물어보세요
refusal-too-many-rooms = 서버의 최대 방 수({ $limit })에 도달했습니다. 기존 방에 들어가세요
refusal-too-many-spectators = 이 방의 최대 관전자 수({ $limit })에 도달했습니다. 다른 방을 고르세요
refusal-queue-full = 대기열이 가득 찼습니다({ $limit }명). 자리가 날 때까지 관전할 수 있습니다
refusal-password = 방 비밀번호가 필요합니다. 방장에게 물어 --password로 입력하세요
refusal-guesses = 내 주소에서 틀린 비밀번호가 초당 { $limit }회 제한을 넘었습니다. 잠시 기다리세요
refusal-barred = 방장이 강퇴했습니다. { $seconds }초 후에 다시 들어올 수 있습니다
refusal-unknown-setting = 서버가 모르는 설정입니다: `{ $name }`. 빼거나 호스트에게 업그레이드를 요청하세요
refusal-fault = 서버 오류로 연결이 끊겼습니다
refusal-room-closed = 방이 닫혔습니다
refusal-room-failed = 서버 오류로 방이 닫혔습니다. 다시 들어가세요
refusal-terms-changed = 규칙이나 옵션이 바뀌었습니다. 확인하고 다시 준비하세요
refusal-not-owner = 방장만 할 수 있습니다
refusal-match-on = 경기 사이나 배틀로얄의 라운드 사이에만 할 수 있습니다
refusal-empty-seat = 그 자리는 비어 있습니다
refusal-no-such-person = 여기에 { $name } 님은 없습니다
refusal-no-such-member = 이미 방에서 나갔습니다
refusal-removed = 방장이 강퇴했습니다. { $minutes }분 동안 들어올 수 없습니다
refusal-chat-too-fast = 채팅은 1인당 초당 한 줄까지입니다. 잠시 기다리세요
refusal-room-chat-too-fast = 채팅은 방마다 초당 다섯 줄까지입니다. 잠시 기다리세요
refusal-no-such-level = 봇 레벨은 1부터 { $best }까지입니다
refusal-too-many-bots = 서버의 최대 봇 수({ $limit })에 도달했습니다. 나중에 시도하거나 `minoduel bot`을 실행하세요
refusal-store = 서버가 기록을 사용할 수 없습니다({ $why }). 호스트에게 알리세요
refusal-unknown-request = 서버가 모르는 요청입니다. 호스트에게 업그레이드를 요청하세요
refusal-room-full-of-bots = 이 방의 최대 봇 수({ $limit })에 도달했습니다. 먼저 하나를 내보내세요
refusal-anonymous = 이름이 있어야 할 수 있습니다
refusal-name-taken = 다른 사람이 쓰는 이름입니다: { $name }. 다른 이름을 고르세요
refusal-wrong-code = 이 서버의 코드가 아니거나 이미 사용되었습니다. 확인하거나 새로 받으세요
refusal-no-owner-of-name = 주인이 없는 이름입니다: { $name }. 철자를 확인하세요
refusal-team-fixed = 한 라운드라도 뛰면 배틀로얄이 끝날 때까지 팀을 바꿀 수 없습니다
refusal-no-such-team = 이 방에는 그런 팀이 없습니다
refusal-no-free-seat = 빈자리가 없습니다
refusal-people-still-in = 봇만 남았을 때만 라운드를 일찍 끝낼 수 있습니다
refusal-server-password = 서버 비밀번호가 필요합니다. 호스트에게 물어 --server-password로 입력하세요
refusal-wrong-server-password = 서버 비밀번호가 틀렸습니다. 호스트에게 물어보세요
refusal-not-host = 호스트만 할 수 있습니다. --host-key에 쓸 키는 `minoduel-server host-link`로 확인합니다
refusal-kicked = 호스트가 강퇴했습니다. { $seconds }초 후에 다시 들어올 수 있습니다
refusal-banned = 호스트가 이 서버에서 차단했습니다
refusal-kept-out = 같은 네트워크나 기기를 쓰는 사람이 차단되어 있습니다. 호스트에게 입장을 요청하세요
you-are-muted = 호스트가 채팅을 금지했습니다
refusal-not-sanctioned = { $name } 님은 { $state } 상태가 아닙니다
refusal-too-many-sanctions = 강퇴, 채팅 금지, 차단이 최대 { $limit }건에 도달했습니다. 일부를 해제하세요
refusal-no-such-room = { $name } 방은 없습니다
refusal-not-in-room = 먼저 방에 들어가세요
refusal-closed-by-host = 호스트가 방을 닫았습니다
refusal-no-owner = 대회 방에는 방장이 없습니다
refusal-cannot-own = 봇이나 관전만 하는 사람은 방장이 될 수 없습니다
refusal-seats-kept = 이 방의 자리는 대회 경기용입니다. 관전은 할 수 있습니다
refusal-match-over = 그 대회 경기는 끝났습니다
refusal-no-such-tournament = { $name } 대회는 없습니다. 로비나 `minoduel tournament list`에서 목록을 보세요
refusal-no-tournament = 이 서버에는 대회가 없습니다. `minoduel tournament create`로 만들 수 있습니다
refusal-tournament-exists = { $name } 대회가 이미 열려 있습니다. 다른 이름을 고르세요
refusal-too-many-tournaments = 열린 대회가 최대 { $limit }개에 도달했습니다. 하나를 끝내거나 취소하세요
refusal-too-many-own-tournaments = 내 주소에서 연 대회가 최대 { $limit }개에 도달했습니다. 하나를 끝내거나 취소하세요
refusal-tournament-full = 대회 정원({ $limit }명)이 찼습니다
refusal-tournament-over = 대회가 끝났습니다
refusal-tournament-fault = 서버 오류로 처리하지 못했습니다. 호스트에게 알리세요
refusal-not-organiser = 주최자인 { $name } 님만 할 수 있습니다
refusal-cannot-organise = { $name } 님이 주최자가 되려면 참가자이거나 접속 중이어야 하고 봇이 아니어야 합니다
refusal-too-few-entrants = 대회에는 두 명 이상이 필요합니다
refusal-not-started = 대회가 아직 시작되지 않았습니다
refusal-already-started = 대회가 이미 시작되었습니다
refusal-not-entered = 그 대회에 참가하고 있지 않습니다
refusal-no-such-entrant = 참가자 중에 { $name } 님은 없습니다
refusal-already-in = { $name } 님은 이미 참가 중입니다
refusal-too-late = { $name } 님이 들어갈 수 있는 경기가 모두 시작되었습니다. 재경기로 자리가 날 수 있습니다
refusal-no-such-match = { $number }번 경기는 없습니다
refusal-no-players = { $number }번 경기의 두 선수가 정해지지 않았습니다
refusal-forfeited = { $number }번 경기는 참가 취소로 결정되었습니다. 되돌리려면 그 사람을 다시 추가하세요
refusal-not-in-match = { $name } 님은 { $number }번 경기의 선수가 아닙니다
refusal-not-played = { $number }번 경기는 아직 치르지 않았습니다
refusal-not-called = { $number }번 경기는 선수를 기다리고 있지 않습니다
refusal-bad-score = 점수는 승자의 라운드 수가 먼저이며 패자보다 크고 { $limit } 이하여야 합니다
refusal-several-called = 이름이 같은 게스트가 여럿입니다: { $name }. 사람 목록에 나오는 번호까지 적으세요
refusal-namesake-in = { $name } 님이 이미 참가 중입니다. 본인이면 ‘코드 입력’, 아니면 ‘이름 바꾸기’를 고르세요
refusal-too-many-today = 오늘 내 주소에서 만들고 치르지 않은 대회가 { $limit }개입니다. 내일 시도하거나 호스트에게 부탁하세요
refusal-too-many-unplayed = 치르지 않은 대회가 서버에 { $limit }개 있습니다. 호스트에게 삭제나 개설을 부탁하세요
refusal-export-gone = 서버에 그 파일이 더 이상 없습니다. 대회를 다시 내보내세요
refusal-too-many-unplayed-matches = 내 주소의 대회에 치르지 않은 경기가 { $limit }개를 넘습니다. 호스트에게 삭제나 개설을 부탁하세요

## Why someone is a guest, or a match unrated

guest-name-taken = { $name } 이름은 이미 있어서 게스트로 플레이합니다. ‘내 이름’에서 다른 이름을 고르세요. 본인이면 코드나 호스트의 복구 코드를 입력하세요
guest-muted = 채팅 금지 중이라 새 이름을 쓸 수 없습니다
guest-store = 서버가 기록을 사용할 수 없어 게스트로 플레이합니다({ $why })
guest-name-in-use = 같은 이름의 게스트나 봇이 있어 게스트로 플레이합니다({ $name }). 다른 이름을 고르세요
unrated = 레이팅 미반영: { $why }
unrated-bot = 봇이 참가 중
unrated-rules = 규칙이 변경됨
unrated-seed = 시드가 고정됨
unrated-handicap = 핸디캡이 있음
unrated-guest = { $name } 님이 게스트입니다
unrated-elsewhere = { $name } 님이 다른 레이팅 경기 중
unrated-early = { $name } 님이 블록 { $pieces }개를 놓기 전에 그만두었습니다
unrated-too-fast = { $name } 님이 블록 { $pieces }개를 초당 { $max }개 넘는 속도로 놓음
unrated-host = { $name } 님이 서버 컴퓨터에서 시간 초과로 승리

## Notices

notice-overridden = 이미 있는 방이라 그 방의 옵션을 따릅니다: { $terms }
notice-not-locked = 이미 있는 방이며 비밀번호가 없어 누구나 들어올 수 있습니다
notice-unseated = 제때 준비하지 않아 자리를 잃었습니다
notice-round-missed = 라운드가 먼저 시작되었습니다. 다음 라운드를 준비하세요
notice-storing = 경기가 끝나 서버가 결과를 저장하고 있습니다
notice-not-recorded = 아직 기록되지 않았습니다({ $why }). 서버가 계속 시도합니다
notice-recorded = 대기 중이던 결과가 기록되었습니다
notice-restored = 서버가 다시 시작되었습니다. 경기는 마지막 저장 지점부터 이어집니다
notice-bot-recalled = 서버의 봇이 부족해 { $name } 봇이 나갔습니다
notice-cut-short = 라운드를 일찍 끝내 가장 낮게 쌓은 쪽이 이겼습니다
notice-beyond-window = 입력이 허용 범위({ $tick }틱 이전)를 넘었습니다
notice-new-owner = 이제 방장은 { $name } 님입니다
notice-stopping = 서버가 종료 중입니다. { $seconds }초 안에 끝나지 않은 경기는 서버가 돌아오면 이어집니다
notice-announcement = 호스트 공지: { $text }
notice-kept-out = { $banned } 님 차단 때문에 { $name } 님이 들어오지 못합니다. 허용하려면 차단을 해제하세요
notice-open-to-internet = 이 서버는 인터넷에 열려 있습니다. 누군가 외부에서 접속했고, 비밀번호가 없습니다. 모르는 사람을 막으려면 MINODUEL_PASSWORD에 비밀번호를 넣고 다시 시작하세요
notice-called = { $tournament } 대회 경기에 호출되었습니다
notice-entered = { $tournament } 대회에 참가자로 등록되었습니다
notice-made-organiser = 이제 { $tournament } 대회의 주최자입니다
notice-new-tournament = 새 대회 { $tournament }의 참가 신청이 시작되었습니다

## What has been done

done-unstored = { $done }. 단, 다시 시작하면 취소됩니다: { $why }
done-created = { $name } 대회의 참가 신청을 받습니다. 주최자는 나입니다
done-created-again = { $name } 대회의 참가 신청을 받습니다. 주최자는 나입니다. 이전 대회의 새 이름: { $earlier }
done-signed-up = { $name } 이름으로 { $tournament } 대회에 참가 신청했습니다
done-applied = { $tournament } 대회가 이미 시작되어 주최자에게 참가를 요청했습니다
done-you-withdrew = { $tournament } 대회 참가를 취소했습니다
done-started = { $tournament } 대회가 { $entrants }명으로 시작되었습니다
done-paused = { $tournament } 대회를 일시 정지했습니다. 진행 중인 경기는 끝까지 합니다
done-resumed = { $tournament } 대회를 재개했습니다
done-added = { $is_among_losers ->
    [true] { $name } 님을 첫 경기가 지나 패자조에 추가했습니다
   *[false] { $name } 님을 추가했습니다
}
done-readmitted = { $name } 님이 복귀했습니다
done-withdrawn = { $name } 님의 참가를 취소했습니다
done-turned-away = { $name } 님의 참가 요청을 거절했습니다
done-place-given = { $from } 님의 자리를 { $to } 님에게 넘겼습니다
done-seeded = 목록 순서대로 시드를 정합니다
done-extended = { $number }번 경기의 준비 시간은 이제 { $seconds }초입니다
done-replayed = { $number }번 경기를 다시 합니다
done-handed-over = 이제 주최자는 { $name } 님입니다
done-taken-over = { $tournament } 대회의 주최자가 되었습니다
done-cancelled = { $tournament } 대회를 취소했습니다
done-deleted = { $tournament } 대회를 삭제했습니다
done-no-show-time = { $tournament } 대회의 준비 제한 시간은 이제 { $seconds }초입니다
done-imposed = { $covers_address ->
    [true] { $name } 님은 사용한 모든 기기에서 { $state } 상태입니다. 같은 주소의 새 플레이어도 12시간 동안 들어올 수 없으며 차단 해제로 허용할 수 있습니다
   *[false] { $name } 님은 사용한 모든 기기에서 { $state } 상태입니다
}
done-imposed-on-name = 여기에 { $name } 님이 없어, 그 이름을 쓰는 사람이 { $state } 상태가 됩니다
done-lifted = { $name } 님은 더 이상 { $state } 상태가 아닙니다
done-let-in = 이제 { $name } 님이 들어올 수 있습니다
done-room-taken = 방장이 되었습니다
done-room-closed = { $name } 방을 닫았습니다
done-announced = 공지했습니다: { $text }
done-shows-password = { $shows ->
    [true] TV에 서버 비밀번호를 표시합니다
   *[false] TV에 서버 비밀번호를 표시하지 않습니다
}
done-tv-set = TV 화면: { $choice }

## What a correction would change

change-corrected = { $number }번 경기: { $new } (이전: { $old })
change-replayed = { $number }번 경기를 다시 합니다 (이전: { $old })
change-stopped = 진행 중인 { $one } 대 { $two } 경기가 중단됩니다
change-walkover = { $name } 님의 진행 중인 경기가 중단되고 부전패가 됩니다
change-champion = { $name } 님이 우승자가 됩니다
change-no-champion = 남은 경기를 치를 때까지 우승자가 없습니다
change-undone = { $number }번 경기가 무효가 됩니다 ({ $old })
change-undone-and-paired = { $number }번 경기가 무효가 되고({ $old }) { $one } 대 { $two } 경기가 됩니다
change-paired = { $number }번 경기는 { $one } 대 { $two } 경기가 됩니다
change-cancelled = { $tournament } 대회가 우승자 없이 끝나며 다시 열 수 없습니다
change-deleted = { $tournament } 대회와 대진표가 영구 삭제됩니다. 경기 기록은 남습니다
change-more = 외 { $count }건의 변경
change-title-vacant = 우승자 없이 끝납니다

## When the two sides do not understand each other

protocol-unreadable = 서버가 읽을 수 없는 메시지를 보냈습니다: { $why }. 호스트에게 알리세요
protocol-newer = 서버가 이 버전이 모르는 것을 사용합니다: { $name }. minoduel을 업그레이드하세요
protocol-field = 서버가 이 버전에서 쓸 수 없는 설정을 사용합니다({ $why }). minoduel을 업그레이드하세요
protocol-snapshot = 서버가 불가능한 상태를 보냈습니다(`{ $what }`). 호스트에게 알리세요
channel-handshake = 연결 절차가 손상되었거나 minoduel의 것이 아닙니다
channel-damaged = 메시지가 도중에 손상되었거나 중복되었습니다
download-missing = 서버가 파일을 보내지 않았습니다. 호스트에게 알리세요
server-silent = 서버가 응답하지 않습니다. 네트워크와 서버 실행 여부를 확인하세요
key-changed-command = 이 주소의 키가 바뀌어 다른 서버일 수 있으므로 비밀번호나 키를 보내지 않았습니다. 호스트가 새로 설치했다고 하면 --accept-new-key를 붙여 다시 실행하세요
server-has-stopped = 서버가 멈췄습니다
not-a-code = 이름 코드가 아닙니다. 코드는 이름, 콜론, 영숫자 26자입니다
not-a-host-key = 호스트 키가 아닙니다. 키는 영숫자 26자입니다
bytes-too-few = 중간에 끝납니다
bytes-too-many = 끝난 뒤에 { $count }바이트가 더 있습니다
bytes-wrong-length = 길이가 맞지 않습니다

## Why the server cannot use its records

store-slow = 디스크가 너무 느립니다
store-busy = 너무 바쁩니다
store-stopping = 멈추는 중입니다
store-none = 기록을 남기지 않습니다
store-unknown-player = 플레이어를 찾지 못했습니다. 다시 접속하세요

## Profiles, seasons, rosters and check-in

refusal-no-such-player = 이 서버에 { $name } 님은 없습니다
refusal-no-such-season = { $name } 시즌은 없습니다
refusal-no-season = 이 서버에는 아직 시즌이 없습니다
refusal-season-exists = { $season } 시즌이 이미 있습니다
refusal-season-closed = { $season } 시즌은 끝났습니다. 먼저 다시 여세요
refusal-season-unfinished = { $tournament } 대회가 아직 열려 있습니다. 먼저 끝내거나 취소하세요
refusal-season-full = 한 시즌의 대회는 최대 { $limit }개입니다
refusal-too-many-seasons = 결과가 없는 시즌이 너무 많습니다. 그중 하나를 쓰거나 호스트에게 삭제를 요청하세요
refusal-not-season-organiser = { $season } 시즌의 주최자나 호스트만 할 수 있습니다
refusal-in-other-season = { $tournament } 대회는 { $season } 시즌에 속해 있습니다. 먼저 거기서 빼세요
refusal-not-in-season = { $tournament } 대회는 { $season } 시즌에 없습니다
refusal-seeding-needs-season = 시즌 순위로 시드를 배정하려면 시즌을 지정하세요
refusal-too-many-organisers = 주최자는 { $limit }명까지 추가할 수 있습니다
refusal-not-co-organiser = { $name } 님은 해제할 수 있는 주최자가 아닙니다
refusal-roster-too-late = 대회가 시작되었으니 늦은 사람은 한 명씩 추가하세요
refusal-no-check-in = 이 대회는 체크인이 꺼져 있습니다. 먼저 켜세요
refusal-too-few-checked-in = 체크인한 사람이 두 명보다 적습니다
notice-check-in = { $tournament } 대회의 체크인이 시작되었습니다. 체크인해야 참가할 수 있습니다
notice-dropped = 체크인하지 않아 { $tournament } 대회에서 빠졌습니다. 참가를 요청할 수 있습니다
done-added-all = { $already ->
    [0] { $added }명을 추가했습니다
   *[other] { $added }명을 추가했습니다. { $already }명은 이미 있습니다
}
done-check-in-set = { $is_on ->
    [true] 체크인을 시작했습니다. 체크인하지 않은 사람은 시작할 때 빠집니다
   *[false] 체크인을 껐습니다
}
done-checked-in = 체크인 완료: { $names }
done-organiser-added = 이제 { $name } 님도 주최자입니다
done-organiser-removed = { $name } 님은 더 이상 주최자가 아닙니다
done-season-created = { $season } 시즌을 만들었습니다. 주최자는 나입니다
done-scoring-set = { $season } 시즌의 포인트를 바꿨습니다. 지난 대회에도 적용됩니다
done-season-set = { $is_in ->
    [true] { $tournament } 대회를 { $season } 시즌에 넣었습니다
   *[false] { $tournament } 대회를 { $season } 시즌에서 뺐습니다
}
done-season-closed = { $season } 시즌이 우승자 없이 끝났습니다
done-season-won = { $season } 시즌이 끝났습니다. 우승자는 { $champion } 님입니다
done-season-reopened = { $season } 시즌을 다시 열었습니다
done-season-deleted = { $season } 시즌을 삭제했습니다
change-dropped = 체크인하지 않은 { $count }명이 빠집니다: { $names }
refusal-last-organiser = 시즌에는 주최자가 한 명 이상 있어야 합니다. 먼저 다른 주최자를 추가하세요
change-season-follows = { $season } 시즌의 순위를 다시 계산합니다. 선두나 우승자가 바뀔 수 있습니다
