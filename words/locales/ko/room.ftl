## A room

against-bots = 봇과 배틀로얄
against-bot = 봇과 대전
free-seat = 빈자리. 친구를 초대하거나 봇을 추가하세요.
you-marker = (나)
next-to-play = 다음 차례
warm-up = 몸풀기
seat-ready = 준비 완료
seat-not-ready = 준비 안 됨
seat-waiting = 대기 중
away = 자리 비움
owner = 방장
seconds-left = { $seconds }초 남음
seats-taken = { $seats }자리 중 { $taken }명
ready-count = { $count }명 준비
battles-unrated = 배틀로얄은 레이팅에 반영되지 않습니다
ping-too-high = 핑이 { $ping } ms로 { $limit } ms를 넘어 게임이 끊길 수 있습니다.
with-changes = 변경된 규칙: { $changes }
pick-team-advice = 팀을 고르지 않으면 바뀔 수 있습니다
room-is-locked = 비밀번호가 있는 방이며 경기는 비공개입니다
spectators = 관전: { $names }
more-people = 외 { $more }명
walkover-warning = 제시간에 준비하지 않으면 부전패입니다
organiser-asked = 시간이 지났습니다. 주최자가 결정합니다
invite-command = 초대: { $command }
invite-link = 또는 { $link }
all-in-one-team = 모두 같은 팀입니다. 누군가 팀을 바꿔야 합니다
ready-starts = 준비 완료. { $seconds }초 안에 시작합니다
ready-needs-players = 준비 완료. 다른 플레이어를 기다리는 중…
ready-needs-most = 준비 완료. 다른 사람들을 기다리는 중…
ready-needs-opponent = 준비 완료. 상대를 기다리는 중…
ready-for = 준비 완료. { $name } 님을 기다리는 중…
round-is-on = 라운드 진행 중입니다. 다음 라운드부터 참가할 수 있습니다
you-are-playing = 경기 중입니다
you-are-watching = 관전 중입니다
you-are-queued = 대기열 { $place }번째입니다
queue-place = 대기 { $place }번째
prompt-ready = { $is_touch ->
    [true] 준비되면 ‘준비’를 누르세요
   *[false] 준비되면 Enter를 누르세요
}
prompt-your-turn = { $is_touch ->
    [true] 내 차례! { $seconds }초 안에 ‘준비’를 누르세요
   *[false] 내 차례! { $seconds }초 안에 Enter를 누르세요
}
prompt-call = { $is_touch ->
    [true] 내 차례! { $seconds }초 안에 ‘준비’를 누르세요. 상대: { $name }
   *[false] 내 차례! { $seconds }초 안에 Enter를 누르세요. 상대: { $name }
}
your-turn = 내 차례입니다!
your-turn-help = 상대가 기다리고 있습니다. 지금 준비하지 않으면 자리를 잃습니다.
not-now = 나중에
match-is-waiting = 경기가 기다리고 있습니다!

## What can be done in a room

ready = 준비
not-ready = 준비 취소
rematch = 재대결
next-round = 다음 라운드
play-again = 다시 하기
next-match = 다음 경기
continue-on = 계속
back-to-room = 방으로
resign = 기권
spectate = 관전하기
end-round = 지금 라운드 끝내기
go-to-match = 내 경기로 가기
queue-elsewhere = { $room } 방 대기열에 서기
queue-elsewhere-key = Q를 누르면 { $room } 방 대기열에 섭니다: { $who }
show-result = 결과 보기
watch-the-match = 경기 보기
rules-and-options = 규칙과 옵션
organise = 대회 운영
tournament = 대회
add-bot = 봇 추가
fill-with-bots = 봇으로 채우기
change-bot = 봇 바꾸기
add = 추가
change = 변경
remove = 내보내기
kick-someone = 강퇴하기
hand-over-room = 방장 넘기기
pick-team = { $is_in ->
    [true] { $team } 팀에 남기
   *[false] { $team } 팀 참가
}
any-team = 아무 팀이나

## The form for a room

new-room = 새 방
create-room = 방 만들기
apply = 적용
room-name = 방 이름
room-name-help = 친구가 로비에서 이 이름으로 방을 찾습니다.
room-password-help = 정하면 비밀번호나 링크가 있는 사람만 들어옵니다.
only-owner-changes = 방장이 경기 사이에 바꿀 수 있습니다.
change-cancels-battle = 규칙이나 옵션을 바꾸면 이번 배틀로얄은 취소됩니다.
apply-help = 적용하기 전에는 바뀌지 않습니다.
room-needs-name = 방 이름을 입력하세요
room-exists = { $name } 방이 이미 있습니다. 다른 이름을 고르세요
more-options = 추가 옵션
handicaps = 핸디캡
handicaps-help = 실력 차이가 나도 접전이 되게 합니다.
all-rules = 모든 규칙

