## Making one

create-tournament = 大会を作る
tournament-name-help = 参加者はロビーでこの名前を探します。
new-tournament-leaves-room = 大会を作ると、このルームから出ます。

## How things stand

stage-won = { $champion } が優勝
stage-sign-up = 参加受付中
stage-running = 進行中
stage-paused = 一時停止中
stage-no-champion = 優勝者なしで終了
stage-cancelled = 中止
final-first-to = 決勝は{ $rounds }本先取
terms-and-organiser = { $count ->
    [1] { $terms }。主催者：{ $organiser }
   *[other] { $terms }。主催者{ $count }人：{ $organiser }
}
organiser-advice = 参加者を招待してください。自分も出るなら参加登録し、全員そろったら開始します。
organiser-is-in = 参加登録しました。ほかの人を招待し、全員そろったら開始してください。
paused-by-organiser = 主催者が一時停止しました
title-played-off = 1位が同率のため、{ $count }人で決定戦を行います
round-of = 全{ $rounds }回戦の第{ $number }回戦
has-bye = { $name } は不戦
tab-now = 現在
entrants = 参加者
tab-bracket = 対戦表
tab-winners = 勝者側
tab-losers = 敗者側
tab-rounds = 各回戦
standings = 順位
champion = 優勝
runners-up = 2位以下
runner-up = 準優勝
called = 試合の呼び出し
listing-next = 次の試合
called-player = { $is_ready ->
    [true] { $name }（準備OK）
   *[false] { $name }
}
neither-came = { $one } 対 { $two }：両者不在
just-ended = 終了直後
watch-duel = { $one } 対 { $two } を観戦、{ $score }

## For a player

sign-up = 参加登録
sign-up-for = { $is_check_in ->
    [true] { $name } にチェックイン
   *[false] { $name } に参加する
}
sign-up-advice = { $has_button ->
    [true] 大会 { $name } は参加受付中です
   *[false] 大会 { $name } は参加受付中です。参加するには Esc を押してください
}
ask-to-join = 参加を申請
waiting-for-organiser = 主催者の承認を待っています
signed-up = { $name } として登録しました。始まったら呼び出されます
you-are-champion = 優勝です！
you-came = 結果は{ $place }です
you-withdrew = 棄権しました
you-are-out = 敗退です。お疲れさまでした
you-are-not-in = 参加登録していません
called-to-play = { $opponent } との試合に呼ばれています
called-with-time = { $opponent } との試合に呼ばれています。残り { $time }
waiting-for-others = ほかの試合が終わるのを待っています
outcome-of = { $is_winner ->
    [true] { $one } 対 { $two } の勝者
   *[false] { $one } 対 { $two } の敗者
}
next-opponent-is = 次の相手：{ $opponent }（{ $round }）
your-last-match = 前の試合：{ $result }
turned-away = { $tournament } への参加申請は主催者に断られました
back-to-tournament = 大会へ戻る
withdraw = 棄権する
withdraw-own-question = { $tournament } を棄権しますか？
withdraw-yes = 棄権する
withdraw-title-cost = 優勝を手放すことになります。
withdraw-own-cost = 残りの試合はすべて負けになります。
withdraw-own-cost-by-points = 残りの試合はすべて負けになり、続ける人より下の順位になります。
watch-replay = リプレイを見る

## For the organiser

start-tournament = 大会を開始
resume-tournament = 大会を再開
pause-tournament = 大会を一時停止
cancel-tournament = 大会を中止
delete-tournament = 大会を削除
take-over-tournament = 主催者になる
add-player = 参加者を追加
add-player-help = この名前の人の枠を確保します。
time-to-get-ready = 準備時間を変更
time-to-get-ready-help = 呼び出し後この時間内に準備しないと不戦敗になります。
seconds = 秒
hand-over-tournament = 主催者を交代
new-organiser = 新しい主催者
new-organiser-help = 参加者か、接続中の人にしてください。
make-organiser = 主催者にする
give-place = この枠をほかの人に渡す
give-place-help = この枠と戦績をだれに渡しますか？
give = 渡す
decide-match = 第{ $number }試合を判定
accept-player = { $name } を承認
reject-player = { $name } を断る
readmit = 復帰させる
move-up = 上へ
move-to-top = 先頭へ
move-down = 下へ
withdraw-them = 棄権にする
withdraw-named = { $name } を棄権にする
withdraw-both = 両者を棄権にする
withdraw-question = { $names } を棄権にしますか？
withdraw-cost = 残りの試合はすべて負けになります。
withdraw-cost-by-points = 残りの試合はすべて負けになり、続ける人より下の順位になります。
extend-call = 時間を延長
correct-result = 結果を修正
award-match = { $winner } の勝ちにする
replay-match = 再試合にする
both-lose = 両者不戦敗
correction-help = 確定する前に変更内容を表示します。
preview-change = 変更内容を見る
rounds-won-by = { $name } の取ったラウンド数
score-is-level = どちらかのラウンド数を多くしてください
preview-title = 変更内容
confirm-change = 変更を確定
to-decide = 判断が必要です。{ $questions }
both-absent-help = 判断しなければ両者不戦敗になります。
neither-came-to = 第{ $number }試合に { $one } も { $two } も来ていません。
asks-to-join = { $name } が参加を申請しています。

## Matches

