## Reaching a server

link-refused = { $address }에 서버가 없습니다. 주소를 확인하거나 거기서 `minoduel host`로 서버를 여세요
link-silent = { $address }에서 응답이 없습니다. 주소와 호스트의 방화벽을 확인하세요
link-unreachable = { $address }에 연결할 수 없습니다({ $why }). 주소와 네트워크를 확인하세요
link-stranger = { $address }에 있는 것은 minoduel 서버가 아닙니다({ $why }). 주소와 포트를 확인하세요
link-behind-proxy = { $address }의 프록시가 뒤의 서버에 닿지 못합니다(HTTP { $status }). 호스트에게 서버 실행을 요청하세요
link-certificate = { $address }의 인증서: { $fault }
certificate-expired = 만료되었습니다. 호스트에게 갱신을 요청하세요
certificate-early = 아직 유효하지 않습니다. 이 컴퓨터의 시계를 확인하세요
certificate-name = 다른 이름용입니다. 인증서의 이름으로 접속하세요
certificate-untrusted = 자체 서명이거나 신뢰하지 않는 기관의 것입니다. SSL_CERT_FILE에 서버 자신이 아닌 기관의 인증서를 지정하거나 ws://를 쓰세요
link-tls = { $address }에 보안 연결을 할 수 없습니다({ $why }). 인증서를 확인하거나 ws://를 쓰세요
link-version = { $is_newer ->
    [true] { $address }의 프로토콜은 v{ $theirs }, 이 클라이언트는 v{ $ours }입니다. 이 컴퓨터의 minoduel을 업그레이드하세요
   *[false] { $address }의 프로토콜은 v{ $theirs }, 이 클라이언트는 v{ $ours }입니다. 호스트에게 서버 업그레이드를 요청하세요
}
link-damaged = { $why }. 네트워크와 중간의 프록시를 확인하세요
link-lost = 연결이 끊겼습니다. 네트워크와 서버 실행 여부를 확인하세요
link-too-large = 서버가 최대 { $limit } KiB를 넘는 메시지를 보냈습니다. 호스트에게 알리세요
wrong-reply = 서버가 엉뚱한 응답을 보냈습니다. 호스트에게 알리세요
address-scheme = URL은 ws://, wss://, http://, https:// 중 하나로 시작해야 합니다
address-port = 포트는 1부터 65535까지의 숫자입니다
address-missing = 192.168.1.20이나 den.local:7770 같은 호스트 이름 또는 주소를 적으세요
listen-address-wrong = 0.0.0.0:7770처럼 IP 주소나 포트 또는 둘 다 적으세요
search-failed = { $here }에 서버가 없고 LAN을 검색할 수 없습니다({ $error }). 서버 주소를 적으세요
search-off = { $here }에 서버가 없고 검색이 꺼져 있습니다. 서버 주소를 적거나 `minoduel host`로 서버를 여세요
search-found-none = 이 컴퓨터와 LAN에 서버가 없습니다. 호스트의 방화벽(TCP { $port }, UDP 5353), macOS의 로컬 네트워크 권한, 같은 서브넷인지 확인하거나 주소를 적으세요
lan-failed = LAN을 검색할 수 없습니다: { $error }
lan-off = MINODUEL_DISCOVERY가 꺼져 있어 LAN을 검색하지 않습니다.

## Names

