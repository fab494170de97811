## The page's own parts

this-screen = この画面
side-panel = 盤面の横のパネル
board = 盤面
say-something = メッセージを入力
typing = 入力中です。Esc でゲームの操作に戻ります。
file-to-open = リプレイまたは設定ファイル
seats = 席
position = 再生位置
speed = 速度
views = 表示
qr-code = リンクのQRコード
link = リンク
copy = コピー
pad-hold = ホールド
pad-drop = ドロップ
pad-aim = 狙い
game-is-on = ゲーム中
no-key = キーなし

## When the page cannot run. The first two are followed by the command for a terminal

browser-too-old = このブラウザーは古すぎます。Chrome 85、Safari 16.4、Firefox 114 以降を使ってください。
browser-needs-wasm = ゲームに必要な WebAssembly が無効です。有効にするか、別のブラウザーを使ってください。
browser-needs-scripts = minoduel には JavaScript が必要です。ブラウザーの設定で有効にしてください。
page-not-loaded = ゲームが止まりました。ページを再読み込みしてください。
language-not-loaded = 言語を読み込めませんでした。接続を確認して再読み込みしてください

## The connection, other tabs and storage

server-unreachable = サーバーに接続できません
connection-lost = 接続が切れました
not-the-server = サーバー以外から応答がありました
server-restarted = サーバーが再起動しました
page-outdated = サーバーのページが別のバージョンです。再読み込みしてください
moved-to-other-tab = 別のタブで遊んでいるため、このタブは観戦のみです
in-other-tab = 別のタブでこのルームにいるため、このタブは観戦のみです
browser-will-not-store = ブラウザーが保存を許可しないため、ページを閉じると消えます
browser-keeps-no-name = このブラウザーは何も保存しないため、名前を保持できません
replays-unreadable = リプレイを読み込めません
replay-not-kept = もう保存されていません

## The page with no server

works-offline = このページはネットワークなしでも開けます。ブラウザーのメニューからインストールできる場合もあります。
page-has-no-server = ほかの端末の人と遊ぶには、ホストする人のリンクを開いてください。
link-needs-server = このページにはゲームサーバーがなく、そのリンクにはサーバーが必要です。送り主にサーバーのリンクを聞いてください。
or-play-in-terminal = ターミナルでも遊べます：
