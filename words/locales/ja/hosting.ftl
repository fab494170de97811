## The help of minoduel-server

help-server-about = このマシンに接続できる人のために minoduel の試合を開きます。
help-server-listen = 待ち受ける場所：アドレス、ポート、またはその両方
help-server-public-url = プレイヤーが外部から使うアドレス（例: https://games.example.org）。すべての招待と QR コードに入ります
help-server-data = サーバーがすべてを保存するフォルダー [既定: MINODUEL_HOME、またはシステムのデータ用フォルダー]
help-server-max-replay-mib = リプレイに使えるディスク容量。古いものから削除され、結果は必ず残ります
help-server-name = プレイヤーに表示される名前。記憶されます [既定: 前回の名前、初回はこのマシンの名前]
help-server-welcome = 接続したプレイヤーに表示するメッセージ
help-server-own-password = プレイや観戦に全員が入力するパスワード。その場合 /api には `api-key` のキーが必要です
help-server-discovery = LAN にサーバーを知らせるかどうか
help-server-lag-allowance = 1 人のラグで試合を止められる合計時間。超えるとその人の負けです
help-server-stop-grace = SIGTERM や Ctrl+C のあと、進行中の試合を待つ時間。終わらなかった試合は次の起動時に再開します
help-server-max-connections = 同時接続数の上限
help-server-max-per-address = 1 つのアドレスからの接続数の上限（ループバックを除く）
help-server-trusted-proxies = X-Forwarded-For ヘッダーを信頼するリバースプロキシのアドレスまたはネットワーク
help-server-max-rooms = 同時に開けるルーム数の上限
help-server-max-spectators = 1 つのルームで席のない人の上限
help-server-max-bots = サーバーが同時に動かすボット数の上限
help-server-log = ログの量：off、error、warn、info、debug
help-health = このマシンのサーバーが正常なら 0、そうでなければ 1 で終了
help-backup = サーバーのキー、名前、プレイヤー、履歴、大会、BAN を新しいファイルにコピー。サーバーは動作中でも構いません
help-restore = バックアップをデータフォルダーに復元し、元のファイルは残す。先にサーバーを止めてください
help-host-link = ホストのキーと、それをブラウザーに渡すリンクを表示
help-api-key = パスワード付きサーバーで /api を読むキーを表示。サーバーは動作中でも構いません
help-new-api-key = 新しいキーを作り、前のキーを無効にする
help-free-name = 名前を解放し、次に求めた人が新しいレートで使えるようにする。サーバーは動作中でも構いません

## Its settings

server-variable-wrong = { $cause }。その設定の環境変数 MINODUEL_* を直してください
log-level-wrong = off、error、warn、info、debug のどれかを指定してください
network-wrong = 10.0.0.2 のようなアドレスか、10.0.0.0/24 のようなネットワークを指定してください

## Starting

listen-in-use = { $address } は使用中です。参加できる minoduel サーバーかもしれません。または --listen で別のポートを選んでください
listen-not-here = { $address } はこのマシンのアドレスではありません。すべてのアドレスを使うには --listen 0.0.0.0 を指定してください
listen-failed = { $address } で待ち受けできません（{ $why }）。--listen で別のアドレスかポートを試してください
invitation-play = プレイ:     { $command }
invitation-watch = 観戦:       { $command }
invitation-others = 別アドレス: { $addresses }
invitation-browser = ブラウザー: { $url }

## The data folder