name-on-other-device = { $why }. 그 이름은 다른 기기의 것입니다. 본인이면 거기서 `minoduel name`을 실행하고 그 코드를 여기서 `minoduel name --code`에 넣으세요
code-not-saved = { $why }. 해결한 뒤 이 코드를 입력하세요: { $code }
old-name-kept = 이 서버에서는 이전 이름을 유지합니다: { $why }
name-is-other-player = 이 기기의 다른 플레이어 이름입니다: { $name }. ‘플레이어 전환’을 쓰세요
name-not-saved = 이름이 저장되지 않았습니다: { $why }
server-keeps-no-names = 그 서버는 기록을 보관하지 않아 이름을 소유할 수 없습니다
no-own-name = 서버에 내 소유의 이름이 없습니다
name-taken-here = { $is_in_use ->
    [true] 이제 이 컴퓨터에서 { $place } 서버의 { $name } 이름을 쓸 수 있습니다
   *[false] 이제 이 컴퓨터에서 { $place } 서버의 { $name } 이름을 쓸 수 있습니다. --name이나 설정의 ‘플레이어 전환’으로 사용하세요
}
name-code-warning = 둘 중 하나만 있으면 누구나 { $place } 서버에서 { $name } 님으로 플레이할 수 있습니다.
code-line = 코드:  { $code }
link-line = 링크:  { $link }
recovery-advice = 둘 중 하나를 { $name } 님에게 주세요. 하루 안에 한 번만 쓸 수 있고 다른 기기는 로그아웃됩니다.

## The host and the organiser

not-own-server = { $address }의 서버는 { $folder }의 서버가 아니며 호스트만 할 수 있는 일입니다. --host-key에 쓸 키는 `minoduel-server host-link`로 확인합니다. 이 주소에 다른 서버가 있었다면 --accept-new-key를 붙이세요
person-here = 접속 중
person-kept-out = { $banned } 님 차단으로 입장 제한
server-has-no-rooms = { $server } 서버에 아직 방이 없습니다. `minoduel join { $address }` 명령으로 만들 수 있습니다
server-has-no-tournaments = { $server } 서버에 대회가 없습니다. `minoduel tournament create NAME` 명령으로 만들 수 있습니다
flag-not-for-format = --{ $flag } 옵션은 --format { $format }에 쓸 수 없습니다
preview-outdated = 보여 준 것보다 더 많이 바뀝니다. 다시 실행하세요
needs-yes = 아직 바뀌지 않았습니다. 확정하려면 --yes를 붙여 다시 실행하세요
call-running = 호출됨, { $time } 남음
call-missed = 둘 다 오지 않음. award, extend, forfeit 중 하나를 쓰세요
score-wrong = 2-1처럼 승자와 패자의 라운드 수를 적으세요
json-not-fetched = { $message }. 하지만 JSON을 가져오지 못했습니다

## Replays

replay-verified = 검증 완료: { $result }, 길이 { $length } (실제의 { $speed }배 속도)
solo-scored = { $name } 님의 { $mode } 점수 { $score }
replay-no-result = 리플레이에 결과 없는 경기가 있습니다
review-line = { $flaw }, { $lines }줄
review-cut-short = 분석이 중단되었습니다
cannot-play-file = 재생할 수 없습니다: { $file }
saved = 저장됨: { $file }
saved-as = 저장 위치: { $file }

## The page on this machine

web-running = Ctrl+C를 누를 때까지 { $url } 에서 플레이할 수 있습니다.
web-port-wrong = MINODUEL_WEB_PORT가 포트 번호가 아닙니다
web-port-in-use = 사용 중인 주소입니다: { $listen }. `minoduel web`이 실행 중이면 http://{ $listen }/ 을 열고, 아니면 다른 --port를 지정하세요
web-already-running = `minoduel web`이 이미 실행 중입니다. 그 페이지를 열거나 먼저 종료하세요

## Files

cannot-write = 쓸 수 없습니다: { $file }
cannot-write-in = 폴더에 쓸 수 없습니다: { $folder }
cannot-read = 읽을 수 없습니다: { $file }
cannot-use = 사용할 수 없습니다: { $file }
cannot-use-damaged = 파일이 손상되었습니다: { $file }. 고치거나 다른 곳으로 옮기세요
cannot-import-file = 가져올 수 없습니다: { $file }
file-links-loop = 링크가 순환합니다
file-damaged = 손상되었습니다. 고치거나 다른 곳으로 옮기세요
file-newer = 더 새로운 minoduel의 파일입니다. 업그레이드하세요
file-no-version = 버전 정보가 없습니다. 고치거나 다른 곳으로 옮기세요
file-full = { $file }: 최대 크기 1 MiB에 도달했습니다
file-too-large = 최대 크기 1 MiB를 넘습니다
seat-not-saved = 다시 시작하면 자리를 잃습니다. 폴더에 쓸 수 없습니다: { $folder }
not-saved = 저장되지 않았습니다
no-home = MINODUEL_HOME에 사용할 폴더를 지정하세요

