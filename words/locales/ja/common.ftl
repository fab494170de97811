## The language, and how its sentences are put together

language-name = 日本語
no-such-language = その言語には対応していません。次から選んでください：{ $codes }
comma = 、
labelled = { $label }：{ $value }
ordinal = { $place }位
versus = { $one } 対 { $two }
and-more = ほか{ $more }件
people = { $count }人
players-count = { $count }人
wins = { $count }勝
losses = { $count }敗
ping = 遅延 { $millis } ms
none = なし

## Buttons that many screens have

back = 戻る
cancel = キャンセル
close = 閉じる
done = 完了
open = 開く
more = その他
menu = メニュー
leave = 退出
stay = 残る
quit = 終了
resume = 再開
pause = 一時停止
settings = 設定
help = ヘルプ
chat = チャット
watch = 観戦
invite = 招待
lobby = ロビー
name = 名前
password = パスワード
file = ファイル
undo = 元に戻す
start-again = 最初から
dismiss = 通知を閉じる
connecting = 接続中…
your-name = 自分の名前

## What a key does, in a word. A terminal has four columns for the first six

hint-move = 移動
hint-rotate = 回転
hint-drop = 落下
hint-hold = 保留
hint-help = 説明
hint-back = 戻る
hint-menu = メニュー
hint-menu-teams = メニュー・チーム
hint-invite = 招待
hint-review = 解析
hint-replay = リプレイ
hint-charts = グラフ
hint-player = 選手
hint-speed = 速度
hint-seek = 移動
hint-warm-up = 練習
hint-queue = 順番待ち
hint-room = ルーム
hint-targeting = 狙い方
hint-pick = 狙う
hint-watch = 観戦
hint-all = 全員
hint-chat = チャット
hint-match = 試合
hint-result = 結果
hint-add-bot = ボット追加
hint-options = オプション
hint-rules = ルール
hint-pause = 一時停止
hint-retry = やり直す
hint-stop = 停止
hint-play = 再生
hint-tournament = 大会
language-code = ja
did-you-mean = { $cause }。{ $nearest } ではありませんか？
enter-does = Enter: { $action }
