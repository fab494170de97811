## Reaching a server

link-refused = { $address } にサーバーがありません。アドレスを確認するか、そこで `minoduel host` を実行してください
link-silent = { $address } から応答がありません。アドレスとホストのファイアウォールを確認してください
link-unreachable = { $address } に接続できません（{ $why }）。アドレスとネットワークを確認してください
link-stranger = { $address } は minoduel のサーバーではありません（{ $why }）。アドレスとポートを確認してください
link-behind-proxy = { $address } のプロキシが奥のサーバーに届きません（HTTP { $status }）。ホストにサーバーの起動を頼んでください
link-certificate = { $address } の証明書：{ $fault }
certificate-expired = 期限切れです。ホストに更新を頼んでください
certificate-early = まだ有効ではありません。このコンピューターの時計を確認してください
certificate-name = 別の名前用です。証明書の名前で接続してください
certificate-untrusted = 自己署名か、信頼していない認証局のものです。SSL_CERT_FILE にサーバー自身ではなく認証局の証明書を指定するか、ws:// を使ってください
link-tls = { $address } に安全に接続できません（{ $why }）。証明書を確認するか ws:// を使ってください
link-version = { $is_newer ->
    [true] { $address } のプロトコルは v{ $theirs }、このクライアントは v{ $ours } です。こちらの minoduel を更新してください
   *[false] { $address } のプロトコルは v{ $theirs }、このクライアントは v{ $ours } です。ホストにサーバーの更新を頼んでください
}
link-damaged = { $why }。ネットワークと途中のプロキシを確認してください
link-lost = 接続が切れました。ネットワークとサーバーの起動を確認してください
link-too-large = サーバーから上限の { $limit } KiB を超えるメッセージが届きました。ホストに伝えてください
wrong-reply = サーバーが別の質問に答えました。ホストに伝えてください
address-scheme = URL は ws://、wss://、http://、https:// のいずれかで始めてください
address-port = ポートは 1〜65535 の数値です
address-missing = 192.168.1.20 や den.local:7770 のようなホスト名かアドレスを指定してください
listen-address-wrong = 0.0.0.0:7770 のように IP アドレス、ポート、または両方を指定してください
search-failed = { $here } にサーバーがなく、LAN も検索できません（{ $error }）。サーバーのアドレスを指定してください
search-off = { $here } にサーバーがなく、検索はオフです。アドレスを指定するか `minoduel host` で起動してください
search-found-none = このコンピューターにも LAN にもサーバーがありません。ホストのファイアウォール（TCP { $port }、UDP 5353）、macOS のローカルネットワーク権限、同じサブネットかを確認するか、アドレスを指定してください
lan-failed = LAN を検索できません：{ $error }
lan-off = MINODUEL_DISCOVERY がオフのため、LAN は検索しません。

## Names

name-on-other-device = { $why }。その名前は別の端末のものです。本人なら、そちらで `minoduel name` を実行し、コードをここで `minoduel name --code` に渡してください
code-not-saved = { $why }。直したらコード { $code } を入力してください
old-name-kept = このサーバーでは以前の名前のままです：{ $why }
name-is-other-player = { $name } はこの端末の別のプレイヤーです。「プレイヤーを切り替え」を使ってください
name-not-saved = 名前は保存されていません：{ $why }
server-keeps-no-names = そのサーバーは記録を残さないため、名前を所有できません
no-own-name = サーバーに自分の名前がありません
name-taken-here = { $is_in_use ->
    [true] { $place } の名前 { $name } をこのコンピューターで使えます
   *[false] { $place } の名前 { $name } をこのコンピューターで使えます。--name か、設定の「プレイヤーを切り替え」で使ってください
}
name-code-warning = どちらかがあれば、だれでも { $place } で { $name } として遊べます。
code-line = コード：  { $code }
link-line = リンク：  { $link }
recovery-advice = どちらかを { $name } に渡してください。1日以内に1回だけ使え、ほかの端末はログアウトされます。

## The host and the organiser

not-own-server = { $address } は { $folder } のサーバーではなく、この操作はホスト専用です。--host-key 用のキーは `minoduel-server host-link` で表示できます。以前このアドレスに別のサーバーがあったなら --accept-new-key を付けてください
person-here = 接続中
person-kept-out = { $banned } のBANにより入場制限中
server-has-no-rooms = { $server } にルームはまだありません。`minoduel join { $address }` で作れます
server-has-no-tournaments = { $server } に大会はありません。`minoduel tournament create NAME` で作れます
flag-not-for-format = --{ $flag } は --format { $format } では使えません
preview-outdated = 表示した内容より変更が増えました。もう一度実行してください
needs-yes = まだ変更していません。確定するには --yes を付けて再実行してください
call-running = 呼び出し中、残り { $time }
call-missed = 両者不在。award、extend、forfeit のいずれかを使ってください
score-wrong = 2-1 のように勝者と敗者のラウンド数を指定してください
json-not-fetched = { $message }。ただし JSON を取得できませんでした