match-numbered = 第{ $number }試合：{ $what }
winner-of = 第{ $number }試合の勝者
loser-of = 第{ $number }試合の敗者
bye = 不戦
both-withdrew = { $winner } と { $loser } の両者棄権
both-lost = { $one } と { $two } の両者不戦敗
beat-withdrawn = { $winner } の不戦勝（{ $loser } が棄権）
beat-by-walkover = { $winner } の不戦勝（{ $loser } が不在）
beat-awarded = { $winner } が { $loser } に { $won }-{ $lost } で勝利（主催者の判定）
beat-unfinished = { $winner } の勝ち（{ $won }-{ $lost } で { $loser } が降参または時間切れ）
does-not-count = { $line }（無効）

## On a match's card, where a terminal has two columns for a score and four for a note

score-lost-unplayed = 負
score-won-unplayed = 勝
card-live = 対戦
card-void = 無効
card-absent = 不在

## Rounds

round-final = 決勝
round-grand-final = グランドファイナル
round-reset = リセット戦
round-third-place = 3位決定戦
round-play-off = 決定戦
round-play-off-numbered = 決定戦 { $number }
round-losers-final = 敗者側決勝
round-losers = 敗者側{ $number }回戦
round-winners-final = 勝者側決勝
round-winners = 勝者側{ $number }回戦
round-semi-finals = 準決勝
round-quarter-finals = 準々決勝
round-numbered = { $number }回戦

## Standings. A terminal has six columns for a heading

column-won = 勝
column-lost = 敗
column-byes = 不戦
column-head-to-head = 直接
column-opponents = 相手勝
column-play-off = 決定戦
column-rating = レート
note-withdrawn-absent = 棄権・不参加
note-withdrawn-dropout = 棄権・途中離脱
note-absent = 不参加
note-dropout = 途中離脱
note-withdrawn = 棄権
nobody-signed-up = まだ登録者はいません。
seeded-by-rating = レート順にシードを決めます。レートのない人は最後です。
seeded-in-order = この順にシードを決めます。
seeded-by-rating-with-byes = レート順にシードを決めます。レートのない人は最後です。不戦は上位シードに割り当てます。
seeded-in-order-with-byes = この順にシードを決め、不戦は上位シードに割り当てます。
seeded-at-random = シードは開始時に抽選します。
order-elimination = 同じ回戦で敗退した人は同順位です。
order-round-robin = 勝ち数、同率者との勝ち数（直接）、ラウンド得失（+/-）の順です。
order-swiss = 勝ち数と不戦の数、対戦相手の勝ち数（相手勝）、ラウンド得失（+/-）の順です。
order-play-off = 1位が同率なら決定戦を行います。
order-by-seed = 最後はシード順です。
order-walkover = 不戦敗は全ラウンド負けとして数えます。
order-missed-round = 相手が欠場した回戦は0.5勝として数えます。
order-play-off-column = 「決定戦」は決定戦での勝ち数です。
order-withdrawn = 棄権した人は下の順位になります。
order-dropout = 途中離脱者は半分を超える試合を欠場したため、その試合はすべて無効です。
order-absent = 不参加の人は0勝で最下位です。

## The TV

tonights-wins = 今日の勝ち数
come-and-play = いっしょに遊ぼう！
to-play-open = 読み取るか開いて参加
tv-choose = テレビの表示を選ぶ
tv-auto = 自動
tv-matches = 進行中の試合
tv-bracket = 対戦表
tv-standings = 順位
tv-way-in = 参加方法
tv-password = { $shows ->
    [true] テレビのパスワードを隠す
   *[false] テレビのパスワードを表示
}

## Pools

tab-pools = 予選
pool-named = { $letter }組
round-pools = 予選{ $number }回戦
pools-first = 予選{ $count }組、各組{ $advance }人が進出
pools-progress = 各組の上位{ $count }人が本戦に進みます
order-pools = 勝数、同率との直接対決、ラウンドの得失（+/-）、シードの順です。
order-after-pools = それ以外は予選の順位で決まります。
seeded-into-pools = シードは各組に均等に分けられます。
seeded-by-season = シーズンの順位、次にレートでシードを決めます。

## Rosters, check-in and organisers

same-as-last-time = 前回と同じ
same-as-last-time-help = { $name } の設定、シーズン、主催者を引き継ぎます。
paste-roster = 名簿を貼り付け
load-roster = 名簿ファイルを読み込む
roster-help = 1行に1人、カンマ区切り、表計算の列のどれでも使えます。
roster-question = この{ $count }人を追加しますか？
roster-empty = 名簿に名前がありません
roster-too-large = 名簿が大きすぎます。分けて追加してください
roster-not-text = 名簿が UTF-8 のテキストではありません。「CSV UTF-8」で保存するか、名前をコピーして貼り付けてください
roster-bad-name = { $line }行目「{ $name }」：{ $why }
roster-needs-tournament = 名簿を追加するには、先に自分が主催する大会を開いてください
check-in = チェックイン
check-in-them = チェックイン済みにする
check-in-now = 今チェックインしないと大会から外れます
check-in-progress = { $all }人中{ $count }人がチェックイン済みです。残りは開始時に外れます。
check-in-advice = { $has_button ->
    [true] 大会「{ $name }」にチェックインしてください
   *[false] 大会「{ $name }」のチェックインは Esc から
}
set-check-in = { $is_on ->
    [true] チェックインをやめる
   *[false] チェックインを始める
}
note-not-checked-in = 未チェックイン
organisers = 主催者
add-organiser = 主催者を追加
add-organiser-help = その人も同じように運営できます。
remove-organiser = 主催者を外す
make-co-organiser = 共同主催者にする
roster-twice = 同じ名前がリストに2回あります。片方を消すか、別人なら名前を変えてください
