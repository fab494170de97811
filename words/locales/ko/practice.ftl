## The lesson

lesson-title = 배우기: { $step }/{ $steps }단계
lesson-move = 블록을 표시된 자리 위로 옮긴 뒤 떨어뜨리세요. 가득 찬 줄은 지워집니다.
lesson-rotate = 표시에 맞게 블록을 돌리세요. 아래의 윤곽이 떨어질 자리입니다.
lesson-hold = 이 블록은 맞지 않습니다. 홀드로 보관하고 다음 블록을 놓으세요.
lesson-tuck = 틈 위로 옮기세요. 블록이 닿을 때까지 아래로 내리는 것이 소프트 드롭입니다. 왼쪽 지붕 밑으로 밀어 넣고 떨어뜨리세요.
lesson-attack = 줄을 지우면 상대에게 쓰레기 줄을 보냅니다. 한 줄은 0, 네 줄을 한 번에 지우면 4줄입니다.
lesson-cancel = 빨간 막대는 내게 오는 쓰레기 줄입니다. 지금 줄을 지워 상쇄하지 않으면 올라옵니다.
lesson-t-spin = T를 돌려 끼우는 것이 T스핀입니다. 오른쪽 회전, 왼쪽 한 칸, 바닥까지 소프트 드롭, 다시 오른쪽 회전, 하드 드롭.
lesson-closing = 낮고 구멍 없이 쌓으면서, 상대가 꼭대기에 닿을 때까지 공격하세요.
step-done = 좋아요!
lesson-done = 잘했어요!
step-missed = 그 자리가 아닙니다. 다시 해 보세요.
previous-step = 이전 단계
next-step = 다음 단계

## Drills

drill-title = 드릴: { $step }/{ $steps }단계
drill-done = 완료했습니다. 실수 { $misses }번.
nothing-to-place = 이 단계에는 놓을 블록이 없습니다.
play-freely = 자유롭게 플레이
place-as-marked = { $is_in_hand ->
    [true] 표시된 자리에 { $piece } 블록을 놓으세요.
   *[false] 홀드한 뒤 표시된 자리에 { $piece } 블록을 놓으세요.
}
hold-is-used = 여기에는 { $piece } 블록을 놓아야 하지만 홀드를 이미 썼습니다. 이 블록을 내리고 다시 해 보세요.

## Free practice

practice-as = { $player } 님의 보드로 연습
better-move-marked = 더 좋은 수가 표시되어 있습니다.
redo = 다시 실행
hint = 힌트
find-perfect-clear = 퍼펙트 클리어 찾기
find-another = 다른 방법 찾기
new-board = 새 보드
edit-board = 보드 편집
set-queue = 넥스트 지정
set-queue-help = TIOL처럼 글자로 적습니다. [S]TIOL은 홀드에 S를 넣습니다.
gravity = { $is_on ->
    [true] 중력: 켬
   *[false] 중력: 끔
}
garbage = 쓰레기 줄
garbage-off = 쓰레기 줄: 끔
garbage-rate = 쓰레기 줄: 분당 { $rate }
lines-a-minute = 분당 줄 수
garbage-help = 0이면 끕니다. 고수는 80줄 정도 보냅니다.
rules-are = 규칙: { $rules }
practice-topped-out = 끝까지 쌓였습니다. 되돌리거나 다시 시작하세요.
thinking = 생각 중…
no-piece-in-play = 조작 중인 블록이 없습니다.
perfect-clear-with = { $order } 순서로 퍼펙트 클리어. { $instruction }
finder-too-high = 네 줄 이하의 보드에서만 퍼펙트 클리어를 찾습니다.
finder-garbage = 대기 중인 쓰레기 줄이 없을 때만 찾을 수 있습니다.
finder-gave-up = 시간이 너무 걸려 퍼펙트 클리어를 찾지 못했습니다.
finder-no-other = 퍼펙트 클리어로 이어지는 다른 첫 수는 없습니다.
finder-impossible = 이 블록들로는 네 줄 안에 퍼펙트 클리어를 할 수 없습니다.

## The editor

editor-help = { $has_pointer ->
    [true] 보드에 그리세요. 가득 찬 줄은 완료할 때 지워집니다.
   *[false] 방향키로 커서를 옮깁니다. 가득 찬 줄은 완료할 때 지워집니다.
}
brush-grey = 회색
paint = 칠하기
fill-row = 줄 채우기
remove-row = 줄 없애기
clear-all = 모두 지우기

## Sharing boards

