## The viewer

review = 분석
play-replay = 재생
replay-paused = 정지
solo-by = { $name } 님의 { $mode }
previous-piece = 이전 블록
next-piece = 다음 블록
play-from-here = 여기서부터 연습
next-player = 다음 플레이어
all-players = 모든 플레이어
swap-sides = 좌우 바꾸기
share-moment = 이 장면 공유
share-moment-help = 이 링크는 리플레이의 { $time } 지점을 엽니다.
save-file = 파일 저장
key-play = 재생, 정지
key-jump = 5초 뒤로, 앞으로
key-speed = 빠르게, 느리게
key-frame = 한 프레임씩
key-piece = 한 블록씩
key-tenth = 0~90% 지점으로
key-ends = 처음, 끝으로
key-mistake = 이전, 다음 실수
chart-height = 쌓인 높이 (최대 { $rows }줄)
chart-attack = 보낸 줄 (최대 { $lines })

## Files

open-replay = 리플레이 열기
open-replay-help = .mdr 파일 또는 TETR.IO의 .ttrm, .ttr 파일 경로입니다.
path-empty = 먼저 경로를 입력하세요
replay-not-saved = 리플레이가 저장되지 않았습니다
cannot-play = 재생할 수 없습니다({ $name }): { $why }
that-replay = 리플레이
replay-not-on-server = 서버에 없습니다
no-replay-in-match = 경기 중에는 리플레이를 열 수 없습니다
replay-foreign = minoduel 리플레이가 아닙니다. TETR.IO 리플레이는 이름이 .ttrm 또는 .ttr로 끝나야 합니다
replay-too-large = 최대 크기 64 MiB를 넘습니다
replay-newer = 더 새로운 minoduel의 리플레이입니다({ $what }). 업그레이드하세요
replay-cut-short = 파일이 잘렸습니다. 다시 복사하세요
replay-damaged = 손상되었거나 변조되었습니다: { $why }

## The review

reviewing = 모든 수를 살펴보는 중… { $percent }%
no-mistakes = 실수를 찾지 못했습니다.
review-failed = 분석에 실패했습니다: { $why }.
analysis-failed = 봇을 불러오거나 실행할 수 없습니다. 연결을 확인하세요
accuracy = 정확도 { $percent }%, 실수 { $mistakes }개
no-moves = 둔 수 없음
not-fully-reviewed = 일부만 분석됨
chart-danger = 위험도
chart-lead = 우세와 열세: { $name }
move-played = 둔 수
move-better = 더 좋은 수
earlier = 이전
later = 다음
review-pieces = 현재 { $piece }, 홀드 { $hold }, 넥스트 { $next }
mistake-cost = -{ $lines }줄
advice-cost = 공격 약 { $lines }줄의 손해입니다.

## Kinds of mistake, each with why it is one

flaw-top-out = 게임 오버
flaw-top-out-why = 이 수로 게임이 끝났습니다.
flaw-perfect-clear = 퍼펙트 클리어 놓침
flaw-perfect-clear-why = 보드를 비울 수 있었습니다.
flaw-t-spin-single = T스핀 싱글 놓침
flaw-t-spin-double = T스핀 더블 놓침
flaw-t-spin-triple = T스핀 트리플 놓침
flaw-quad = 쿼드 놓침
flaw-attack-why = 지금 공격할 수 있었습니다.
flaw-misdrop = 미스 드롭
flaw-misdrop-why = 자리를 살짝 벗어나 구멍이 생겼습니다.
flaw-hole = 구멍 생김
flaw-hole-why = 빈칸을 덮었습니다.
flaw-blocked-slot = T스핀 막음
flaw-blocked-slot-why = T 블록이 들어갈 자리를 망쳤습니다.
flaw-took-garbage = 쓰레기 줄 받음
flaw-took-garbage-why = 줄을 지웠다면 막을 수 있었습니다.
flaw-back-to-back = B2B 끊김
flaw-back-to-back-why = 일반 클리어는 쿼드와 스핀의 보너스를 끊습니다.
flaw-combo = 콤보 끊김
flaw-combo-why = 한 줄 더 지울 수 있었습니다.
flaw-buried = 쓰레기 줄 덮음
flaw-buried-why = 쓰레기 줄의 구멍을 덮었습니다.
flaw-clear = 클리어 놓침
flaw-clear-why = 지금 줄을 지우는 편이 나았습니다.
flaw-wasted-t = T 낭비
flaw-wasted-t-why = T스핀에 쓰도록 아껴 두세요.
flaw-wasted-i = I 낭비
flaw-wasted-i-why = 쿼드에 쓰도록 아껴 두세요.
flaw-burn = 약한 클리어
flaw-burn-why = 줄만 쓰고 공격은 거의 없습니다.
flaw-dependency = I 의존
flaw-dependency-why = I 블록만 들어가는 틈이 생깁니다.
flaw-too-high = 너무 높이 쌓음
flaw-too-high-why = 더 낮은 자리가 있었습니다.
flaw-setup = T스핀 준비 놓침
flaw-setup-why = 더 좋은 수는 T 자리를 만듭니다.
flaw-rough = 울퉁불퉁함
flaw-rough-why = 울퉁불퉁하면 맞는 블록이 줄어듭니다.
flaw-awkward = 넥스트와 안 맞음
flaw-awkward-why = 다음 블록들을 놓을 좋은 자리가 없습니다.