data-in-use = { $folder } で別のサーバーが動いています。それに参加するか、止めるか、--data か MINODUEL_DATA でこのサーバーに別のフォルダーを指定してください
data-no-locks = { $file } をロックできないため（{ $why }）、別のサーバーが壊すおそれがあります。--data でローカルディスクのフォルダーを使ってください
data-newer = { $file } は新しい minoduel（バージョン { $version }）のものです。サーバーを更新するか、--data で別のフォルダーを使ってください
data-foreign = { $file } は minoduel のデータベースではありません。`minoduel-server restore` でバックアップを復元するか、ファイルを移動して最初から始めてください
data-damaged = { $file } は壊れています。`minoduel-server restore` でバックアップを復元するか、ファイルを移動して最初から始めてください
data-key-damaged = { $file } は壊れています。コピーを戻すか、削除してサーバーのキーを新しくしてください
data-locked = { $file } は別のプログラムがロックしています。そのプログラムを閉じて、やり直してください
data-unusable = { $file } を使えません：{ $why }。ディスクに空きを作り、このユーザーがデータフォルダーとその中身を読み書きできるようにしてください。または --data で別のフォルダーを使ってください
data-read-only = 読み取り専用です
data-missing = { $file } がありません。--data でサーバーのフォルダーを指定してください
data-changes-unreadable = データベースに未反映の変更を含む { $file } を読めません：{ $why }。それなしで続けるには、ファイルを移動してください
stored-newer = 新しい minoduel（バージョン { $version }）のものです。サーバーを更新してください
document-unreadable = 保存された { $key } を読めません：{ $cause }
document-needed = { $unreadable }。これがないとサーバーは起動しません。バックアップを復元するか、SQL "DELETE FROM documents WHERE key = '{ $key }'" で削除してください

## The host's key

host-key-unreadable = サーバーが起動時に --data フォルダーに作る { $file } を読めません
host-key-damaged = { $file } は壊れています。削除して、サーバーを起動し直してください
host-key-not-written = { $folder } にホストのキーを書き込めません
host-key-warning = どちらかを持つ人が、このサーバーのホストになります。
key-line = キー:   { $key }

## Backups

backup-written = { $file } を書き出しました。含まれる試合：{ $matches }
backup-upgraded = このフォルダーを作った以前のリリースでは、このバックアップを開けません。そのリリースに戻せるようにするには、このリリースを起動する前に、そちらでもバックアップを作ってください
backup-exists = { $file } はすでにあります。バックアップに新しい名前を付けてください
path-not-unicode = パスが Unicode ではありません
restore-done = { $file } を { $folder } に復元しました。含まれる試合：{ $matches }
restore-replaced = 元のファイルは { $folder } にあります
restore-new-key = サーバーがキーを持つ前のバックアップなので、キーが新しくなりました。その後キーがあった場合は、プレイヤーの名前が残るよう、先に新しいバックアップを復元してからこれを復元してください
restore-refused = { $file } を復元できないため、何も置き換えていません
restore-server-running = { $folder } でサーバーが動いています。止めてから復元してください
restore-interrupted = { $folder } の復元を完了できません。次の起動時にやり直します
restore-unfinished = { $folder } の復元が終わっていません。サーバーを起動すると完了します
backup-unreadable = 読めません（{ $why }）。名前と読み取り権限を確認してください
backup-not-a-file = フォルダーかデバイスです。`minoduel-server backup` が書き出したファイルを指定してください
backup-empty = 空です。別のバックアップを使ってください
backup-foreign = minoduel のバックアップではありません。`minoduel-server backup` が書き出したファイルを指定してください
backup-has-log = サーバー自身のデータベースで、一部は隣の -wal ファイルにあります。`minoduel-server --data FOLDER backup FILE` でそのフォルダーをバックアップし、それを復元してください
backup-damaged = 壊れているか、途中で切れています。コピーし直すか、別のバックアップを使ってください
backup-document-unreadable = { $unreadable }。別のバックアップを使ってください

## The health check

health-failed = { $address } に正常なサーバーがありません。ログを確認してください
health-silent = 応答がありません
health-answer = 応答：{ $answer }

## The public address

public-url-wrong = https://games.example.org や http://203.0.113.5:7770 のような完全な URL を指定してください
public-url-unspecified = そのアドレスには誰も接続できません。プレイヤーが外部から使うアドレスを指定してください
public-url-extras = ユーザー名とパスワード、および ? や # 以降は省いてください
public-url-socket = 末尾に /ws のない、ページのアドレスを指定してください
public-url-too-long = URL は { $max } 文字までです
