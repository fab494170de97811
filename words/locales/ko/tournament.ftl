## Making one

create-tournament = 대회 만들기
tournament-name-help = 참가자가 로비에서 이 이름으로 대회를 찾습니다.
new-tournament-leaves-room = 대회를 만들면 이 방에서 나갑니다.

## How things stand

stage-won = { $champion } 우승
stage-sign-up = 참가 신청 중
stage-running = 진행 중
stage-paused = 일시 정지
stage-no-champion = 우승자 없이 종료
stage-cancelled = 취소됨
final-first-to = 결승 { $rounds }선승
terms-and-organiser = { $count ->
    [1] { $terms }. 주최자: { $organiser }
   *[other] { $terms }. 주최자 { $count }명: { $organiser }
}
organiser-advice = 참가자를 초대하세요. 직접 뛰려면 참가 신청을 하고, 모두 모이면 시작하세요.
organiser-is-in = 참가 신청했습니다. 다른 사람을 초대하고, 모두 모이면 시작하세요.
paused-by-organiser = 주최자가 일시 정지했습니다
title-played-off = 1위가 동률이라 { $count }명이 결정전을 치릅니다
round-of = { $rounds }라운드 중 { $number }라운드
has-bye = { $name } 부전승
tab-now = 현재
entrants = 참가자
tab-bracket = 대진표
tab-winners = 승자조
tab-losers = 패자조
tab-rounds = 라운드
standings = 순위
champion = 우승
runners-up = 그다음 순위
runner-up = 준우승
called = 경기 호출
listing-next = 다음 경기
called-player = { $is_ready ->
    [true] { $name } (준비)
   *[false] { $name }
}
neither-came = { $one } 대 { $two }: 둘 다 오지 않음
just-ended = 방금 종료
watch-duel = { $one } 대 { $two } 관전, { $score }

## For a player

sign-up = 참가 신청
sign-up-for = { $is_check_in ->
    [true] { $name } 체크인
   *[false] { $name } 참가 신청
}
sign-up-advice = { $has_button ->
    [true] { $name } 대회의 참가 신청을 받고 있습니다
   *[false] { $name } 대회에 참가 신청하려면 Esc를 누르세요
}
ask-to-join = 참가 요청
waiting-for-organiser = 주최자의 승인을 기다리는 중
signed-up = { $name } 이름으로 참가 신청했습니다. 시작하면 호출됩니다
you-are-champion = 우승했습니다!
you-came = 최종 { $place }
you-withdrew = 참가를 취소했습니다
you-are-out = 탈락했습니다. 수고하셨습니다
you-are-not-in = 참가하지 않았습니다
called-to-play = { $opponent } 님과의 경기에 호출되었습니다
called-with-time = { $opponent } 님과의 경기에 호출되었습니다. 남은 시간 { $time }
waiting-for-others = 다른 경기가 끝나기를 기다리는 중
outcome-of = { $is_winner ->
    [true] { $one } 대 { $two }의 승자
   *[false] { $one } 대 { $two }의 패자
}
next-opponent-is = 다음 상대: { $opponent } ({ $round })
your-last-match = 내 지난 경기: { $result }
turned-away = 주최자가 { $tournament } 대회 참가 요청을 거절했습니다
back-to-tournament = 대회로 돌아가기
withdraw = 참가 취소
withdraw-own-question = { $tournament } 대회 참가를 취소할까요?
withdraw-yes = 참가 취소하기
withdraw-title-cost = 우승을 포기하게 됩니다.
withdraw-own-cost = 남은 경기는 모두 패배로 처리됩니다.
withdraw-own-cost-by-points = 남은 경기는 모두 패배로 처리되고 남은 사람들보다 순위가 낮아집니다.
watch-replay = 리플레이 보기

## For the organiser