## What is wrong with a file

replay-mismatch = 기록대로 재생되지 않습니다: { $why }
replay-place = { $what }({ $round }라운드, { $tick }틱)
replay-wrong-inputs = 입력이 맞지 않습니다
replay-wrong-rounds = 라운드 수가 맞지 않습니다
replay-wrong-players = 플레이어가 맞지 않습니다
replay-wrong-state = 체크섬이 맞지 않습니다
replay-wrong-result = 결과가 맞지 않습니다
replay-no-version = 버전이 없습니다
replay-format = 형식 { $version }
replay-rule = 규칙 { $name }
replay-mode = 모드 { $name }
tetrio-too-large = TETR.IO 리플레이의 한도인 { $limit } MiB보다 큽니다
tetrio-too-long = 한도인 6시간보다 깁니다
tetrio-foreign = TETR.IO 리플레이가 아닙니다
tetrio-older = TETR.IO의 예전 형식이라 여기서는 재생할 수 없습니다
tetrio-newer = TETR.IO 형식 { $version } 파일입니다. 여기서는 형식 1만 재생할 수 있습니다
tetrio-empty = 라운드가 없습니다
tetrio-players = 여기서는 2인 TETR.IO 경기만 재생할 수 있는데, 이 경기는 { $count }명입니다
tetrio-mode = TETR.IO의 { $name } 모드라 여기서는 재생할 수 없습니다
tetrio-option = 여기서는 재생할 수 없는 TETR.IO 옵션({ $option })을 씁니다
tetrio-mismatch = TETR.IO의 기록대로 재생되지 않습니다. { $round }라운드에서 { $name } 님의 { $what }: 기록은 { $recorded }, 재생 결과는 { $played }
total-pieces = 블록 수
total-lines = 지운 줄 수
total-attack = 공격 줄 수
total-garbage-cleared = 지운 쓰레기 줄 수
move-keys = 키: { $keys }.
move-sequel = 다음은 표시대로: { $moves }.
flaw-t-spin = T스핀 놓침
flaw-follow-up = 후속 공격 놓침
flaw-follow-up-why = 더 좋은 수를 두면 다음 블록으로 공격할 수 있습니다.
this-is-me = 내 게임입니다
this-is-not-me = 내 게임이 아닙니다
name-claimed = 이제 { $name } 이름의 게임이 성장 기록에 들어갑니다. 이 게임에서 나온 퍼즐: { $puzzles }개.
name-given-up = 이제 { $name } 이름의 게임은 성장 기록에 들어가지 않습니다.
on-tetrio = { $title }(TETR.IO)
outcome-duel = { $name } 승리 { $won }-{ $lost }
outcome-battle = { $name } 승리
outcome-unfinished = 미완료
tetrio-not-loaded = TETR.IO 리플레이를 읽는 기능을 불러오거나 실행하지 못했습니다. 서버 연결을 확인하세요
replay-too-many-pieces = 한순간에 블록이 { $at_once }개를 넘거나 전체가 { $limit }개를 넘습니다
