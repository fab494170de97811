## Why the server says no. These start in lower case, since some follow other words

refusal-unknown = このバージョンでは不明な理由で拒否されました。minoduel を更新してください
refusal-server-full = サーバーの接続数が上限の{ $limit }に達しています。後でもう一度試してください
refusal-address-full = このアドレスの接続数が上限の{ $limit }に達しています。どれかを閉じてください
refusal-handshakes = 新しい接続が毎秒{ $limit }件の上限を超えました。少し待ってください
refusal-no-hello = クライアントが{ $seconds }秒以内にログインしませんでした
refusal-silence = { $seconds }秒を超えて通信がありませんでした
refusal-too-large = メッセージが上限の { $limit } KiB を超えました
refusal-too-fast = メッセージが毎秒{ $limit }件の上限を超えました
refusal-too-many-bytes = メッセージが毎秒 { $limit } KiB の上限を超えました
refusal-too-many-requests = リクエストが毎秒{ $limit }件の上限を超えました
refusal-malformed = メッセージを読めませんでした：{ $why }
refusal-damaged = サーバーへのメッセージが途中で壊れたか重複しました
refusal-unread = クライアントがリクエストの応答を読みませんでした
refusal-replaced = このクライアントは別の場所から再接続しました
refusal-stopping = サーバーは停止中です。再開の予定はホストに聞いてください
refusal-stopped = サーバーは停止しました。再開の予定はホストに聞いてください
refusal-too-many-rooms = ルーム数が上限の{ $limit }に達しています。既存のルームに入ってください
refusal-too-many-spectators = 観戦者が上限の{ $limit }人に達しています。別のルームを試してください
refusal-queue-full = 順番待ちが上限の{ $limit }人です。空くまで観戦できます
refusal-password = ルームのパスワードが必要です。オーナーに聞いて --password で指定してください
refusal-guesses = このアドレスからのパスワード間違いが毎秒{ $limit }回の上限を超えました。少し待ってください
refusal-barred = オーナーにキックされました。{ $seconds }秒後に戻れます
refusal-unknown-setting = サーバーは設定 `{ $name }` を知りません。外すか、ホストに更新を頼んでください
refusal-fault = サーバーの不具合で接続が切れました
refusal-room-closed = ルームは閉じられました
refusal-room-failed = サーバーの不具合でルームが閉じました。入り直してください
refusal-terms-changed = ルールかオプションが変わりました。確認して、もう一度準備してください
refusal-not-owner = ルームのオーナーだけができます
refusal-match-on = 試合の合間か、バトルのラウンドの合間にだけできます
refusal-empty-seat = その席にはだれもいません
refusal-no-such-person = ここに { $name } という人はいません
refusal-no-such-member = その人はもうルームにいません
refusal-removed = オーナーにキックされました。{ $minutes }分間は戻れません
refusal-chat-too-fast = チャットは1人につき毎秒1行までです。少し待ってください
refusal-room-chat-too-fast = チャットは1ルームにつき毎秒5行までです。少し待ってください
refusal-no-such-level = ボットのレベルは1〜{ $best }です
refusal-too-many-bots = ボットが上限の{ $limit }体に達しています。後で試すか `minoduel bot` を実行してください
refusal-store = サーバーが記録を使えません（{ $why }）。ホストに伝えてください
refusal-unknown-request = サーバーが知らないリクエストです。ホストに更新を頼んでください
refusal-room-full-of-bots = このルームのボットは上限の{ $limit }体です。先に1体外してください
refusal-anonymous = それには名前が必要です
refusal-name-taken = { $name } はほかの人の名前です。別の名前にしてください
refusal-wrong-code = このサーバーのコードではないか、使用済みです。確認するか新しく発行してください
refusal-no-owner-of-name = { $name } という名前の持ち主はいません。つづりを確認してください
refusal-team-fixed = 1ラウンドでも参加した人は、バトルが終わるまでチームを変えられません
refusal-no-such-team = このルームにそのチームはありません
refusal-no-free-seat = 空席がありません
refusal-people-still-in = ラウンドを途中で終えられるのは、ボットだけが残っているときです
refusal-server-password = サーバーのパスワードが必要です。ホストに聞いて --server-password で指定してください
refusal-wrong-server-password = サーバーのパスワードが違います。ホストに聞いてください
refusal-not-host = ホストだけができます。--host-key 用のキーは `minoduel-server host-link` で表示できます
refusal-kicked = ホストにキックされました。{ $seconds }秒後に戻れます
refusal-banned = ホストによりこのサーバーからBANされています
refusal-kept-out = 同じネットワークか端末の人がBANされています。ホストに入場を頼んでください
you-are-muted = ホストにミュートされています
refusal-not-sanctioned = { $name } は{ $state }ではありません
refusal-too-many-sanctions = キック、ミュート、BANが上限の{ $limit }件です。いくつか解除してください
refusal-no-such-room = { $name } というルームはありません
refusal-not-in-room = 先にルームに入ってください
refusal-closed-by-host = ホストがルームを閉じました
refusal-no-owner = 大会のルームにオーナーはいません
refusal-cannot-own = ボットや観戦だけの人はオーナーになれません
refusal-seats-kept = このルームの席は大会の試合用です。観戦はできます
refusal-match-over = その大会の試合は終わりました
refusal-no-such-tournament = { $name } という大会はありません。一覧はロビーか `minoduel tournament list` で見られます
refusal-no-tournament = このサーバーに大会はありません。`minoduel tournament create` で作れます
refusal-tournament-exists = { $name } という大会は開催中です。別の名前にしてください
refusal-too-many-tournaments = 開催中の大会が上限の{ $limit }件です。どれかを終えるか中止してください
refusal-too-many-own-tournaments = このアドレスの大会が上限の{ $limit }件です。どれかを終えるか中止してください
refusal-tournament-full = 大会は定員の{ $limit }人に達しています
refusal-tournament-over = 大会は終了しています
refusal-tournament-fault = サーバーの不具合で実行できませんでした。ホストに伝えてください
refusal-not-organiser = 主催者の { $name } だけができます
refusal-cannot-organise = { $name } が主催者になるには、参加者か接続中で、ボットでないことが必要です
refusal-too-few-entrants = 大会には2人以上が必要です
refusal-not-started = 大会はまだ始まっていません
refusal-already-started = 大会はすでに始まっています
refusal-not-entered = その大会には参加していません
refusal-no-such-entrant = { $name } という参加者はいません
refusal-already-in = { $name } はすでに参加しています
refusal-too-late = { $name } が入れる試合はすべて始まっています。再試合にすれば枠ができることがあります
refusal-no-such-match = 第{ $number }試合はありません
refusal-no-players = 第{ $number }試合の2人が決まっていません
refusal-forfeited = 第{ $number }試合は棄権で決まりました。戻すにはその人をもう一度追加してください
refusal-not-in-match = { $name } は第{ $number }試合の選手ではありません
refusal-not-played = 第{ $number }試合はまだ行われていません
refusal-not-called = 第{ $number }試合は選手を待っていません
refusal-bad-score = スコアは勝者のラウンド数が先で、敗者より多く{ $limit }以下にします
refusal-several-called = { $name } というゲストが複数います。参加者一覧の番号も付けてください
refusal-namesake-in = { $name } はすでに参加しています。本人なら「コードを入力」、違えば「名前を変更」を選んでください
refusal-too-many-today = 今日このアドレスから未実施の大会を{ $limit }件作りました。明日試すか、ホストに頼んでください
refusal-too-many-unplayed = 未実施の大会がサーバーに{ $limit }件あります。ホストに削除か作成を頼んでください
refusal-export-gone = そのファイルはもうサーバーにありません。大会を書き出し直してください
refusal-too-many-unplayed-matches = このアドレスの大会に未実施の試合が{ $limit }件を超えています。ホストに削除か作成を頼んでください

