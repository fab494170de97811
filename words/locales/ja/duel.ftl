## Duels with no server: against a bot, and two people on one device

two-players = ふたりで対戦
two-players-help = となりの人と、1台のキーボードかゲームパッドで対戦します。
player-number = プレイヤー{ $number }
bot-name = ボット Lv{ $level }
names-must-differ = ふたりには別々の名前が必要です
start-match = 開始
end-match = 試合を終える
leave-duel-cost = 試合は勝者なしで終わります。
loading-bot = ボットを読み込み中…
bot-has-stopped = 試合を一時停止しました
controls-of = プレイヤー{ $number } のキー
action-of = プレイヤー{ $number } の{ $action }
copy-handling = 設定の操作感度をコピー
keys-of-two = 左がプレイヤー1、右がプレイヤー2のキーです。
two-need-keys = ふたりで遊ぶには、キーボードか各自のゲームパッドが必要です。
two-without-releases = このターミナルはキーを離したことを検知できません。片方が押し続けているキーは、もう片方がキーを押すと止まるため、ふたりとも連打が必要です。
two-in-browser = ブラウザーなら、ふたりとも長押しできます。
play-here-anyway = このまま遊ぶ
end-match-question = 試合を終えますか？
player-has-no-key = { $name } の「{ $action }」にキーがありません
