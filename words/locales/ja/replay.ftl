## The viewer

review = 解析
play-replay = 再生
replay-paused = 停止中
solo-by = { $name } の{ $mode }
previous-piece = 前のミノ
next-piece = 次のミノ
play-from-here = ここから練習
next-player = 次のプレイヤー
all-players = 全プレイヤー
swap-sides = 左右を入れ替え
share-moment = この場面を共有
share-moment-help = このリンクはリプレイの { $time } を開きます。
save-file = ファイルを保存
key-play = 再生・停止
key-jump = 5秒戻る・進む
key-speed = 速く・遅く
key-frame = 1フレームずつ
key-piece = 1ミノずつ
key-tenth = 0〜90%の位置へ
key-ends = 最初・最後へ
key-mistake = 前・次のミス
chart-height = 積みの高さ（最大{ $rows }段）
chart-attack = 送った段数（最大{ $lines }）

## Files

open-replay = リプレイを開く
open-replay-help = .mdrファイル、またはTETR.IOの.ttrmか.ttrのパスです。
path-empty = パスを入力してください
replay-not-saved = リプレイは保存されていません
cannot-play = { $name } を再生できません：{ $why }
that-replay = そのリプレイ
replay-not-on-server = サーバーにありません
no-replay-in-match = 試合中はリプレイを開けません
replay-foreign = minoduelのリプレイではありません。TETR.IOのリプレイは名前が.ttrmか.ttrで終わる必要があります
replay-too-large = 上限の 64 MiB を超えています
replay-newer = 新しい minoduel のリプレイです（{ $what }）。更新してください
replay-cut-short = ファイルが途中で切れています。コピーし直してください
replay-damaged = 壊れているか改変されています：{ $why }

## The review

reviewing = すべての手を調べています… { $percent }%
no-mistakes = ミスは見つかりませんでした。
review-failed = 解析に失敗しました：{ $why }。
analysis-failed = ボットを読み込めないか、実行できません。接続を確認してください
accuracy = 精度 { $percent }%、ミス{ $mistakes }回
no-moves = 手がありません
not-fully-reviewed = 一部のみ解析
chart-danger = 危険度
chart-lead = 形勢：{ $name }
move-played = 実際の手
move-better = より良い手
earlier = 前へ
later = 次へ
review-pieces = 操作 { $piece }、ホールド { $hold }、次 { $next }
mistake-cost = -{ $lines }段
advice-cost = 火力で約{ $lines }段の損です。

## Kinds of mistake, each with why it is one

flaw-top-out = ゲームオーバー
flaw-top-out-why = この手でゲームが終わりました。
flaw-perfect-clear = パフェの見逃し
flaw-perfect-clear-why = 盤面をすべて消せました。
flaw-t-spin-single = TSSの見逃し
flaw-t-spin-double = TSDの見逃し
flaw-t-spin-triple = TSTの見逃し
flaw-quad = クアッドの見逃し
flaw-attack-why = 今すぐ攻撃できました。
flaw-misdrop = 置きミス
flaw-misdrop-why = 少しずれて穴ができました。
flaw-hole = 穴を作った
flaw-hole-why = 空いたマスをふさいでいます。
flaw-blocked-slot = Tスピンをふさいだ
flaw-blocked-slot-why = Tミノの入る形を崩しています。
flaw-took-garbage = せり上がりを受けた
flaw-took-garbage-why = ラインを消せば防げました。
flaw-back-to-back = B2Bを切った
flaw-back-to-back-why = 普通の消しでクアッドやスピンのボーナスが切れます。
flaw-combo = RENを切った
flaw-combo-why = もう1ライン消せました。
flaw-buried = 下穴をふさいだ
flaw-buried-why = せり上がりの穴の上に置いています。
flaw-clear = 消し逃し
flaw-clear-why = 今ラインを消す方が得でした。
flaw-wasted-t = Tの無駄遣い
flaw-wasted-t-why = Tスピン用に取っておきましょう。
flaw-wasted-i = Iの無駄遣い
flaw-wasted-i-why = クアッド用に取っておきましょう。
flaw-burn = 無駄な削り
flaw-burn-why = 段を使うわりに火力が出ません。
flaw-dependency = I待ちの形
flaw-dependency-why = Iミノでしか埋まらない溝ができます。
flaw-too-high = 積みすぎ
flaw-too-high-why = もっと低い場所がありました。
flaw-setup = Tスピンの仕込み逃し
flaw-setup-why = より良い手ならTミノの入る形ができます。
flaw-rough = でこぼこな積み
flaw-rough-why = でこぼこだと置けるミノが減ります。
flaw-awkward = ネクストに合わない
flaw-awkward-why = 次のミノの良い置き場がなくなります。

## What is wrong with a file

replay-mismatch = 記録どおりに再生されません：{ $why }
replay-place = { $what }（ラウンド { $round }、ティック { $tick }）
replay-wrong-inputs = 入力が合いません
replay-wrong-rounds = ラウンド数が合いません
replay-wrong-players = プレイヤーが合いません
replay-wrong-state = チェックサムが合いません
replay-wrong-result = 結果が合いません
replay-no-version = バージョンがありません
replay-format = 形式 { $version }
replay-rule = ルール { $name }
replay-mode = モード { $name }
tetrio-too-large = TETR.IOリプレイの上限{ $limit } MiBを超えています
tetrio-too-long = 上限の6時間を超えています
tetrio-foreign = TETR.IOのリプレイではありません
tetrio-older = TETR.IOの古い形式なので、ここでは再生できません
tetrio-newer = TETR.IOの形式{ $version }のファイルです。ここでは形式1だけ再生できます
tetrio-empty = ラウンドがありません
tetrio-players = ここで再生できるTETR.IOの試合は2人用だけですが、この試合は{ $count }人です
tetrio-mode = TETR.IOの{ $name }モードなので、ここでは再生できません
tetrio-option = ここでは再生できないTETR.IOのオプション（{ $option }）を使っています
tetrio-mismatch = TETR.IOの記録どおりに再生されません。ラウンド{ $round }の{ $name }の{ $what }は、記録では{ $recorded }ですが{ $played }になります
total-pieces = ミノ数
total-lines = 消したライン数
total-attack = 火力
total-garbage-cleared = 消したせり上がりの数
move-keys = 操作：{ $keys }。
move-sequel = 続きは印のとおり：{ $moves }。
flaw-t-spin = Tスピン逃し
flaw-follow-up = 続く火力を逃した
flaw-follow-up-why = より良い手なら、続くミノで火力を出せます。
this-is-me = これは自分
this-is-not-me = 自分ではない
name-claimed = これから{ $name }のゲームを上達記録に入れます。このゲームからのパズルは{ $puzzles }問です。
name-given-up = { $name }のゲームは上達記録に入れません。
on-tetrio = { $title }（TETR.IO）
outcome-duel = { $name }の勝ち { $won }-{ $lost }
outcome-battle = { $name }の勝ち
outcome-unfinished = 未完了
tetrio-not-loaded = TETR.IOのリプレイを読む機能を読み込めないか、実行できませんでした。サーバーとの接続を確認してください
replay-too-many-pieces = ミノが同時に{ $at_once }個、または全体で{ $limit }個を超えています