## Why someone is a guest, or a match unrated

guest-name-taken = { $name } は使用中のため、ゲストとして遊びます。「自分の名前」で別の名前を選べます。本人なら、コードかホストの復旧コードを入力してください
guest-muted = ミュート中のため、新しい名前は使えません
guest-store = サーバーが記録を使えないため、ゲストとして遊びます（{ $why }）
guest-name-in-use = { $name } という名前のゲストかボットがいるため、ゲストとして遊びます。別の名前にしてください
unrated = レート対象外：{ $why }
unrated-bot = ボットが参加しています
unrated-rules = ルールが変更されています
unrated-seed = シードが固定されています
unrated-handicap = ハンデがあります
unrated-guest = { $name } がゲストです
unrated-elsewhere = { $name } が別のレート戦の最中です
unrated-early = { $name } が{ $pieces }ミノ以内に対戦をやめました
unrated-too-fast = { $name } が{ $pieces }ミノを毎秒{ $max }個を超える速さで置きました
unrated-host = { $name } がサーバーのコンピューター上で時間切れ勝ちしました

## Notices

notice-overridden = 既存のルームのため、そのオプションが適用されます：{ $terms }
notice-not-locked = 既存のルームでパスワードがないため、だれでも入れます
notice-unseated = 時間内に準備しなかったため、席がなくなりました
notice-round-missed = ラウンドは先に始まりました。次のラウンドに備えてください
notice-storing = 試合が終わり、サーバーが結果を保存しています
notice-not-recorded = まだ記録されていません（{ $why }）。サーバーが再試行しています
notice-recorded = 保留中の結果が記録されました
notice-restored = サーバーが再起動しました。試合は最後の保存時点から続きます
notice-bot-recalled = サーバーのボットが足りないため、{ $name } が退出しました
notice-cut-short = ラウンドを途中で終えたため、積みがいちばん低い人の勝ちです
notice-beyond-window = 入力が許容範囲（{ $tick }ティックの手前まで）を超えています
notice-new-owner = オーナーは { $name } になりました
notice-stopping = サーバーを停止します。{ $seconds }秒以内に終わらない試合は、再開後に続きます
notice-announcement = ホストからのお知らせ：{ $text }
notice-kept-out = { $banned } のBANにより { $name } が入れません。入れるにはBANを解除してください
notice-open-to-internet = このサーバーはインターネットに公開されています。外部から接続があり、パスワードがありません。知らない人を防ぐには、MINODUEL_PASSWORD にパスワードを設定して再起動してください
notice-called = { $tournament } の試合に呼ばれています
notice-entered = 大会 { $tournament } に登録されました
notice-made-organiser = { $tournament } の主催者になりました
notice-new-tournament = 新しい大会 { $tournament } の参加受付が始まりました