## Replays

replay-verified = 検証済み：{ $result }、長さ { $length }（実際の{ $speed }倍速）
solo-scored = { $name } の { $mode } のスコアは { $score }
replay-no-result = リプレイに結果のない試合があります
review-line = { $flaw }、{ $lines }段
review-cut-short = 解析が中断されました
cannot-play-file = { $file } を再生できません
saved = { $file } に保存しました
saved-as = { $file } として保存しました

## The page on this machine

web-running = Ctrl+C を押すまで { $url } で遊べます。
web-port-wrong = MINODUEL_WEB_PORT がポート番号ではありません
web-port-in-use = { $listen } は使用中です。`minoduel web` が実行中なら http://{ $listen }/ を開き、違えば別の --port を指定してください
web-already-running = `minoduel web` はすでに実行中です。そのページを開くか、先に終了してください

## Files

cannot-write = { $file } に書き込めません
cannot-write-in = { $folder } の中に書き込めません
cannot-read = { $file } を読み込めません
cannot-use = { $file } を使えません
cannot-use-damaged = { $file } は壊れています。修復するか別の場所へ移してください
cannot-import-file = { $file } を取り込めません
file-links-loop = リンクが循環しています
file-damaged = 壊れています。修復するか別の場所へ移してください
file-newer = 新しい minoduel のファイルです。更新してください
file-no-version = バージョン情報がありません。修復するか別の場所へ移してください
file-full = { $file }：上限の 1 MiB に達しています
file-too-large = 上限の 1 MiB を超えています
seat-not-saved = 再起動すると席がなくなります：{ $folder } の中に書き込めません
not-saved = 保存されていません
no-home = MINODUEL_HOME に使うフォルダーを指定してください

## The settings file, and rules files

config-in-order = { $file } に問題はありません
config-missing = { $file } がないため、初期設定を使います
config-note = 注意：{ $trouble }
config-imported = { $file } に取り込みました
config-syntax = { $file } の{ $line }行目：{ $why }
config-place = { $file } の{ $line }行目
config-mistake = { $line }行目：{ $why }
config-also = 。また、
config-twice = { $key } は{ $line }行目で設定済みです。どちらかを消してください
config-bad-value = { $place }：{ $key } には単語、数値、またはそのリストが必要です
config-too-many = { $place }：設定が多すぎます
config-encoding = { $line }行目が { $encoding } ではありません。ファイルを UTF-8 で保存してください
config-key-twice = { $key } は `{ $action }` に割り当て済みです。どちらかを消してください
config-no-section = { $name } というセクションはありません。近いのは [{ $nearest }] です
config-at-top = 最初のセクションの前
config-in-section = {"["}{ $section }] の下
config-belongs = { $name } は { $place }に書きます
config-unknown-near = { $key } は不明です。近いのは { $place }の `{ $name }` です
config-unknown-in-section = { $key } は不明です。[{ $section }] にあるのは { $names } です
config-unknown = { $key } は不明です。設定の一覧は `minoduel config` で見られます
rules-unknown = { $name } はルールファイルでもプリセットでもありません：{ $expected }
rules-empty = { $file } にルールがありません。`preset = "standard"` のような行を足すか、`minoduel rules` の出力から始めてください
rules-no-sections = ルールファイルにセクションはありません。[{ $name }] を消してください
rules-room-option = { $name } はルームのオプションです。--{ $flag } で指定してください
rules-lists-all = { $error }。一覧は `minoduel rules` で見られます

## The system

cannot-listen-for-signals = シグナルを受け取れません
cannot-start-threads = スレッドを開始できません
file-thread-stopped = ファイル用のスレッドが止まりました
analysis-thread-stopped = 解析用のスレッドが止まりました
cannot-write-output = 出力を書き込めません
manual-not-written = { $folder } にマニュアルページを書き込めません
pace-wrong = 0.1〜60 で指定してください
command-empty = コマンドが空です
rounds-wrong = 2〜1000000 の偶数を指定してください
perft-queue-wrong = I、J、L、S、T、Z、O を12文字まで指定してください
advance-needs-pools = --advance には --pools が必要です
progress-exported = { $runs }回のプレイを{ $file }に書き出しました
progress-not-stored = 上達記録を保存できません：{ $why }
page-exported = ページを { $folder } に書き出しました。このフォルダーを Web ホストに置いてください。ディスクから直接開いても動きません。
export-would-replace = { $file } がすでにあり、以前に書き出したものではありません。別のフォルダーを選んでください
