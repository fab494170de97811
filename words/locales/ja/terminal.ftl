## What only a terminal shows

hint-choose = 選択
hint-open = 開く
hint-mine = 自分の試合
hint-view = 次の表示
hint-done = 完了
hint-more = その他
hint-terms = 用語の説明
hint-add = 追加
hint-clear = 消去
hint-type = 入力
hint-change = 変更
type-value = 新しい値：
type-time = ms か 6F：
trial-leave = Tab で設定へ戻る
trial-enter = Tab でここで試す
chart-height-short = 高さ { $max_height }
chart-attack-short = 火力 { $max_attack }
too-long-to-show = 長すぎて全部は表示できません。ターミナルが許可していればクリップボードにあります。
any-key-goes-back = どれかキーを押すと戻ります。
chat-prompt = 発言：
chat-kept = 書きかけのメッセージは次のチャットまで残します
queue-is = 順番待ち：{ $names }
to-play = 参加するには
first-to-short = { $rounds }本先取
viewers = 観戦 { $count }
viewers-short = 観戦{ $count }
rows-shown = { $total }人中{ $shown }人
terminal-too-small = ターミナルを { $width }x{ $height } 以上にしてください。
terminal-size = 今は { $width }x{ $height } です。

## A terminal that cannot tell when a key is let go

no-releases = このターミナルはキーを離した瞬間がわかりません。
no-releases-medium = このターミナルはキーを離した瞬間がわかりません。対策：{ $remedy }、または `minoduel web`。
no-releases-long = このターミナルはキーを離した瞬間がわからず、長押しが遅くなります。{ $left } と { $right } で壁まで、{ $floor } で床まで動きます。対策：{ $remedy }、または `minoduel web`。
remedy-multiplexer = { $name } の外で遊ぶ
remedy-wezterm = enable_kitty_keyboard を設定する
remedy-windows = Windows Terminal を使う
remedy-macos = iTerm2、Ghostty、kitty を使う
remedy-linux = kitty、foot、Alacritty、Ghostty を使う

## A terminal that cannot show the game

terminal-missing = ターミナルが必要ですが、入力か出力がターミナルではありません。ターミナルで実行するか、`minoduel watch --json` か `minoduel bot` を使ってください
terminal-dumb = このターミナルはカーソルを動かせません（TERM=dumb）。別のターミナルで実行してください
terminal-legacy = このコンソールではゲームを表示できません。Windows Terminal を使うか、プロパティの「従来のコンソールを使う」をオフにしてください
terminal-no-keys = このターミナルからキーを読めません。別のターミナルを試してください
cannot-draw = 画面を描画できません
