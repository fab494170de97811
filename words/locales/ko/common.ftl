## The language, and how its sentences are put together

language-name = 한국어
no-such-language = 지원하지 않는 언어입니다. 다음 중에서 고르세요: { $codes }
comma = {", "}
labelled = { $label }: { $value }
ordinal = { $place }위
versus = { $one } 대 { $two }
and-more = 외 { $more }건
people = { $count }명
players-count = { $count }명
wins = { $count }승
losses = { $count }패
ping = 핑 { $millis } ms
none = 없음

## Buttons that many screens have

back = 뒤로
cancel = 취소
close = 닫기
done = 완료
open = 열기
more = 더 보기
menu = 메뉴
leave = 나가기
stay = 남기
quit = 종료
resume = 계속하기
pause = 일시 정지
settings = 설정
help = 도움말
chat = 채팅
watch = 관전
invite = 초대
lobby = 로비
name = 이름
password = 비밀번호
file = 파일
undo = 되돌리기
start-again = 다시 시작
dismiss = 알림 닫기
connecting = 연결 중…
your-name = 내 이름

## What a key does, in a word. A terminal has four columns for the first six

hint-move = 이동
hint-rotate = 회전
hint-drop = 드롭
hint-hold = 홀드
hint-help = 도움
hint-back = 뒤로
hint-menu = 메뉴
hint-menu-teams = 메뉴, 팀
hint-invite = 초대
hint-review = 분석
hint-replay = 리플레이
hint-charts = 그래프
hint-player = 선수
hint-speed = 속도
hint-seek = 이동
hint-warm-up = 몸풀기
hint-queue = 대기열
hint-room = 방
hint-targeting = 조준
hint-pick = 공격 대상
hint-watch = 관전
hint-all = 전체
hint-chat = 채팅
hint-match = 경기
hint-result = 결과
hint-add-bot = 봇 추가
hint-options = 옵션
hint-rules = 규칙
hint-pause = 일시 정지
hint-retry = 다시 시작
hint-stop = 정지
hint-play = 재생
hint-tournament = 대회
language-code = ko
did-you-mean = { $cause }. 비슷한 이름: { $nearest }
enter-does = Enter: { $action }
