## Names, and who plays on a device

name-empty = 名前を入力してください
name-too-long = 名前は{ $limit }文字までです
name-help = ほかの人に表示され、レートはこの名前に記録されます。
rename = 名前を変更
new-name = 新しい名前
rename-help = 名前を変えてもレート、順位、履歴はそのままです。
switch-player = プレイヤーを切り替え
switch = 切り替え
new-player = ほかの人
switch-player-help = この端末のプレイヤーごとにレートがあります。新しい名前は最初からです。
players-and-devices = ほかのプレイヤーと端末
carry-name = 別の端末でこの名前を使う
enter-code = コードを入力
code = コード
enter-code-help = 別の端末かホストから受け取ったコードです。
carry-name-help = 別の端末でリンクを開くか「コードを入力」を選びます。コードがあれば、だれでも { $name } として遊べます。
no-code-for-guest = コードがあるのは、このサーバーで所有している名前だけです
name-kept = ここでの名前は { $name } です
name-changed = 名前は { $name } になりました
guest-because = ゲストとして遊びます：{ $why }
guest-name = ゲスト { $number }

## Passwords, and a server whose key has changed

room = ルーム
server = サーバー
room-has-password = このルームにはパスワードがあります。
server-has-password = このサーバーにはパスワードがあります。
wrong-password = パスワードが違います。
enter = 入る
key-question = 同じサーバーですか？
key-changed = このサーバーの鍵が以前と違います。
key-changed-help = ホストが設定し直したか、だれかがなりすましている可能性があります。パスワードやコードは送っていません。信頼する前にホストに確認してください。
key-refuse = 接続しない
key-accept = 信頼して接続

## The host's tools

people-title = 参加者
nobody-else = ほかにだれもいません。
mute = ミュート
unmute = ミュート解除
kick = キック
unkick = キック解除
ban = BAN
unban = BAN解除
ban-question = { $name } をBANしますか？
ban-cost = 解除するまで、使ったすべての端末でサーバーに入れなくなります。
ban-yes = BANする
kicked = キック中
muted = ミュート中
banned = BAN中
kept-out = 入場制限中
kept-out-help = BAN中の { $banned } とネットワークか端末が同じです。
kept-out-news = { $banned } のBANにより { $name } が入れません。ホスト用ツールの「参加者」から許可できます
let-in = 入場を許可
announce = お知らせを送る
announce-help = サーバーの全員に表示されます。
message = 本文
send = 送信
make-recovery-code = 復旧コードを作る
make-code = コードを作る
recovery-code = 復旧コード
recovery-help = 名前を保存した端末をなくした人のためのものです。
recovery-code-help = { $name } にだけ渡してください。リンクを開くか「コードを入力」を選びます。1日以内に1回だけ使え、ほかの端末はログアウトされます。
take-room = このルームのオーナーになる
close-room = ルームを閉じる
close-room-named = { $name } を閉じる
close-room-help = 試合は中止され、全員が退出します。
host-in-browser = ブラウザーでホスト用ツールを開く
host-link-help = このリンクを開いた人はホストとして操作できます。
open-to-internet-title = 誰でも入れる状態です
wrong-host-key = このサーバーのホストキーではありません