## Invitations

invite-title = 초대하기
invitation-tournament = 이 링크를 열면 { $name } 대회에 참가 신청됩니다.
invitation-room = 이 링크를 열면 { $name } 방의 자리나 대기열에 들어갑니다.
invitation-lobby = 이 링크를 열면 브라우저에서 플레이하거나 관전할 수 있습니다.
invitation-has-password = 링크에 비밀번호가 들어 있습니다.
invitation-command = 터미널에서는:

## A match and its result

no-signal = 연결 끊김
no-signal-help = 서버를 기다리는 중…
match-paused = 일시 정지
paused-for-all = 모두 돌아올 때까지
paused-for = 기다리는 중
starts-in-short = { $seconds }초 후
is-disconnected = { $name } 님의 연결이 끊겼습니다
result-wins = { $winner } 승리
result-draw = 무승부
result-cancelled = 경기 취소
rounds-score = 라운드 { $one } - { $two }
last-opponent = 마지막 상대
resigned = { $name } 기권
timed-out = { $name } 시간 초과
reason-draw = 세 라운드가 무승부
reason-cancelled = 패자 없음
beat = { $winner } { $won }-{ $lost } { $loser }
duel-undecided = { $is_drawn ->
    [true] { $one } 대 { $two } 무승부
   *[false] { $one } 대 { $two } 경기 취소
}
battle-won = { $count }인 배틀로얄 { $winner } 우승
battle-undecided = { $is_drawn ->
    [true] { $count }인 배틀로얄 무승부
   *[false] { $count }인 배틀로얄 취소
}
round-won-by = { $round }라운드 { $winner } 승리
round-drawn = { $round }라운드 무승부
round-places = 이번 라운드 순위. { $rounds }선승
ready-of = { $total }명 중 { $count }명 준비
is-ready = { $name } 준비 완료
wants-rematch = { $name } 님이 재대결을 원합니다
you-are-ready = 상대를 기다리는 중
opponent-left = 상대가 나갔습니다
starts-in = { $seconds }초 후 시작
your-turn-short = 내 차례! { $seconds }초

## The wait for a server or a match

going-to-match = 경기로 이동 중…
waiting-in-room = { $room } 방에서 플레이어를 기다리는 중…
waiting-for-match = 경기를 기다리는 중…
to-play-command = 참가하려면: { $join }
trying-again = { $why }. 다시 시도하는 중…
reconnecting-with-match = 서버가 멈췄습니다. 경기는 10분간 보존됩니다. 다시 연결하는 중…
reconnecting-stopped = 서버가 멈췄습니다. 다시 연결하는 중…
reconnecting = 연결이 끊겼습니다. 다시 연결하는 중…

## News

queued-news = 자리가 다 찼습니다. 대기열 { $place }번째입니다
place-lost = 너무 오래 자리를 비워 순서를 잃었습니다
bot-gone = 자리를 비운 사이 봇이 나갔습니다. 다시 추가하세요
match-gone = 연결이 끊긴 사이 경기가 끝났습니다. 결과가 났다면 경기 기록에 있습니다
match-abandoned = 경기 도중에 나가 경기가 끝났습니다. 결과는 경기 기록에 있습니다
told-later = 다시 연결되면 서버에 전달됩니다
finish-match-first = 먼저 경기를 끝내세요
chat-between-matches = 경기가 끝난 뒤에 채팅할 수 있습니다
not-sent-offline = 연결이 없어 보내지 못했습니다. 연결되면 다시 시도하세요
not-sent-no-room = 방에 없어서 보내지 못했습니다
not-sent = 보내지 못했습니다: { $why }
maybe-not-sent = 연결이 끊겨 마지막 메시지가 전송되지 않았을 수 있습니다
maybe-not-done = 연결이 끊겨 처리되지 않았을 수 있습니다

## A bot or a spectator with no screen

status-reconnecting = 다시 연결하는 중: { $reason }
status-reconnected = 다시 연결됨
status-in-room = { $room } 방에 입장: { $name }
status-no-players = 플레이어를 기다리는 중
status-seats-free = 자리가 차기를 기다리는 중
status-no-opponent = 상대를 기다리는 중
