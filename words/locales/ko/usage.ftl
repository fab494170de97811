## The headings of --help

help-usage = 사용법:
help-commands = 명령
help-arguments = 인수
help-options = 옵션
help-help = 이 도움말을 출력합니다
help-help-command = 명령의 도움말을 출력합니다
help-version = 버전을 출력합니다
help-language = 언어: { $codes }
help-values = {"["}선택: { $values }]
help-default = {"["}기본값: { $value }]
help-variable = {"["}환경 변수: { $name }]

## Mistakes in a command line

usage-error = 오류: { $cause }
usage-nearest = 비슷한 것: { $nearest }
usage-see-help = 쓸 수 있는 것을 보려면 --help를 붙이세요.
usage-wrong-value = { $argument }에 쓸 수 없는 값 '{ $value }': { $why }
usage-choose = 다음 중 하나를 입력하세요: { $values }
usage-number = { $min }부터 { $max }까지의 정수를 입력하세요
usage-no-value = { $argument }에는 값이 필요합니다
usage-spare-value = { $argument }에는 값을 줄 수 없습니다. '{ $value }' 부분을 빼세요
usage-unknown-argument = 이 명령에 없는 인수입니다: '{ $argument }'
usage-unknown-command = 없는 명령입니다: '{ $command }'
usage-twice = 한 번만 쓸 수 있습니다: { $argument }
usage-conflict = 함께 쓸 수 없습니다: { $argument }, { $other }
usage-missing = 다음도 필요합니다: { $argument }
usage-no-command = { $command } 뒤에 다음 명령 중 하나가 필요합니다: { $commands }
usage-not-utf8 = UTF-8 텍스트가 아닌 인수가 있습니다