start-tournament = 대회 시작
resume-tournament = 대회 재개
pause-tournament = 대회 일시 정지
cancel-tournament = 대회 취소
delete-tournament = 대회 삭제
take-over-tournament = 주최자 되기
add-player = 참가자 추가
add-player-help = 이 이름을 가진 사람의 자리를 맡아 둡니다.
time-to-get-ready = 준비 시간 바꾸기
time-to-get-ready-help = 호출된 뒤 이 시간 안에 준비하지 않으면 부전패입니다.
seconds = 초
hand-over-tournament = 주최자 넘기기
new-organiser = 새 주최자
new-organiser-help = 참가자나 접속 중인 사람이어야 합니다.
make-organiser = 주최자로 지정
give-place = 이 자리를 다른 사람에게 넘기기
give-place-help = 이 자리와 전적을 누구에게 넘길까요?
give = 넘기기
decide-match = { $number }번 경기 판정
accept-player = { $name } 승인
reject-player = { $name } 거절
readmit = 다시 참가시키기
move-up = 위로
move-to-top = 맨 위로
move-down = 아래로
withdraw-them = 참가 취소시키기
withdraw-named = { $name } 참가 취소
withdraw-both = 둘 다 참가 취소
withdraw-question = 참가를 취소시킬까요? { $names }
withdraw-cost = 남은 경기는 모두 패배로 처리됩니다.
withdraw-cost-by-points = 남은 경기는 모두 패배로 처리되고 남은 사람들보다 순위가 낮아집니다.
extend-call = 시간 더 주기
correct-result = 결과 수정
award-match = { $winner } 승리로 처리
replay-match = 재경기
both-lose = 둘 다 부전패
correction-help = 확정하기 전에 바뀌는 내용을 보여 줍니다.
preview-change = 변경 내용 보기
rounds-won-by = { $name } 승리 라운드 수
score-is-level = 한쪽이 더 많은 라운드를 이겨야 합니다
preview-title = 변경 내용
confirm-change = 변경 확정
to-decide = 결정할 일이 있습니다. { $questions }
both-absent-help = 따로 정하지 않으면 둘 다 부전패입니다.
neither-came-to = { $number }번 경기에 { $one }, { $two } 둘 다 오지 않았습니다.
asks-to-join = { $name } 님이 참가를 요청했습니다.

## Matches

match-numbered = { $number }번 경기: { $what }
winner-of = { $number }번 승자
loser-of = { $number }번 패자
bye = 부전승
both-withdrew = { $winner }, { $loser } 둘 다 참가 취소
both-lost = { $one }, { $two } 둘 다 부전패
beat-withdrawn = { $winner } 부전승 ({ $loser } 참가 취소)
beat-by-walkover = { $winner } 부전승 ({ $loser } 불참)
beat-awarded = { $winner } { $won }-{ $lost } { $loser } (주최자 판정)
beat-unfinished = { $winner } 승리 ({ $won }-{ $lost }에서 { $loser } 기권 또는 시간 초과)
does-not-count = { $line } (무효)

## On a match's card, where a terminal has two columns for a score and four for a note

score-lost-unplayed = 패
score-won-unplayed = 승
card-live = 진행
card-void = 무효
card-absent = 불참

## Rounds

round-final = 결승
round-grand-final = 최종 결승
round-reset = 결승 리셋
round-third-place = 3위 결정전
round-play-off = 결정전
round-play-off-numbered = 결정전 { $number }
round-losers-final = 패자조 결승
round-losers = 패자조 { $number }라운드
round-winners-final = 승자조 결승
round-winners = 승자조 { $number }라운드
round-semi-finals = 준결승
round-quarter-finals = 8강
round-numbered = { $number }라운드

## Standings. A terminal has six columns for a heading