open-fumen = 보드 링크 열기
fumen = 링크
open-fumen-help = fumen.zui.jp나 이 게임의 보드 링크를 붙여 넣으세요. 여러 페이지면 드릴이 됩니다.
share-board = 보드 공유
share-moves = 수순을 드릴로 공유
share-board-title = 이 보드
share-moves-title = 이 수순의 드릴
board-link-help = 이 링크를 열면 이 서버의 페이지에서 바로 플레이할 수 있습니다.
fumen-link = fumen.zui.jp용 링크
fumen-link-help = 푸멘 편집기에서 열립니다. ‘보드 링크 열기’에도 쓸 수 있습니다.
board-too-high = 링크에는 { $rows }줄까지만 담을 수 있는데 이 보드는 더 높습니다.
fumen-missing = fumen.zui.jp의 보드 링크를 붙여 넣으세요. 링크에는 v115@ 부분이 있습니다
fumen-old = 오래된 형식의 푸멘입니다. 푸멘 편집기에서 열고 다시 복사하세요
fumen-too-long = 푸멘이 최대 길이 { $limit }자를 넘습니다
fumen-too-many-pages = 푸멘이 최대 { $limit }페이지를 넘습니다
fumen-bad-character = 푸멘에 쓸 수 없는 문자가 있습니다: { $character }. 다시 복사하세요
fumen-cut-short = 푸멘이 { $page }페이지에서 잘렸습니다. 다시 복사하세요
fumen-damaged = 푸멘 { $page }페이지가 손상되었습니다: { $what }
fumen-piece-outside = 보드 밖의 블록
fumen-too-many-cells = 너무 많은 칸
fumen-no-colour = 색이 없는 칸
fumen-no-page = { $page }페이지는 없습니다. 이 푸멘은 { $pages }페이지입니다
queue-bad-piece = 블록이 아닙니다: { $character }. I, J, L, S, T, Z, O를 쓰세요. [T]IOL은 T를 홀드합니다
queue-bad-hold = {"["}T]IOL처럼 블록 하나만 홀드할 수 있습니다
queue-too-long = 블록은 최대 { $limit }개까지 지정할 수 있습니다

## The course

course = 드릴
course-help = 개막 빌드, T스핀, 콤보, 피네스를 배웁니다.
course-title = { $name }: { $step }/{ $steps }
course-mirrored = 좌우 반전입니다. { $text }
course-tki-help = 첫 가방으로 T스핀 더블을 합니다. I를 눕히고 S나 Z로 지붕을 만듭니다.
course-dt = DT포
course-dt-help = 두 가방으로 T스핀 더블과 트리플을 잇달아 하는 자리를 만듭니다.
course-pc = 퍼펙트 클리어 개막
course-pc-help = 양쪽 벽에 덩어리를 쌓고 I는 홀드에 남깁니다.
course-pc-second = 퍼펙트 클리어 둘째 가방
course-pc-second-help = 블록 네 개로 빈 곳을 채워 보드를 비웁니다. 홀드의 I도 쓸 수 있습니다.
course-mko-help = T 자리를 남기고 T는 홀드에 둡니다. 지붕은 둘째 가방으로 만듭니다.
course-double = T스핀 더블
course-double-help = 자리 한쪽에 지붕을 얹습니다. T를 세워 소프트 드롭한 뒤 돌려 넣습니다.
course-triple = T스핀 트리플
course-triple-help = 자리 두 줄 위에 지붕을 얹습니다. T를 눕힌 채 그 밑으로 밀고 돌려 넣습니다.
course-four-wide = 4와이드
course-four-wide-help = 블록 다섯 개로 연달아 줄을 지웁니다. 다음 블록이 맞는 모양을 남기세요.
course-downstack = 파내기
course-downstack-help = 블록 네 개로 연달아 줄을 지웁니다. 다음 구멍을 막지 마세요.
course-finesse = 피네스: { $piece }
course-finesse-help = 가장 적은 키로 각 자리에 놓습니다. 벽까지 길게 누르는 것은 한 번으로 칩니다.
club-drill-help = 이 서버의 드릴입니다.
without-marks = 이번에는 표시 없이 합니다.
show-marks = 표시 보기
skip-step = 건너뛰기
step-too-many-keys = 키를 너무 많이 눌렀습니다. 다시 해 보세요.
step-no-clear = 줄이 지워지지 않습니다. 다시 해 보세요.
step-no-spin = T의 마지막 동작은 회전이어야 합니다. 다시 해 보세요.
step-dead-end = 그렇게 두면 다음 블록으로 완성할 수 없습니다. 다시 해 보세요.
miss-count = 실수 { $misses }번
link-bad-drill = 그런 드릴은 없습니다: { $why }

## Puzzles

puzzles = 퍼즐
puzzles-help = 내 실수가 맞힐 때까지 다시 나옵니다.
puzzles-due = 풀 차례 { $count }개
puzzle-title = 퍼즐 { $step }/{ $steps }
puzzle-task = 여기서 실수했습니다. 좋은 수를 찾으세요. 홀드도 쓸 수 있습니다.
puzzle-back-to-back = 백투백이 이어지고 있습니다.
puzzle-combo = 직전 블록 { $count }개가 줄을 지웠습니다.
puzzle-missed = 더 좋은 수가 있습니다. 이 퍼즐은 내일 다시 나옵니다.
puzzles-closing = 틀린 퍼즐은 내일, 나머지는 그 뒤에 다시 나옵니다.
start-puzzles = 시작
stat-due = 풀 차례
stat-unsolved = 미해결
stat-solved = 해결
puzzles-none-due = 지금 풀 퍼즐이 없습니다
puzzles-next = { $days ->
    [0] 다음 퍼즐은 몇 시간 뒤에 나옵니다.
   *[other] 다음 퍼즐은 { $days }일 뒤에 나옵니다.
}
puzzles-all-solved = 모두 해결했습니다. 다른 게임을 분석하면 더 생깁니다.
puzzles-none-yet = 내 게임을 분석하면 큰 실수가 퍼즐이 됩니다.
puzzles-how = 맞힌 퍼즐은 2일, 5일, 12일 뒤에 다시 나오고 그 뒤에는 해결됩니다. 틀린 퍼즐은 다음 날 다시 나옵니다.
drill-skipped = 끝났습니다. 건너뛴 단계가 있어 점수는 없습니다.
club-drill-unreadable = 호스트의 파일에 읽을 수 있는 fumen이 없습니다. 호스트에게 알려 주세요
give-up-puzzle = 정답 보기
