## Profiles

profile = プロフィール
profiles = プレイヤーのプロフィール
my-profile = 自分のプロフィール
find-player = プレイヤーを探す
find-player-help = プロフィールでレート、順位、試合を見られます。
overview = 概要
placings = 大会成績
placing = { $count }人中 { $place }
opponents = 対戦相手
matches = 試合
no-rating = レートはまだありません
no-graphs = 最初の対戦からグラフが表示されます。
no-places = 終了した大会はまだありません。
provisional = 暫定
stat-duels = 対戦 勝-敗
stat-titles = 優勝
stat-against-you = あなたとの戦績
figures-note = APM、PPS、VS は直近{ $count }試合の平均です。
head-to-head = 対戦成績：{ $one } { $wins }-{ $losses } { $two }
head-to-head-short = 対戦成績 { $wins }-{ $losses }
link-bad-name = リンクの名前が正しくありません：{ $why }

## Searching the history

search = 検索
search-matches = 履歴を検索
search-player = プレイヤー
search-against = 対戦相手
search-any = すべて
all-matches = すべての試合
my-matches = 自分の試合

## Seasons

season = シーズン
seasons = シーズン
tournaments = 大会
season-named = シーズン「{ $name }」
season-standings = 大会ごとのポイント
no-seasons = シーズンはまだありません。シーズンは複数の大会のポイントを合計します。
season-empty = このシーズンの大会が終わるとポイントが入ります。
season-played = { $count ->
    [0] 結果はまだありません
   *[other] { $count }大会終了
}
season-led = { $count }大会終了、首位は { $leader }
season-won = 全{ $count }大会、{ $champion } が優勝
season-record = { $count }回出場、最高{ $place }
points-count = { $count }点
column-points = 得点
column-played = 出場
scoring-points = 順位ごとの得点：{ $points }。
scoring-best = 各自の上位{ $count }大会だけを合計します。
scoring-ties = 同点なら上位入賞の多さ、次に直近の大会で決めます。
scoring-brackets = かっこ内の得点は数えません。
new-season = 新シーズン
create-season = シーズンを作成
season-name-help = 例：「2027 春」
season-help = 順位がこのシーズンの得点になります。
points-help = 1位、2位の順に書きます。それより下は0点です。
points-wrong = 「{ $word }」は整数の得点ではありません
points-rise = { $place }位の得点が上の順位より多くなっています
points-range = 1〜{ $places }位分の得点を書いてください。1位は1〜{ $max }点です
best-range = 合計する大会は1〜{ $max }個です
change-points = 得点を変更
add-to-season = 既存の大会を追加
add-to-season-help = 自分が主催する大会の名前です。終了した大会も追加できます。
remove-from-season = 大会を外す
close-season = シーズンを終了
close-season-cost = 首位の人が優勝になります。あとで再開できます。
reopen-season = シーズンを再開
delete-season = シーズンを削除
delete-season-cost = シーズンは完全に削除されます。大会は残ります。

## Exports

export = 書き出す
export-html = ウェブページ（HTML）
export-picture = 画像
export-text = チャット用の文
export-csv = 表計算用（CSV）
export-json = JSON
terms-short = 用語
