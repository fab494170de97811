## Duels with no server: against a bot, and two people on one device

two-players = 2인 대전
two-players-help = 옆에 있는 사람과 키보드 하나 또는 게임패드로 대전합니다.
player-number = 플레이어 { $number }
bot-name = 봇 레벨 { $level }
names-must-differ = 두 플레이어의 이름이 달라야 합니다
start-match = 시작
end-match = 경기 끝내기
leave-duel-cost = 경기가 승자 없이 끝납니다.
loading-bot = 봇을 불러오는 중…
bot-has-stopped = 경기를 일시 정지했습니다
controls-of = 플레이어 { $number } 키
action-of = 플레이어 { $number }: { $action }
copy-handling = 설정의 조작 감도 복사
keys-of-two = 앞은 플레이어 1, 뒤는 플레이어 2의 키입니다.
two-need-keys = 2인 대전에는 키보드나 각자의 게임패드가 필요합니다.
two-without-releases = 이 터미널은 키를 뗀 것을 알 수 없습니다. 한 사람이 누르고 있는 키는 다른 사람이 키를 누르면 멈추므로, 둘 다 한 번씩 눌러야 합니다.
two-in-browser = 브라우저에서는 둘 다 키를 누르고 있을 수 있습니다.
play-here-anyway = 그래도 여기서 플레이
end-match-question = 경기를 끝낼까요?
player-has-no-key = { $name }: ‘{ $action }’에 키가 없습니다
