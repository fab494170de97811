## The lesson

lesson-title = レッスン：{ $step }/{ $steps }
lesson-move = ミノを印の上へ動かして落としましょう。そろった段は消えます。
lesson-rotate = 印に合うようにミノを回しましょう。下の枠が着地する場所です。
lesson-hold = このミノは合いません。ホールドして、次のミノを置きましょう。
lesson-tuck = すき間の上へ動かします。着地するまで下へ動かすのがソフトドロップです。左の屋根の下へ滑り込ませて、落とします。
lesson-attack = ラインを消すと相手がせり上がります。1段では0、4段同時なら4段送れます。
lesson-cancel = 赤いバーは自分に来るせり上がりです。今ラインを消せば相殺できます。
lesson-t-spin = Tを回して入れるのがTスピンです。右回転、左へ1つ、床までソフトドロップ、もう一度右回転、ハードドロップ。
lesson-closing = 低く穴なく積みながら、相手が一番上に届くまで攻撃しましょう。
step-done = いいですね！
lesson-done = よくできました！
step-missed = そこではありません。もう一度。
previous-step = 前へ
next-step = 次へ

## Drills

drill-title = ドリル：{ $step }/{ $steps }
drill-done = 完了。ミスは{ $misses }回です。
nothing-to-place = このステップに置くミノはありません。
play-freely = 自由に遊ぶ
place-as-marked = { $is_in_hand ->
    [true] 印の場所に{ $piece }ミノを置きましょう。
   *[false] ホールドしてから、印の場所に{ $piece }ミノを置きましょう。
}
hold-is-used = ここには{ $piece }ミノを置きますが、ホールドは使用済みです。このミノを落としてやり直しましょう。

## Free practice

practice-as = { $player } の盤面で練習
better-move-marked = より良い手に印が付いています。
redo = 1手進める
hint = ヒント
find-perfect-clear = パフェを探す
find-another = 別の手順を探す
new-board = 新しい盤面
edit-board = 盤面を編集
set-queue = ネクストを指定
set-queue-help = TIOL のように文字で書きます。[S]TIOL ならホールドに S が入ります。
gravity = { $is_on ->
    [true] 自然落下：オン
   *[false] 自然落下：オフ
}
garbage = せり上がり
garbage-off = せり上がり：オフ
garbage-rate = せり上がり：毎分{ $rate }
lines-a-minute = 毎分の段数
garbage-help = 0でオフになります。上級者は80ほど送ります。
rules-are = ルール：{ $rules }
practice-topped-out = 積み上がりました。元に戻すか、やり直しましょう。
thinking = 考え中…
no-piece-in-play = 操作中のミノがありません。
perfect-clear-with = { $order } の順でパフェ。{ $instruction }
finder-too-high = パフェは4段以下の盤面でのみ探せます。
finder-garbage = せり上がりの予告がないときだけ探せます。
finder-gave-up = 時間がかかりすぎて、パフェは見つかりませんでした。
finder-no-other = パフェにつながる初手はほかにありません。
finder-impossible = このミノ順では4段以内のパフェはできません。

## The editor

editor-help = { $has_pointer ->
    [true] 盤面に描いてください。そろった段は完了時に消えます。
   *[false] 矢印キーでカーソルを動かします。そろった段は完了時に消えます。
}
brush-grey = 灰
paint = 塗る
fill-row = 段を埋める
remove-row = 段を消す
clear-all = 全消去

## Sharing boards

open-fumen = テト譜を開く
fumen = リンク
open-fumen-help = fumen.zui.jp かこのゲームの盤面リンクを貼り付けます。複数ページならドリルになります。
share-board = 盤面を共有
share-moves = 手順をドリルとして共有
share-board-title = この盤面
share-moves-title = この手順のドリル
board-link-help = このリンクを開くと、このサーバーのページで遊べます。
fumen-link = fumen.zui.jp 用のリンク
fumen-link-help = テト譜エディタで開きます。「テト譜を開く」でも使えます。
board-too-high = リンクに入るのは{ $rows }段までで、この盤面はそれを超えています。
fumen-missing = fumen.zui.jp の盤面リンクを貼り付けてください。v115@ を含むものです
fumen-old = 古い形式のテト譜です。エディタで開いてコピーし直してください
fumen-too-long = テト譜が上限の{ $limit }文字を超えています
fumen-too-many-pages = テト譜が上限の{ $limit }ページを超えています
fumen-bad-character = テト譜に使えない文字 { $character } があります。コピーし直してください
fumen-cut-short = テト譜が{ $page }ページ目で切れています。コピーし直してください
fumen-damaged = テト譜の{ $page }ページ目が壊れています：{ $what }
fumen-piece-outside = 盤面の外のミノ
fumen-too-many-cells = 多すぎるマス
fumen-no-colour = 色のないマス
fumen-no-page = { $page }ページ目はありません。このテト譜は{ $pages }ページです
queue-bad-piece = { $character } はミノではありません。I、J、L、S、T、Z、O を使います。[T]IOL なら T をホールドします
queue-bad-hold = ホールドできるのは [T]IOL のように1個だけです
queue-too-long = 指定できるミノは{ $limit }個までです

