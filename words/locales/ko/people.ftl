## Names, and who plays on a device

name-empty = 먼저 이름을 입력하세요
name-too-long = 이름은 최대 { $limit }자입니다
name-help = 다른 사람에게 보이며 레이팅이 이 이름에 기록됩니다.
rename = 이름 바꾸기
new-name = 새 이름
rename-help = 이름을 바꿔도 레이팅, 순위, 기록은 유지됩니다.
switch-player = 플레이어 전환
switch = 전환
new-player = 다른 사람
switch-player-help = 이 기기의 플레이어마다 레이팅이 따로 있습니다. 새 이름은 처음부터 시작합니다.
players-and-devices = 다른 플레이어와 기기
carry-name = 다른 기기에서 이 이름 사용
enter-code = 코드 입력
code = 코드
enter-code-help = 다른 기기나 호스트에게서 받은 코드입니다.
carry-name-help = 다른 기기에서 링크를 열거나 ‘코드 입력’을 고르세요. 코드가 있으면 누구나 { $name } 님으로 플레이할 수 있습니다.
no-code-for-guest = 이 서버에서 소유한 이름에만 코드가 있습니다
name-kept = 이 서버에서의 이름: { $name }
name-changed = 이제 { $name } 님입니다
guest-because = 게스트로 플레이합니다: { $why }
guest-name = 게스트 { $number }

## Passwords, and a server whose key has changed

room = 방
server = 서버
room-has-password = 이 방에는 비밀번호가 있습니다.
server-has-password = 이 서버에는 비밀번호가 있습니다.
wrong-password = 비밀번호가 틀렸습니다.
enter = 입장
key-question = 같은 서버가 맞나요?
key-changed = 이 서버의 키가 이전과 다릅니다.
key-changed-help = 호스트가 서버를 새로 설치했거나 누군가 사칭하고 있을 수 있습니다. 비밀번호나 코드는 보내지 않았습니다. 신뢰하기 전에 호스트에게 확인하세요.
key-refuse = 연결하지 않기
key-accept = 신뢰하고 연결

## The host's tools

people-title = 사람들
nobody-else = 다른 사람이 없습니다.
mute = 채팅 금지
unmute = 채팅 금지 해제
kick = 강퇴
unkick = 강퇴 해제
ban = 차단
unban = 차단 해제
ban-question = { $name } 님을 차단할까요?
ban-cost = 해제할 때까지 사용한 모든 기기에서 서버에 접속할 수 없습니다.
ban-yes = 차단하기
kicked = 강퇴
muted = 채팅 금지
banned = 차단
kept-out = 입장 제한
kept-out-help = 차단된 { $banned } 님과 네트워크나 기기가 같습니다.
kept-out-news = { $banned } 님 차단 때문에 { $name } 님이 들어오지 못합니다. 호스트 도구의 ‘사람들’에서 허용할 수 있습니다
let-in = 입장 허용
announce = 공지하기
announce-help = 서버의 모든 사람에게 보입니다.
message = 내용
send = 보내기
make-recovery-code = 복구 코드 만들기
make-code = 코드 만들기
recovery-code = 복구 코드
recovery-help = 이름이 저장된 기기를 잃어버린 사람을 위한 것입니다.
recovery-code-help = { $name } 님에게만 주세요. 링크를 열거나 ‘코드 입력’을 고르면 됩니다. 하루 안에 한 번만 쓸 수 있고 다른 기기는 로그아웃됩니다.
take-room = 이 방의 방장 되기
close-room = 방 닫기
close-room-named = { $name } 방 닫기
close-room-help = 경기가 취소되고 모두 방에서 나갑니다.
host-in-browser = 브라우저에서 호스트 도구 열기
host-link-help = 이 링크를 열면 누구나 호스트 권한을 갖습니다.
open-to-internet-title = 누구나 들어올 수 있습니다
wrong-host-key = 이 서버의 호스트 키가 아닙니다
