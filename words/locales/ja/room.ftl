## A room

against-bots = ボットとバトルロイヤル
against-bot = ボットと対戦
free-seat = 空席。友だちを招待するか、ボットを追加しましょう。
you-marker = （自分）
next-to-play = 次の対戦者
warm-up = ウォームアップ
seat-ready = 準備OK
seat-not-ready = 準備中
seat-waiting = 待機中
away = 不在
owner = オーナー
seconds-left = 残り{ $seconds }秒
seats-taken = { $seats }席中{ $taken }人
ready-count = { $count }人準備OK
battles-unrated = バトルロイヤルはレートに影響しません
ping-too-high = 遅延が { $ping } ms で { $limit } ms を超えているため、動きがカクつきます。
with-changes = 変更されたルール：{ $changes }
pick-team-advice = チームを選ばないと変わることがあります
room-is-locked = パスワード付きのルームで、試合は非公開です
spectators = 観戦：{ $names }
more-people = ほか{ $more }人
walkover-warning = 時間内に準備しないと不戦敗になります
organiser-asked = 時間切れです。主催者が判断します
invite-command = 招待：{ $command }
invite-link = または { $link }
all-in-one-team = 全員が同じチームです。だれか移ってください
ready-starts = 準備OK。{ $seconds }秒以内に始まります
ready-needs-players = 準備OK。ほかのプレイヤーを待っています…
ready-needs-most = 準備OK。ほかの人の準備を待っています…
ready-needs-opponent = 準備OK。相手を待っています…
ready-for = 準備OK。{ $name } を待っています…
round-is-on = ラウンド中です。次のラウンドから参加できます
you-are-playing = 対戦中です
you-are-watching = 観戦中です
you-are-queued = 順番待ちの{ $place }番目です
queue-place = { $place }番目に待機中
prompt-ready = { $is_touch ->
    [true] 「準備OK」をタップして開始
   *[false] 準備ができたら Enter を押してください
}
prompt-your-turn = { $is_touch ->
    [true] あなたの番です！{ $seconds }秒以内に「準備OK」をタップ
   *[false] あなたの番です！{ $seconds }秒以内に Enter を押してください
}
prompt-call = { $is_touch ->
    [true] あなたの番です！{ $seconds }秒以内に「準備OK」をタップ。相手：{ $name }
   *[false] あなたの番です！{ $seconds }秒以内にEnter を押してください。相手：{ $name }
}
your-turn = あなたの番です！
your-turn-help = 相手が待っています。今すぐ準備しないと席がなくなります。
not-now = あとで
match-is-waiting = 試合が待っています！

## What can be done in a room

ready = 準備OK
not-ready = 準備を取り消す
rematch = 再戦
next-round = 次のラウンド
play-again = もう一度
next-match = 次の試合
continue-on = 続ける
back-to-room = ルームへ戻る
resign = 降参
spectate = 観戦に回る
end-round = 今すぐラウンドを終える
go-to-match = 自分の試合へ
queue-elsewhere = { $room } の順番待ちに並ぶ
queue-elsewhere-key = Q で { $room } の順番待ちに並びます：{ $who }
show-result = 結果を見る
watch-the-match = 試合を見る
rules-and-options = ルールとオプション
organise = 大会の運営
tournament = 大会
add-bot = ボットを追加
fill-with-bots = ボットで埋める
change-bot = ボットを変更
add = 追加
change = 変更
remove = 外す
kick-someone = キックする
hand-over-room = オーナーを譲る
pick-team = { $is_in ->
    [true] { $team }チームに残る
   *[false] { $team }チームに入る
}
any-team = どのチームでも

## The form for a room

new-room = 新しいルーム
create-room = ルームを作る
apply = 適用
room-name = ルーム名
room-name-help = 友だちはロビーでこの名前を探します。
room-password-help = 設定すると、パスワードかリンクを持つ人だけが入れます。
only-owner-changes = オーナーが試合の合間に変更できます。
change-cancels-battle = ルールやオプションを変えると、このバトルは中止になります。
apply-help = 適用するまで変わりません。
room-needs-name = ルーム名を入力してください
room-exists = { $name } というルームはすでにあります。別の名前にしてください
more-options = 詳細オプション
handicaps = ハンデ
handicaps-help = 実力差があっても接戦になるようにします。
all-rules = すべてのルール