## What has been done

done-unstored = { $done }。ただし再起動すると元に戻ります：{ $why }
done-created = { $name } の参加受付を始めました。あなたが主催者です
done-created-again = { $name } の参加受付を始めました。あなたが主催者です。以前の大会は { $earlier } になりました
done-signed-up = { $name } として { $tournament } に登録しました
done-applied = { $tournament } は開始済みのため、主催者に参加を申請しました
done-you-withdrew = { $tournament } を棄権しました
done-started = { $tournament } が{ $entrants }人で始まりました
done-paused = { $tournament } を一時停止しました。進行中の試合は最後まで行います
done-resumed = { $tournament } を再開しました
done-added = { $is_among_losers ->
    [true] { $name } を、初戦が済んでいるため敗者側に追加しました
   *[false] { $name } を追加しました
}
done-readmitted = { $name } が復帰しました
done-withdrawn = { $name } を棄権にしました
done-turned-away = { $name } の参加申請を断りました
done-place-given = { $from } の枠を { $to } に渡しました
done-seeded = リストの順にシードを決めます
done-extended = 第{ $number }試合の準備時間は{ $seconds }秒になりました
done-replayed = 第{ $number }試合は再試合になります
done-handed-over = 主催者は { $name } になりました
done-taken-over = { $tournament } の主催者になりました
done-cancelled = { $tournament } を中止しました
done-deleted = { $tournament } を削除しました
done-no-show-time = { $tournament } の準備の制限時間は{ $seconds }秒になりました
done-imposed = { $covers_address ->
    [true] { $name } は使ったすべての端末で{ $state }です。同じアドレスの新しいプレイヤーも12時間入れません。BAN解除で許可できます
   *[false] { $name } は使ったすべての端末で{ $state }です
}
done-imposed-on-name = { $name } はここにいないため、その名前を使う人が{ $state }になります
done-lifted = { $name } はもう{ $state }ではありません
done-let-in = { $name } は入れるようになりました
done-room-taken = ルームのオーナーになりました
done-room-closed = ルーム { $name } を閉じました
done-announced = お知らせしました：{ $text }
done-shows-password = { $shows ->
    [true] テレビにサーバーのパスワードを表示します
   *[false] テレビにサーバーのパスワードを表示しません
}
done-tv-set = テレビの表示：{ $choice }

## What a correction would change

change-corrected = 第{ $number }試合：{ $new }（変更前：{ $old }）
change-replayed = 第{ $number }試合は再試合になります（変更前：{ $old }）
change-stopped = 進行中の { $one } 対 { $two } の試合は中断されます
change-walkover = { $name } の進行中の試合は中断され、不戦敗になります
change-champion = { $name } が優勝になります
change-no-champion = 残りの試合が終わるまで優勝者は決まりません
change-undone = 第{ $number }試合は取り消されます（{ $old }）
change-undone-and-paired = 第{ $number }試合は取り消され（{ $old }）、{ $one } 対 { $two } になります
change-paired = 第{ $number }試合は { $one } 対 { $two } になります
change-cancelled = { $tournament } は優勝者なしで終わり、再開できません
change-deleted = { $tournament } は対戦表ごと完全に削除されます。試合の履歴は残ります
change-more = ほか{ $count }件の変更
change-title-vacant = 優勝者なしで終わります