## The course

course = ドリル
course-help = 開幕テンプレ、Tスピン、REN、最適化を学びます。
course-title = { $name }：{ $step }/{ $steps }
course-mirrored = 左右反転です。{ $text }
course-tki-help = 1巡目でTスピンダブルを打ちます。Iを寝かせ、SかZで屋根を作ります。
course-dt = DT砲
course-dt-help = 2巡で、Tスピンダブルとトリプルを続けて打てる形を作ります。
course-pc = 開幕パフェ積み
course-pc-help = 両側の壁に積み、Iはホールドに残します。
course-pc-second = パフェの2巡目
course-pc-second-help = 4つのミノで隙間を埋め、盤面を空にします。ホールドのIも使えます。
course-mko-help = Tの穴を残し、Tはホールドに置きます。屋根は2巡目で作ります。
course-double = Tスピンダブル
course-double-help = 穴の片側に屋根を付けます。Tを立ててソフトドロップし、回して入れます。
course-triple = Tスピントリプル
course-triple-help = 穴の2段上に屋根を付けます。Tを寝かせたまま下へ滑らせ、回して入れます。
course-four-wide = 4列REN
course-four-wide-help = 5つのミノで続けてラインを消します。次のミノが入る形を残しましょう。
course-downstack = 掘り
course-downstack-help = 4つのミノで続けてラインを消します。次の穴をふさがないようにしましょう。
course-finesse = 最適化：{ $piece }
course-finesse-help = 最少の操作でそれぞれの位置に置きます。壁までの長押しは1回と数えます。
club-drill-help = このサーバー独自のドリルです。
without-marks = 今度は印なしです。
show-marks = 印を見る
skip-step = スキップ
step-too-many-keys = 操作が多すぎます。もう一度どうぞ。
step-no-clear = ラインが消えません。もう一度どうぞ。
step-no-spin = Tの最後の操作は回転にしてください。もう一度どうぞ。
step-dead-end = その手だと、続くミノで完成できません。もう一度どうぞ。
miss-count = ミス{ $misses }回
link-bad-drill = そのドリルはありません：{ $why }

## Puzzles

puzzles = パズル
puzzles-help = 自分のミスが、正解できるまで出題されます。
puzzles-due = 出題{ $count }問
puzzle-title = パズル { $step }/{ $steps }
puzzle-task = ここでミスをしました。良い手を探しましょう。ホールドも使えます。
puzzle-back-to-back = B2Bが続いています。
puzzle-combo = 直前の{ $count }手でラインを消しています。
puzzle-missed = もっと良い手があります。このパズルは明日また出題されます。
puzzles-closing = まちがえたパズルは明日、それ以外はもっと後にまた出ます。
start-puzzles = 始める
stat-due = 出題中
stat-unsolved = 未解決
stat-solved = 解決済み
puzzles-none-due = 今は出題するパズルがありません
puzzles-next = { $days ->
    [0] 次のパズルは数時間後に出題されます。
   *[other] 次のパズルは{ $days }日後に出題されます。
}
puzzles-all-solved = すべて解決しました。別のゲームを解析すると増えます。
puzzles-none-yet = 自分のゲームを解析すると、大きなミスがパズルになります。
puzzles-how = 正解したパズルは2日後、5日後、12日後に再出題され、その後は解決済みになります。間違えたパズルは翌日に出題されます。
drill-skipped = 終わりました。スキップしたステップがあるため、スコアはありません。
club-drill-unreadable = ホストのファイルに読み取れる譜面がありません。ホストに知らせてください
give-up-puzzle = 答えを見る