## Invitations

invite-title = 招待する
invitation-tournament = このリンクを開くと { $name } に参加登録できます。
invitation-room = このリンクを開くと { $name } の席か順番待ちに入れます。
invitation-lobby = このリンクを開くと、ブラウザーで対戦や観戦ができます。
invitation-has-password = リンクにはパスワードが含まれています。
invitation-command = ターミナルから：

## A match and its result

no-signal = 接続なし
no-signal-help = サーバーを待っています…
match-paused = 一時停止中
paused-for-all = 全員が戻るまで
paused-for = 復帰待ち
starts-in-short = あと{ $seconds }秒
is-disconnected = { $name } の接続が切れました
result-wins = { $winner } の勝ち
result-draw = 引き分け
result-cancelled = 試合中止
rounds-score = ラウンド { $one } - { $two }
last-opponent = 最後の相手
resigned = { $name } が降参
timed-out = { $name } が時間切れ
reason-draw = 3ラウンドが引き分け
reason-cancelled = 敗者なし
beat = { $winner } が { $loser } に { $won }-{ $lost } で勝利
duel-undecided = { $is_drawn ->
    [true] { $one } 対 { $two } は引き分け
   *[false] { $one } 対 { $two } は中止
}
battle-won = { $count }人のバトルで { $winner } が優勝
battle-undecided = { $is_drawn ->
    [true] { $count }人のバトルは引き分け
   *[false] { $count }人のバトルは中止
}
round-won-by = 第{ $round }ラウンドは { $winner } の勝ち
round-drawn = 第{ $round }ラウンドは引き分け
round-places = このラウンドの順位。{ $rounds }本先取
ready-of = { $total }人中{ $count }人が準備OK
is-ready = { $name } 準備OK
wants-rematch = { $name } が再戦を希望
you-are-ready = 相手を待っています
opponent-left = 相手が退出しました
starts-in = あと{ $seconds }秒で開始
your-turn-short = あなたの番！{ $seconds }秒

## The wait for a server or a match

going-to-match = 試合へ移動中…
waiting-in-room = ルーム { $room } でプレイヤーを待っています…
waiting-for-match = 試合を待っています…
to-play-command = 参加するには：{ $join }
trying-again = { $why }。再試行しています…
reconnecting-with-match = サーバーが停止しました。試合は10分間保存されます。再接続中…
reconnecting-stopped = サーバーが停止しました。再接続中…
reconnecting = 接続が切れました。再接続中…

## News

queued-news = 席が埋まっています。順番待ちの{ $place }番目です
place-lost = 長く離れていたため、順番がなくなりました
bot-gone = 不在の間にボットが退出しました。もう一度追加してください
match-gone = 切断中に試合が終わりました。結果が出ていれば「試合の履歴」にあります
match-abandoned = 試合の途中で離れたため、試合は終了しました。結果は「試合の履歴」にあります
told-later = 再接続したらサーバーに伝えます
finish-match-first = 先に試合を終えてください
chat-between-matches = チャットは試合が終わってからできます
not-sent-offline = 接続がないため送れませんでした。接続が戻ったらもう一度試してください
not-sent-no-room = ルームにいないため送れませんでした
not-sent = 送れませんでした：{ $why }
maybe-not-sent = 接続が切れたため、最後のメッセージは届いていないかもしれません
maybe-not-done = 接続が切れたため、実行されていないかもしれません

## A bot or a spectator with no screen

status-reconnecting = 再接続中：{ $reason }
status-reconnected = 再接続しました
status-in-room = ルーム { $room } に { $name } として入室
status-no-players = プレイヤーを待っています
status-seats-free = 席が埋まるのを待っています
status-no-opponent = 相手を待っています
