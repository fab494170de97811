## The settings

handling = 操作感度
handling-help = キーを押し続けたときの動きです。時間は 6F のようにフレームでも入力できます。
more-handling = 詳細な操作感度
handling-needs-releases = このターミナルはキーを離した瞬間がわからず、効果がありません。`minoduel web` を試してください。
sound-and-look = 音と表示
try-in-practice = 練習で試す
restore-defaults = 初期設定に戻す

## Keys

keys = キー
keys-help = 操作を選び、追加するキーを押します。Esc で取り消します。
gamepad = ゲームパッド
gamepad-help = 操作を選び、追加するボタンを押します。Start は準備と一時停止です。
gamepad-pad = 十字キー{ $arrow }
gamepad-stick = スティック{ $arrow }
press-a-key = キーを押す
press-a-button = ボタンを押す
default-keys = キーを初期設定に
default-buttons = ボタンを初期設定に
binding-add = { $action }：{ $keys }。追加
binding-clear = { $action }を消去
key-reserved = { $key } はメニューに必要です
key-of-system = Windows キーと Command キーはシステムが使います
key-unbindable = そのキーは使えません
press-another = { $why }。別のキーを押してください
key-taken = { $is_bare ->
    [true] { $key } を「{ $action }」から移しました。そちらに別のキーを割り当ててください
   *[false] { $key } を「{ $action }」から移しました
}
action-has-no-key = 「{ $what }」にキーがありません。設定で割り当ててください
action-has-only-modifiers = 「{ $what }」には多くのターミナルが送れない { $keys } しかありません。設定で別のキーを追加するか、ブラウザーで遊んでください
keys-go-in-list = 複数のキーは ["c", "v"] のようにリストで書きます
key-misspelt = { $name } というキーはありません。近いのは `{ $nearest }` です
key-unknown = { $name } は割り当てられません。キーは1文字、f1〜f24、または { $names } です
action-left = 左へ移動
action-right = 右へ移動
action-soft-drop = ソフトドロップ
action-hard-drop = ハードドロップ
action-clockwise = 右回転
action-anticlockwise = 左回転
action-half-turn = 180度回転
action-hold = ホールド
action-left-wall = 左の壁まで
action-right-wall = 右の壁まで
action-floor = 床まで下げる
action-targeting = 狙い方
action-next-seat = 攻撃する相手を選ぶ
action-pause = 一時停止
action-retry = やり直す（ソロ）

## TETR.IO's settings

import-from-tetrio = TETR.IOから取り込む
import-help = TETR.IO の設定画面から書き出した .ttc ファイルのパスです。
import = 取り込む
imported = TETR.IOから取り込みました
cannot-import = { $name } を取り込めません：{ $why }
import-not-json = JSON ではありません（{ $why }）。TETR.IO の設定画面から書き出し直してください
import-foreign = `handling` も `controls` もないため、TETR.IO の設定ファイルではありません
invalid-value = `{ $name }` に { $value } は使えません：{ $expected }
expected-object = オブジェクトが必要です
expected-number = 数値が必要です
expected-frames = 0〜{ $most } のフレーム数が必要です
expected-style = guideline、wasd、custom のいずれかが必要です
expected-keys = キーのリストが必要です
not-imported = 取り込まなかったもの、{ $line }
import-other = その他の設定
import-handling = 操作感度
import-controls = 操作
import-unbindable = ここでは使えないキー
import-taken = ほかの操作が使っているキー
import-keyless = 元のキーのままの操作

## What a value can be

field-unknown = { $name } は不明です。近いのは `{ $nearest }` です
expected-list = { $count }個の数値のリストが必要です
expected-choice = { $names } のいずれかが必要です。近いのは `{ $nearest }` です
expected-seed = 整数か「ランダム」（`random`）が必要です
expected-flag = true か false が必要です。近いのは `{ $nearest }` です
range = { $min }〜{ $max }
range-or-word = { $min }〜{ $max } または `{ $word }`
expected-range = 使える値は { $range } です
expected-in-range = 使える値は { $range } です。近いのは { $nearest } です
expected-whole-number = 使える値は { $range } の整数です。近いのは { $nearest } です
expected-six-decimals = 使える値は { $range }（小数6桁まで）です。近いのは { $nearest } です
teams-need-seats = { $needed }席以上が必要ですが、このルームは{ $seats }席です
expected-level = ボットのレベルは1〜10の整数です
text-empty = 空です
text-too-many-characters = { $limit }文字までです
text-too-long = 上限の{ $limit }バイトを超えています
text-forbidden = 使えない制御文字または双方向文字 { $character } があります

## Touch screens

touch-screen = タッチ画面
gesture-left = 左へドラッグ
gesture-right = 右へドラッグ
gesture-soft-drop = 下へドラッグ
gesture-hard-drop = 下へフリック
gesture-hold = 上へフリック
gesture-clockwise = 右側をタップ
gesture-anticlockwise = 左側をタップ
gesture-half-turn = 2本指でタップ