column-won = 승
column-lost = 패
column-byes = 부전
column-head-to-head = 상대
column-opponents = 상대승
column-play-off = 결정전
column-rating = 레이팅
note-withdrawn-absent = 참가 취소, 불참
note-withdrawn-dropout = 참가 취소, 중도 포기
note-absent = 불참
note-dropout = 중도 포기
note-withdrawn = 참가 취소
nobody-signed-up = 아직 신청한 사람이 없습니다.
seeded-by-rating = 레이팅 순으로 시드를 정하고, 레이팅이 없으면 맨 뒤입니다.
seeded-in-order = 이 순서대로 시드를 정합니다.
seeded-by-rating-with-byes = 레이팅 순으로 시드를 정하고, 레이팅이 없으면 맨 뒤입니다. 부전승은 상위 시드가 받습니다.
seeded-in-order-with-byes = 이 순서대로 시드를 정하고 부전승은 상위 시드가 받습니다.
seeded-at-random = 시드는 시작할 때 추첨합니다.
order-elimination = 같은 라운드에서 탈락하면 공동 순위입니다.
order-round-robin = 승수, 동률자 간 승수(상대), 라운드 득실(+/-) 순입니다.
order-swiss = 승수와 부전승, 상대들의 승수(상대승), 라운드 득실(+/-) 순입니다.
order-play-off = 1위 동률은 결정전으로 가립니다.
order-by-seed = 마지막 기준은 시드입니다.
order-walkover = 부전패는 모든 라운드를 진 것으로 칩니다.
order-missed-round = 상대가 빠진 라운드는 0.5승으로 칩니다.
order-play-off-column = ‘결정전’은 결정전 승수입니다.
order-withdrawn = 참가를 취소한 사람은 순위가 뒤로 갑니다.
order-dropout = 중도 포기자는 경기의 절반 넘게 빠졌으므로 그 경기는 모두 무효입니다.
order-absent = 불참자는 0승으로 최하위입니다.

## The TV

tonights-wins = 오늘의 승수
come-and-play = 함께 플레이해요!
to-play-open = 스캔하거나 접속하세요
tv-choose = TV 화면 고르기
tv-auto = 자동
tv-matches = 진행 중인 경기
tv-bracket = 대진표
tv-standings = 순위
tv-way-in = 접속 방법
tv-password = { $shows ->
    [true] TV에 비밀번호 숨기기
   *[false] TV에 비밀번호 표시
}

## Pools

tab-pools = 조
pool-named = { $letter }조
round-pools = 조별 { $number }라운드
pools-first = 조별 예선 { $count }개 조, 각 조 { $advance }명 진출
pools-progress = 각 조 상위 { $count }명이 본선에 진출합니다
order-pools = 승수, 동률 상대 전적, 라운드 득실(+/-), 시드 순입니다.
order-after-pools = 나머지는 조 순위를 따릅니다.
seeded-into-pools = 시드는 각 조에 고르게 나뉩니다.
seeded-by-season = 시즌 순위, 그다음 레이팅 순으로 시드를 배정합니다.

## Rosters, check-in and organisers

same-as-last-time = 지난번과 같게
same-as-last-time-help = { $name } 대회의 설정, 시즌, 주최자를 그대로 씁니다.
paste-roster = 명단 붙여넣기
load-roster = 명단 파일 불러오기
roster-help = 한 줄에 한 명, 쉼표로 구분한 이름, 스프레드시트의 열 모두 됩니다.
roster-question = { $count }명을 추가할까요?
roster-empty = 명단에 이름이 없습니다
roster-too-large = 명단이 너무 큽니다. 나눠서 추가하세요
roster-not-text = 명단이 UTF-8 텍스트가 아닙니다. "CSV UTF-8"로 저장하거나 이름을 복사해 붙여넣으세요
roster-bad-name = { $line }번째 줄 "{ $name }": { $why }
roster-needs-tournament = 명단을 추가하려면 먼저 내가 주최하는 대회를 여세요
check-in = 체크인
check-in-them = 체크인 처리
check-in-now = 지금 체크인하지 않으면 대회에서 빠집니다
check-in-progress = { $all }명 중 { $count }명이 체크인했습니다. 나머지는 시작할 때 빠집니다.
check-in-advice = { $has_button ->
    [true] "{ $name }" 대회에 체크인하세요
   *[false] "{ $name }" 대회에 체크인하려면 Esc를 누르세요
}
set-check-in = { $is_on ->
    [true] 체크인 끄기
   *[false] 체크인 시작
}
note-not-checked-in = 체크인 안 함
organisers = 주최자
add-organiser = 주최자 추가
add-organiser-help = 그 사람도 똑같이 운영할 수 있습니다.
remove-organiser = 주최자 해제
make-co-organiser = 공동 주최자로 지정
roster-twice = 명단에 같은 이름이 두 번 있습니다. 하나를 지우거나, 서로 다른 사람이면 이름을 바꾸세요
