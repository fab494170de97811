## The headings of --help

help-usage = 使い方:
help-commands = コマンド
help-arguments = 引数
help-options = オプション
help-help = このヘルプを表示します
help-help-command = コマンドのヘルプを表示します
help-version = バージョンを表示します
help-language = 言語：{ $codes }
help-values = {"["}選択肢: { $values }]
help-default = {"["}既定: { $value }]
help-variable = {"["}環境変数: { $name }]

## Mistakes in a command line

usage-error = エラー：{ $cause }
usage-nearest = もしかして：{ $nearest }
usage-see-help = --help を付けると、指定できるものが表示されます。
usage-wrong-value = { $argument } に「{ $value }」は使えません：{ $why }
usage-choose = { $values } のどれかを指定してください
usage-number = { $min } から { $max } までの整数を指定してください
usage-no-value = { $argument } には値が必要です
usage-spare-value = { $argument } は値を取りません。「{ $value }」を外してください
usage-unknown-argument = 「{ $argument }」はこのコマンドの引数ではありません
usage-unknown-command = 「{ $command }」というコマンドはありません
usage-twice = { $argument } は一度しか指定できません
usage-conflict = { $argument } と { $other } は同時に使えません
usage-missing = { $argument } も必要です
usage-no-command = { $command } には次のどれかのコマンドが必要です：{ $commands }
usage-not-utf8 = UTF-8 のテキストではない引数があります