## The settings file, and rules files

config-in-order = { $file } 파일에 문제가 없습니다
config-missing = { $file } 파일이 없어 기본값을 씁니다
config-note = 참고: { $trouble }
config-imported = 가져온 위치: { $file }
config-syntax = { $file } { $line }번째 줄: { $why }
config-place = { $file } { $line }번째 줄
config-mistake = { $line }번째 줄: { $why }
config-also = {". 또한 "}
config-twice = { $key } 항목이 { $line }번째 줄에 이미 있습니다. 하나를 지우세요
config-bad-value = { $place }: { $key } 값은 단어, 숫자 또는 그 목록이어야 합니다
config-too-many = { $place }: 설정이 너무 많습니다
config-encoding = { $line }번째 줄이 { $encoding } 인코딩이 아닙니다. 파일을 UTF-8로 저장하세요
config-key-twice = { $key } 키는 이미 `{ $action }`에 지정되어 있습니다. 하나를 지우세요
config-no-section = 없는 섹션입니다: { $name }. 가장 가까운 섹션: [{ $nearest }]
config-at-top = 첫 섹션 앞
config-in-section = {"["}{ $section }] 아래
config-belongs = { $name } 항목은 { $place }에 적습니다
config-unknown-near = 알 수 없는 항목입니다: { $key }. 가장 가까운 항목: `{ $name }`({ $place })
config-unknown-in-section = 알 수 없는 항목입니다: { $key }. [{ $section }]의 항목: { $names }
config-unknown = 알 수 없는 항목입니다: { $key }. `minoduel config`로 설정 목록을 볼 수 있습니다
rules-unknown = 규칙 파일도 프리셋도 아닙니다({ $name }): { $expected }
rules-empty = { $file } 파일에 규칙이 없습니다. `preset = "standard"` 같은 줄을 넣거나 `minoduel rules`의 출력에서 시작하세요
rules-no-sections = 규칙 파일에는 섹션이 없습니다. 지울 것: [{ $name }]
rules-room-option = { $name } 항목은 방 옵션입니다. --{ $flag } 옵션으로 지정하세요
rules-lists-all = { $error }. 전체 목록은 `minoduel rules`로 볼 수 있습니다

## The system

cannot-listen-for-signals = 시그널을 받을 수 없습니다
cannot-start-threads = 스레드를 시작할 수 없습니다
file-thread-stopped = 파일 스레드가 멈췄습니다
analysis-thread-stopped = 분석 스레드가 멈췄습니다
cannot-write-output = 출력을 쓸 수 없습니다
manual-not-written = { $folder } 폴더에 매뉴얼 페이지를 쓸 수 없습니다
pace-wrong = 0.1~60 사이로 적으세요
command-empty = 명령이 비어 있습니다
rounds-wrong = 2부터 1000000까지의 짝수를 적으세요
perft-queue-wrong = I, J, L, S, T, Z, O 중에서 12자까지 적으세요
advance-needs-pools = --advance에는 --pools가 필요합니다
progress-exported = { $runs }회의 플레이를 { $file } 파일로 내보냈습니다
progress-not-stored = 성장 기록을 저장할 수 없습니다: { $why }
page-exported = 페이지를 { $folder } 폴더에 썼습니다. 이 폴더를 웹 호스트에 올리세요. 디스크에서 바로 열면 실행되지 않습니다.
export-would-replace = { $file } 파일이 이미 있고, 이전에 내보낸 것이 아닙니다. 다른 폴더를 고르세요
