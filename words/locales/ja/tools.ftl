## minoduel engine

input-line = 入力の { $number } 行目
cells-not-piece = そのマスは { $facing } 向きの { $piece } ミノではありません
cells-not-free = マスが埋まっているか、フィールドの外です
step-clears-too-many = ステップ { $step } は 4 ラインより多く消します
perft-result = { $count } 通り、{ $seconds } 秒、毎秒 { $rate } 百万

## The arena

arena-progress = { $played }/{ $rounds } ラウンド、残り { $time }
arena-score = { $won } 対 { $lost }
arena-round = シード { $seed } のラウンド
arena-level = レベル { $level }
arena-result = { $first } 対 { $second }：{ $rounds } ラウンド中 { $rate }% 勝利（95% 区間 { $low }%〜{ $high }%）、引き分け { $draws }
arena-bot = { $name }：{ $wins } 勝、1 ミノあたり火力 { $attack }、思考 { $ms } ms

## Bots that speak the Tetris Bot Protocol

tbp-not-started = ボット `{ $command }` が起動しませんでした
tbp-failed = ボット `{ $command }` が失敗しました
bot-thread-stopped = ボットのスレッドが止まりました
tbp-flush = 1 行ごとにフラッシュしていますか？
tbp-last-line = 最後の行：{ $line }
tbp-late = { $seconds } 秒以内に `{ $kind }` を送りませんでした。{ $hint }
tbp-not-sent = `{ $kind }` を送りませんでした：{ $why }
tbp-no-message = TBP のメッセージではない { $line } を出力しました
tbp-refused = ルールを拒否しました：{ $reason }
tbp-ended = 終了しました（{ $status }）
tbp-closed = 標準出力を閉じました
tbp-line-too-long = { $limit } バイトを超える行を出力しました
tbp-too-slow = 時間がかかりすぎました
tbp-not-json = メモは標準エラーに出力してください
tbp-one-line = メッセージは 1 行に 1 つの JSON オブジェクトです
tbp-location = { $piece }、{ $orientation } 向き、x { $x }、y { $y }
tbp-illegal = 置けない手（{ $location }）を提案しました：{ $why }
tbp-wrong-piece = 置けるミノは { $pieces } です
tbp-outside = フィールドの外です
tbp-filled = マス { $cell } は埋まっています
tbp-floating = マス { $cells } は宙に浮いています
tbp-unreachable = このルールではマス { $cells } に届きません
