## What only a terminal shows

hint-choose = 선택
hint-open = 열기
hint-mine = 내 경기
hint-view = 다음 탭
hint-done = 완료
hint-more = 더 보기
hint-terms = 용어 설명
hint-add = 추가
hint-clear = 지우기
hint-type = 입력
hint-change = 변경
type-value = 새 값:
type-time = ms 또는 6F:
trial-leave = Tab: 설정으로
trial-enter = Tab: 여기서 시험
chart-height-short = 높이 { $max_height }
chart-attack-short = 공격 { $max_attack }
too-long-to-show = 너무 길어 다 보이지 않습니다. 터미널이 허용하면 클립보드에 복사되어 있습니다.
any-key-goes-back = 아무 키나 누르면 돌아갑니다.
chat-prompt = 채팅:
chat-kept = 쓰던 메시지는 다음 채팅 때까지 보관됩니다
queue-is = 대기열: { $names }
to-play = 참가 방법
first-to-short = { $rounds }선승
viewers = 관전 { $count }
viewers-short = 관전{ $count }
rows-shown = { $total }명 중 { $shown }명
terminal-too-small = 터미널을 { $width }x{ $height } 이상으로 키우세요.
terminal-size = 지금은 { $width }x{ $height }입니다.

## A terminal that cannot tell when a key is let go

no-releases = 이 터미널은 키를 떼는 순간을 알 수 없습니다.
no-releases-medium = 이 터미널은 키를 떼는 순간을 알 수 없습니다. 해결: { $remedy } 또는 `minoduel web`.
no-releases-long = 이 터미널은 키를 떼는 것을 감지하지 못해 길게 눌러도 느립니다. { $left }, { $right } 키는 벽까지, { $floor } 키는 바닥까지 갑니다. 해결 방법: { $remedy } 또는 `minoduel web`.
remedy-multiplexer = { $name } 밖에서 플레이
remedy-wezterm = enable_kitty_keyboard 설정
remedy-windows = Windows Terminal 사용
remedy-macos = iTerm2, Ghostty, kitty 사용
remedy-linux = kitty, foot, Alacritty, Ghostty 사용

## A terminal that cannot show the game

terminal-missing = 터미널이 필요한데 입력이나 출력이 터미널이 아닙니다. 터미널에서 실행하거나 `minoduel watch --json` 또는 `minoduel bot`을 쓰세요
terminal-dumb = 이 터미널은 커서를 옮길 수 없습니다(TERM=dumb). 다른 터미널에서 실행하세요
terminal-legacy = 이 콘솔은 게임을 표시할 수 없습니다. Windows Terminal을 쓰거나 속성에서 ‘레거시 콘솔 사용’을 끄세요
terminal-no-keys = 이 터미널에서 키를 읽을 수 없습니다. 다른 터미널을 써 보세요
cannot-draw = 화면을 그릴 수 없습니다
