## The page's own parts

this-screen = 이 화면
side-panel = 보드 옆 패널
board = 보드
say-something = 메시지 입력
typing = 입력 중입니다. Esc를 누르면 게임으로 돌아갑니다.
file-to-open = 리플레이 또는 설정 파일
seats = 자리
position = 재생 위치
speed = 속도
views = 보기
qr-code = 링크의 QR 코드
link = 링크
copy = 복사
pad-hold = 홀드
pad-drop = 드롭
pad-aim = 조준
game-is-on = 게임 진행 중
no-key = 키 없음

## When the page cannot run. The first two are followed by the command for a terminal

browser-too-old = 이 브라우저는 너무 오래되었습니다. Chrome 85, Safari 16.4, Firefox 114 이상을 쓰세요.
browser-needs-wasm = 게임에 필요한 WebAssembly가 꺼져 있습니다. 켜거나 다른 브라우저를 쓰세요.
browser-needs-scripts = minoduel에는 JavaScript가 필요합니다. 브라우저 설정에서 켜 주세요.
page-not-loaded = 게임이 멈췄습니다. 페이지를 새로 고치세요.
language-not-loaded = 언어를 불러오지 못했습니다. 연결을 확인하고 새로 고치세요

## The connection, other tabs and storage

server-unreachable = 서버에 연결할 수 없습니다
connection-lost = 연결이 끊겼습니다
not-the-server = 서버가 아닌 곳에서 응답했습니다
server-restarted = 서버가 다시 시작되었습니다
page-outdated = 서버의 페이지 버전이 다릅니다. 새로 고치세요
moved-to-other-tab = 다른 탭에서 플레이 중이라 이 탭은 관전만 합니다
in-other-tab = 다른 탭에서 이 방에 들어와 있어 이 탭은 관전만 합니다
browser-will-not-store = 브라우저가 저장을 허용하지 않아 페이지를 닫으면 사라집니다
browser-keeps-no-name = 이 브라우저는 아무것도 저장하지 않아 이름을 유지할 수 없습니다
replays-unreadable = 리플레이를 읽을 수 없습니다
replay-not-kept = 더 이상 보관되어 있지 않습니다

## The page with no server

works-offline = 이제 네트워크 없이도 이 페이지가 열립니다. 브라우저 메뉴에서 설치할 수도 있습니다.
page-has-no-server = 다른 기기의 사람과 하려면 게임을 호스트하는 사람의 링크를 여세요.
link-needs-server = 이 페이지에는 게임 서버가 없는데 그 링크에는 서버가 필요합니다. 보낸 사람에게 서버 링크를 요청하세요.
or-play-in-terminal = 터미널에서도 플레이할 수 있습니다:
