## The settings

handling = 조작 감도
handling-help = 키를 누르고 있을 때의 동작입니다. 시간은 6F처럼 프레임으로도 입력합니다.
more-handling = 고급 조작 감도
handling-needs-releases = 이 터미널은 키를 떼는 순간을 몰라 효과가 없습니다. `minoduel web`을 써 보세요.
sound-and-look = 소리와 화면
try-in-practice = 연습에서 시험하기
restore-defaults = 기본값으로 되돌리기

## Keys

keys = 키
keys-help = 동작을 고른 뒤 추가할 키를 누르세요. Esc로 취소합니다.
gamepad = 게임패드
gamepad-help = 동작을 고른 뒤 추가할 버튼을 누르세요. Start는 준비와 일시 정지입니다.
gamepad-pad = 방향 패드 { $arrow }
gamepad-stick = 스틱 { $arrow }
press-a-key = 키를 누르세요
press-a-button = 버튼을 누르세요
default-keys = 기본 키로
default-buttons = 기본 버튼으로
binding-add = { $action }: { $keys }. 추가
binding-clear = { $action } 지우기
key-reserved = { $key } 키는 메뉴에 필요합니다
key-of-system = Windows 키와 Command 키는 시스템이 사용합니다
key-unbindable = 사용할 수 없는 키입니다
press-another = { $why }. 다른 키를 누르세요
key-taken = { $is_bare ->
    [true] { $key } 키를 ‘{ $action }’에서 가져왔습니다. 그 동작에 다른 키를 지정하세요
   *[false] { $key } 키를 ‘{ $action }’에서 가져왔습니다
}
action-has-no-key = ‘{ $what }’에 키가 없습니다. 설정에서 지정하세요
action-has-only-modifiers = ‘{ $what }’에는 대부분의 터미널이 보내지 못하는 키만 있습니다({ $keys }). 설정에서 다른 키를 추가하거나 브라우저에서 플레이하세요
keys-go-in-list = 여러 키는 ["c", "v"]처럼 목록으로 적습니다
key-misspelt = 없는 키입니다: { $name }. 가장 가까운 이름: `{ $nearest }`
key-unknown = 지정할 수 없습니다: { $name }. 키는 문자 하나, f1~f24 또는 다음 중 하나입니다: { $names }
action-left = 왼쪽 이동
action-right = 오른쪽 이동
action-soft-drop = 소프트 드롭
action-hard-drop = 하드 드롭
action-clockwise = 오른쪽 회전
action-anticlockwise = 왼쪽 회전
action-half-turn = 180° 회전
action-hold = 홀드
action-left-wall = 왼쪽 벽까지
action-right-wall = 오른쪽 벽까지
action-floor = 바닥까지 내리기
action-targeting = 조준 방식
action-next-seat = 공격 대상 고르기
action-pause = 일시 정지
action-retry = 다시 시작(솔로)

## TETR.IO's settings

import-from-tetrio = TETR.IO에서 가져오기
import-help = TETR.IO 설정 화면에서 내보낸 .ttc 파일의 경로입니다.
import = 가져오기
imported = TETR.IO에서 가져왔습니다
cannot-import = 가져올 수 없습니다({ $name }): { $why }
import-not-json = JSON이 아닙니다({ $why }). TETR.IO 설정 화면에서 다시 내보내세요
import-foreign = `handling`도 `controls`도 없어 TETR.IO 설정 파일이 아닙니다
invalid-value = `{ $name }`에 쓸 수 없는 값입니다({ $value }): { $expected }
expected-object = 객체여야 합니다
expected-number = 숫자여야 합니다
expected-frames = 0부터 { $most }까지의 프레임이어야 합니다
expected-style = guideline, wasd, custom 중 하나여야 합니다
expected-keys = 키 목록이어야 합니다
not-imported = 가져오지 않음, { $line }
import-other = 기타 설정
import-handling = 조작 감도
import-controls = 조작
import-unbindable = 여기서 쓸 수 없는 키
import-taken = 다른 동작에 지정된 키
import-keyless = 기존 키를 유지하는 동작

## What a value can be

field-unknown = 알 수 없는 이름입니다: { $name }. 가장 가까운 이름: `{ $nearest }`
expected-list = 숫자 { $count }개의 목록이어야 합니다
expected-choice = 다음 중 하나여야 합니다: { $names }. 가장 가까운 값: `{ $nearest }`
expected-seed = 정수 또는 ‘무작위’(`random`)여야 합니다
expected-flag = true 또는 false여야 합니다. 가장 가까운 값: `{ $nearest }`
range = { $min }~{ $max }
range-or-word = { $min }~{ $max } 또는 `{ $word }`
expected-range = 가능한 값: { $range }
expected-in-range = 가능한 값: { $range }. 가장 가까운 값: { $nearest }
expected-whole-number = 가능한 값: { $range }의 정수. 가장 가까운 값: { $nearest }
expected-six-decimals = 가능한 값: { $range }, 소수 여섯째 자리까지. 가장 가까운 값: { $nearest }
teams-need-seats = 자리가 { $needed }개 이상 필요한데 이 방은 { $seats }개입니다
expected-level = 봇 레벨은 1부터 10까지의 정수입니다
text-empty = 비어 있습니다
text-too-many-characters = 최대 { $limit }자입니다
text-too-long = 최대 { $limit }바이트를 넘습니다
text-forbidden = 사용할 수 없는 제어 문자나 양방향 문자가 있습니다: { $character }

## Touch screens

touch-screen = 터치스크린
gesture-left = 왼쪽으로 끌기
gesture-right = 오른쪽으로 끌기
gesture-soft-drop = 아래로 끌기
gesture-hard-drop = 아래로 튕기기
gesture-hold = 위로 튕기기
gesture-clockwise = 오른쪽 탭
gesture-anticlockwise = 왼쪽 탭
gesture-half-turn = 두 손가락 탭