## When the two sides do not understand each other

protocol-unreadable = サーバーから読めないメッセージが届きました：{ $why }。ホストに伝えてください
protocol-newer = サーバーはこのバージョンが知らない { $name } を使っています。minoduel を更新してください
protocol-field = サーバーはこのバージョンで遊べない設定を使っています（{ $why }）。minoduel を更新してください
protocol-snapshot = サーバーからありえない状態が届きました（`{ $what }`）。ホストに伝えてください
channel-handshake = 接続手順が壊れているか、minoduel のものではありません
channel-damaged = メッセージが途中で壊れたか重複しました
download-missing = サーバーがファイルを送りませんでした。ホストに伝えてください
server-silent = サーバーが応答しません。ネットワークとサーバーの起動を確認してください
key-changed-command = このアドレスの鍵が変わり、別のサーバーかもしれないため、パスワードやキーは送っていません。ホストが設定し直したのなら --accept-new-key を付けて再実行してください
server-has-stopped = サーバーが停止しました
not-a-code = 名前のコードではありません。コードは名前、コロン、英数字26文字です
not-a-host-key = ホストキーではありません。キーは英数字26文字です
bytes-too-few = 途中で切れています
bytes-too-many = 末尾に { $count } バイト余っています
bytes-wrong-length = 長さが合いません

## Why the server cannot use its records

store-slow = ディスクが遅すぎます
store-busy = 混み合っています
store-stopping = 停止中です
store-none = 記録を残していません
store-unknown-player = プレイヤーを確認できませんでした。接続し直してください

## Profiles, seasons, rosters and check-in

refusal-no-such-player = { $name } というプレイヤーはいません
refusal-no-such-season = { $name } というシーズンはありません
refusal-no-season = このサーバーにはまだシーズンがありません
refusal-season-exists = { $season } というシーズンはすでにあります
refusal-season-closed = シーズン { $season } は終了しています。先に再開してください
refusal-season-unfinished = 大会 { $tournament } がまだ終わっていません。先に終えるか中止してください
refusal-season-full = 1シーズンの大会は{ $limit }個までです
refusal-too-many-seasons = 結果のないシーズンが多すぎます。そのどれかを使うか、ホストに削除を頼んでください
refusal-not-season-organiser = シーズン { $season } の主催者かホストだけができます
refusal-in-other-season = { $tournament } はシーズン { $season } の大会です。先にそこから外してください
refusal-not-in-season = { $tournament } はシーズン { $season } の大会ではありません
refusal-seeding-needs-season = シーズン順位でシードを決めるには、シーズンを指定してください
refusal-too-many-organisers = 追加できる主催者は{ $limit }人までです
refusal-not-co-organiser = { $name } は外せる主催者ではありません
refusal-roster-too-late = 大会は始まっています。遅れた人は1人ずつ追加してください
refusal-no-check-in = この大会はチェックインがオフです。先にオンにしてください
refusal-too-few-checked-in = チェックインした人が2人未満です
notice-check-in = { $tournament } のチェックインが始まりました。出場するにはチェックインしてください
notice-dropped = チェックインがなかったため { $tournament } から外れました。参加を申請できます
done-added-all = { $already ->
    [0] { $added }人を追加しました
   *[other] { $added }人を追加しました。{ $already }人は登録済みです
}
done-check-in-set = { $is_on ->
    [true] チェックインを始めました。していない人は開始時に外れます
   *[false] チェックインをやめました
}
done-checked-in = チェックインしました：{ $names }
done-organiser-added = { $name } も主催者になりました
done-organiser-removed = { $name } は主催者ではなくなりました
done-season-created = シーズン { $season } を作りました。あなたが主催者です
done-scoring-set = { $season } の得点を変更しました。過去の大会にも適用されます
done-season-set = { $is_in ->
    [true] { $tournament } をシーズン { $season } に入れました
   *[false] { $tournament } をシーズン { $season } から外しました
}
done-season-closed = シーズン { $season } は優勝者なしで終了しました
done-season-won = シーズン { $season } は終了しました。優勝は { $champion } です
done-season-reopened = シーズン { $season } を再開しました
done-season-deleted = シーズン { $season } を削除しました
change-dropped = チェックインしていない{ $count }人が外れます：{ $names }
refusal-last-organiser = シーズンには主催者が必要です。先にほかの主催者を追加してください
change-season-follows = シーズン { $season } の順位を計算し直します。首位や優勝者が変わることがあります
