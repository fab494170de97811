## The help of minoduel-server

help-server-about = 이 컴퓨터에 접속할 수 있는 누구나 minoduel 경기를 할 수 있게 합니다.
help-server-listen = 접속을 받을 곳: 주소, 포트 또는 둘 다
help-server-public-url = 플레이어가 외부에서 쓰는 주소(예: https://games.example.org). 모든 초대와 QR 코드에 이 주소가 들어갑니다
help-server-data = 서버가 모든 것을 저장하는 폴더 [기본값: MINODUEL_HOME 또는 시스템의 데이터 폴더]
help-server-max-replay-mib = 리플레이가 차지할 수 있는 디스크 용량. 오래된 것부터 지우며, 결과는 항상 남습니다
help-server-name = 플레이어에게 보이는 이름. 기억됩니다 [기본값: 지난번 이름, 처음에는 이 컴퓨터의 이름]
help-server-welcome = 플레이어가 접속할 때 보이는 메시지
help-server-own-password = 플레이하거나 관전하려면 누구나 입력해야 하는 비밀번호. 이때 /api에는 `api-key`의 키가 필요합니다
help-server-discovery = LAN에 서버를 알릴지 여부
help-server-lag-allowance = 한 플레이어의 렉으로 경기가 멈출 수 있는 총 시간. 넘으면 그 플레이어가 집니다
help-server-stop-grace = SIGTERM이나 Ctrl+C 후에 진행 중인 경기를 기다리는 시간. 끝나지 않은 경기는 다음 시작 때 이어집니다
help-server-max-connections = 최대 동시 접속 수
help-server-max-per-address = 주소 하나의 최대 접속 수(루프백 제외)
help-server-trusted-proxies = X-Forwarded-For 헤더를 신뢰할 리버스 프록시의 주소 또는 네트워크
help-server-max-rooms = 동시에 열 수 있는 방의 최대 수
help-server-max-spectators = 방 하나에서 자리 없이 있을 수 있는 최대 인원
help-server-max-bots = 서버가 동시에 실행하는 봇의 최대 수
help-server-log = 로그의 양: off, error, warn, info, debug
help-health = 이 컴퓨터의 서버가 정상이면 0, 아니면 1로 종료
help-backup = 서버의 키, 이름, 플레이어, 기록, 대회, 차단 목록을 새 파일에 복사. 서버가 실행 중이어도 됩니다
help-restore = 백업을 데이터 폴더에 복원하고, 바뀌는 파일은 보관. 먼저 서버를 멈추세요
help-host-link = 호스트 키와, 그 키를 브라우저에 주는 링크를 출력
help-api-key = 비밀번호가 있는 서버에서 /api를 읽는 키를 출력. 서버가 실행 중이어도 됩니다
help-new-api-key = 새 키를 만들어 이전 키를 무효로 함
help-free-name = 이름을 풀어, 다음에 요청하는 사람이 새 레이팅으로 쓰게 함. 서버가 실행 중이어도 됩니다

## Its settings

server-variable-wrong = { $cause }. 그 설정의 MINODUEL_* 환경 변수를 고치세요
log-level-wrong = off, error, warn, info, debug 중 하나를 입력하세요
network-wrong = 10.0.0.2 같은 주소나 10.0.0.0/24 같은 네트워크를 입력하세요

## Starting

listen-in-use = { $address } 주소는 사용 중입니다. 참가할 수 있는 minoduel 서버일 수도 있습니다. 아니면 --listen으로 다른 포트를 고르세요
listen-not-here = { $address } 주소는 이 컴퓨터의 것이 아닙니다. 모든 주소를 쓰려면 --listen 0.0.0.0을 지정하세요
listen-failed = { $address }에서 접속을 받을 수 없습니다({ $why }). --listen으로 다른 주소나 포트를 써 보세요
invitation-play = 플레이:    { $command }
invitation-watch = 관전:      { $command }
invitation-others = 다른 주소: { $addresses }
invitation-browser = 브라우저:  { $url }

## The data folder

data-in-use = { $folder } 폴더에서 다른 서버가 실행 중입니다. 그 서버에 참가하거나, 그 서버를 멈추거나, --data 또는 MINODUEL_DATA로 이 서버에 다른 폴더를 주세요
data-no-locks = { $file } 잠금에 실패해({ $why }) 다른 서버가 손상시킬 수 있습니다. --data로 로컬 디스크의 폴더를 쓰세요
data-newer = { $file } 파일은 더 새로운 minoduel(버전 { $version })의 것입니다. 서버를 업그레이드하거나 --data로 다른 폴더를 쓰세요
data-foreign = { $file } 파일은 minoduel 데이터베이스가 아닙니다. `minoduel-server restore`로 백업을 복원하거나, 파일을 옮기고 새로 시작하세요
data-damaged = { $file } 파일이 손상되었습니다. `minoduel-server restore`로 백업을 복원하거나, 파일을 옮기고 새로 시작하세요
data-key-damaged = { $file } 파일이 손상되었습니다. 사본을 되돌려 놓거나, 삭제해서 서버에 새 키를 주세요
data-locked = 다른 프로그램이 { $file } 파일을 잠갔습니다. 그 프로그램을 닫고 다시 시도하세요
data-unusable = { $file } 사용 불가: { $why }. 디스크에 여유 공간을 두고, 이 사용자가 데이터 폴더와 그 안의 모든 것을 읽고 쓸 수 있게 하세요. 또는 --data로 다른 폴더를 쓰세요
data-read-only = 읽기 전용입니다
data-missing = { $file } 파일이 없습니다. --data로 서버의 폴더를 지정하세요
data-changes-unreadable = 아직 데이터베이스에 없는 변경 사항이 담긴 { $file } 파일을 읽을 수 없습니다: { $why }. 그것 없이 계속하려면 파일을 옮기세요
stored-newer = 더 새로운 minoduel(버전 { $version })의 것입니다. 서버를 업그레이드하세요
document-unreadable = 저장된 { $key } 항목을 읽을 수 없습니다: { $cause }
document-needed = { $unreadable }. 이것 없이는 서버가 시작되지 않습니다. 백업을 복원하거나 SQL "DELETE FROM documents WHERE key = '{ $key }'"로 삭제하세요

## The host's key

host-key-unreadable = 서버가 시작할 때 --data 폴더에 만드는 { $file } 파일을 읽을 수 없습니다
host-key-damaged = { $file } 파일이 손상되었습니다. 삭제하고 서버를 다시 시작하세요
host-key-not-written = { $folder }에 호스트 키를 쓸 수 없습니다
host-key-warning = 둘 중 하나라도 가진 사람은 이 서버의 호스트가 됩니다.
key-line = 키:    { $key }

## Backups

backup-written = { $file } 파일을 썼습니다. 담긴 경기: { $matches }
backup-upgraded = 이 폴더를 만든 이전 릴리스는 이 백업을 열 수 없습니다. 그 릴리스로 돌아갈 수 있으려면, 이 릴리스를 시작하기 전에 그 릴리스로 백업을 하나 더 만드세요
backup-exists = { $file } 파일이 이미 있습니다. 백업에 새 이름을 주세요
path-not-unicode = 경로가 유니코드가 아닙니다
restore-done = { $file } 파일을 { $folder }에 복원했습니다. 담긴 경기: { $matches }
restore-replaced = 바뀐 파일은 { $folder }에 있습니다
restore-new-key = 서버에 키가 생기기 전의 백업이어서 서버의 키가 새로 만들어졌습니다. 그 뒤로 키가 있었다면, 플레이어가 이름을 유지하도록 더 나중의 백업을 먼저 복원한 다음 이 백업을 복원하세요
restore-refused = { $file } 파일을 복원할 수 없어 아무것도 바꾸지 않았습니다
restore-server-running = { $folder } 폴더에서 서버가 실행 중입니다. 멈춘 다음 복원하세요
restore-interrupted = { $folder }의 복원을 마칠 수 없습니다. 다음 시작 때 다시 시도합니다
restore-unfinished = { $folder }의 복원이 끝나지 않았습니다. 서버를 시작하면 마무리됩니다
backup-unreadable = 읽을 수 없습니다({ $why }). 이름과 읽기 권한을 확인하세요
backup-not-a-file = 폴더나 장치입니다. `minoduel-server backup`이 쓴 파일을 지정하세요
backup-empty = 비어 있습니다. 다른 백업을 쓰세요
backup-foreign = minoduel 백업이 아닙니다. `minoduel-server backup`이 쓴 파일을 지정하세요
backup-has-log = 서버가 쓰는 데이터베이스이고, 일부가 옆의 -wal 파일에 있습니다. `minoduel-server --data FOLDER backup FILE`로 그 폴더를 백업해서 복원하세요
backup-damaged = 손상되었거나 잘렸습니다. 다시 복사하거나 다른 백업을 쓰세요
backup-document-unreadable = { $unreadable }. 다른 백업을 쓰세요

## The health check

health-failed = { $address }에 정상인 서버가 없습니다. 로그를 확인하세요
health-silent = 응답하지 않습니다
health-answer = 응답: { $answer }

## The public address

public-url-wrong = https://games.example.org 또는 http://203.0.113.5:7770 같은 전체 URL을 적으세요
public-url-unspecified = 그 주소로는 아무도 접속할 수 없습니다. 플레이어가 외부에서 쓰는 주소를 적으세요
public-url-extras = 사용자 이름과 비밀번호, 그리고 ? 또는 # 뒤의 내용은 빼세요
public-url-socket = 끝에 /ws가 없는 페이지 주소를 적으세요
public-url-too-long = URL은 최대 { $max }자까지 쓸 수 있습니다
