## Settings, options and rules, by their names in a file

field-label = { $name ->
    [language] 言語 (Language)
    [theme] 配色
    [effects] エフェクト
    [finesse] 最適化のヒント
    [bell] ベル
    [volume] 音量
    [buzz] 振動
    [touch_controls] 操作方法
    [mirror_buttons] ボタンを左右反転
    [button_size] ボタンの大きさ
    [das] 溜め時間 (DAS)
    [arr] 移動間隔 (ARR)
    [soft_drop] ソフトドロップ速度
    [das_cut] DASカット (DCD)
    [drop_guard] 誤ハードドロップ防止
    [irs] 先行回転 (IRS)
    [ihs] 先行ホールド (IHS)
    [feel] 感度の方式
    [level] ボットのレベル
    [rules] ルール
    [seats] 席の数
    [teams] チーム数
    [team] チーム
    [first_to] 先取本数
    [seed] ミノ順のシード
    [attack] 火力の倍率
    [garbage_rows] 開始時のせり上がり
    [format] 形式
    [final_first_to] 決勝の先取本数
    [third_place] 3位決定戦
    [rounds] スイス式の回戦数
    [seeding] シードの決め方
    [no_show] 準備の制限時間
    [pools] 予選の組数
    [advance] 各組の進出人数
    [check_in] チェックイン
    [best] 合計する大会数
    [rotation] 壁蹴り
    [half_turn] 180度回転
    [pieces] ミノ順
    [previews] ネクストの数
    [hold] ホールド
    [ghost] ゴースト
    [spins] 有効なスピン
    [attack_plain] 普通の消しの火力
    [attack_mini] ミニスピンの火力
    [attack_spin] Tスピンの火力
    [combo] RENボーナス
    [combo_table] RENの表
    [back_to_back] B2Bボーナス
    [surge] サージ
    [all_clear] パフェのボーナス
    [all_clear_difficult] パフェでB2B継続
    [travel] せり上がりの遅延
    [garbage_cap] 一度のせり上がり上限
    [messiness] 穴のばらつき
    [lock] 固定の方式
    [lock_delay] 固定までの時間
    [lock_resets] 固定リセット回数
    [lock_out] 画面外固定で負け
    [gravity] 落下速度
    [gravity_rise] 落下速度の増加
    [gravity_rise_after] 落下速度の増加開始
    [attack_rise] 火力の増加
    [attack_rise_after] 火力の増加開始
    [attack_rise_every] 火力の増加間隔
    [spawn_row] 出現する段
    [clutch] クラッチ
    [round_last] 最後に切り捨て
    [garbage_bonus] 掘りボーナス
    [surge_grows_whole] サージの一括増加
    [all_clear_separate] パフェを別の攻撃に
    [opener] 開幕の保護
   *[other] { $name }
}
field-help = { $name ->
    [language] 自動ではシステムやブラウザーの設定に従います。
    [theme] 自動では画面が表示できる色に合わせます。
    [effects] 盤面の光、残像、火花です。
    [finesse] ソロと練習で、余分にキーを押したときに知らせます。
    [bell] 自分の番が来ると鳴ります。
    [volume] 0ですべての音を消します。
    [buzz] ドロップ、消去、呼び出しでスマホが振動します。
    [touch_controls] ボタンは親指の下に並びます。スワイプでは、ドラッグで移動、タップで回転、下フリックでドロップ、上フリックでホールドです。
    [mirror_buttons] 右の親指で移動し、左の親指で回転します。
    [button_size] 大きくすると盤面が小さくなることがあります。
    [das] 左右キーをこの時間押し続けると連続で動きます。
    [arr] 連続移動の間隔です。0なら壁まで一気に動きます。
    [soft_drop] 自然落下の何倍かです。80を超えると即時です。
    [das_cut] 新しいミノが押しっぱなしのキーで動くまでの時間です。
    [drop_guard] ミノが自然に固定された後、ハードドロップを無視する時間です。
    [irs] 押しているキーや、カウント中に押したキーで新しいミノを回します。
    [ihs] 押しているキーや、カウント中に押したキーで新しいミノをホールドします。
    [feel] TETR.IO にすると、ソフトドロップとDASカットが同じ動きになります。
    [level] いちばん易しい1から10までです。
    [seats] 2席は1対1、3席以上は最後まで残れば勝ちのバトルロイヤルです。
    [teams] バトルロイヤルで、味方同士は攻撃せず一緒に勝ちます。
    [team] 「おまかせ」ではサーバーが人数をそろえます。
    [first_to] 先にこの数のラウンドを取った方が勝ちです。
    [seed] 数値を入れると毎回同じミノ順になり、レートに影響しません。
    [attack] このプレイヤーの火力のうち、実際に送る割合です。
    [garbage_rows] このプレイヤーが各ラウンドの開始時に受ける段数です。
    [final_first_to] 決勝はほかの試合より長くできます。
    [third_place] 準決勝で負けた2人が対戦します。
    [rounds] 自動では、全勝者が1人になる回数です。
    [seeding] 開始時の順位の決め方です。上位同士は後で当たります。
    [no_show] 秒単位です。呼び出し後この時間内に準備しないと不戦敗です。
    [pools] 本戦の前に総当たりをするので、全員が何試合もできます。
    [advance] 各組の上位が本戦に進みます。
    [check_in] チェックインしていない人は開始時に外れます。
    [best] 各自のよい成績だけを合計するので、休んでも不利になりにくいです。
    [rotation] 回る場所がないときにミノをずらす方式です。
    [half_turn] 180度回転の有無と、ずらせる範囲です。
    [pieces] 7種一巡では、7種類が出そろってから繰り返します。
    [previews] 先に見えるミノの数です。
    [hold] ミノを取っておけるかどうかです。
    [ghost] ミノの着地点を枠で表示します。
    [spins] すき間に回し入れたときボーナスが付くミノです。
    [attack_plain] シングル、ダブル、トリプル、クアッドで送る段数です。
    [attack_mini] 1〜4ラインを消すミニスピンで送る段数です。
    [attack_spin] Tスピンのシングル、ダブル、トリプルで送る段数です。
    [combo] 連続で消したときに火力が増える方式です。
    [combo_table] RENの回数ごとに加える段数です。最後の数を繰り返します。
    [back_to_back] クアッドやスピンを続けたときに加える段数です。
    [surge] 長いB2Bが切れたとき、まとめて大きな攻撃になります。
    [all_clear] 盤面をすべて消したときに加える段数です。
    [all_clear_difficult] パフェもクアッドと同じくB2Bに数えます。
    [travel] 攻撃が届くまでのフレーム数（毎秒60）です。遅い回線では長めにします。
    [garbage_cap] ミノ1個ごとにせり上がる最大の段数です。
    [messiness] 1回の攻撃の中で、段ごとに穴の位置が変わる確率です。
    [lock] 着地したミノが固定されるタイミングです。
    [lock_delay] 着地から固定までのフレーム数（毎秒60）です。
    [lock_resets] 動かしてその時間をリセットできる回数です。
    [lock_out] ミノが完全に盤面の上で固定されると負けです。
    [gravity] 1フレーム（毎秒60）に落ちる段数です。
    [gravity_rise] ラウンド後半に毎秒加わる落下速度です。
    [gravity_rise_after] 落下速度が増え始めるまでの時間です。
    [attack_rise] ラウンド後半に毎秒火力が増える割合です。
    [attack_rise_after] 火力が増え始めるまでの時間です。
    [attack_rise_every] 火力が1秒ごとに増えるか、なめらかに増えるかです。
    [spawn_row] 新しいミノが出る高さです。21なら少し余裕があります。
    [clutch] 消した直後に場所がなければ、ミノがさらに上に出ます。
    [round_last] 火力を増やした後で端数を切り捨てます。
    [garbage_bonus] せり上がりを消したクアッドやスピンに加える段数です。
    [surge_grows_whole] ラウンド後半、サージを3つに分ける前に増やします。
    [all_clear_separate] パフェを独立した攻撃として送ります。
    [opener] 最初のこの数のミノの間は、相殺が2倍になります。
   *[other] {""}
}

## Their values, each after its field's name

choice-label = { $choice ->
    [theme-true_colour] フルカラー
    [theme-256] 256色
    [theme-16] 16色
    [theme-light] ライト
    [theme-colour_blind] 色覚サポート
    [theme-mono] モノクロ
    [theme-ascii] ASCII（英語）
    [irs-tap] 押したとき
    [irs-hold] 押している間
    [ihs-tap] 押したとき
    [ihs-hold] 押している間
    [feel-standard] 標準
    [feel-tetrio] TETR.IO
    [touch_controls-buttons] ボタン
    [touch_controls-swipes] スワイプ
    [touch_controls-both] ボタンとスワイプ
    [rules-standard] 標準
    [rules-league] リーグ（旧）
    [rules-classic] クラシック
    [rules-league2] TETR.IOリーグ
    [team-any] おまかせ
    [team-Red] 赤
    [team-Blue] 青
    [team-Green] 緑
    [team-Yellow] 黄
    [format-single] 勝ち抜き戦
    [format-double] ダブルエリミネーション
    [format-round-robin] 総当たり戦
    [format-swiss] スイス式
    [seeding-rating] レート順
    [seeding-hand] リスト順
    [seeding-season] シーズン順位の順
    [rotation-srs] SRS
    [rotation-srs-plus] SRS+
    [rotation-plain] なし
    [half_turn-short] 短い壁蹴り
    [half_turn-long] 長い壁蹴り
    [pieces-bag] 7種一巡
    [pieces-uniform] 完全ランダム
    [spins-t] Tのみ
    [spins-all_mini] すべて（ミニ）
    [combo-table] 表に従う
    [combo-multiplier] 倍率
    [lock-delay] 固定時間の後
    [lock-step] 次の落下時
    [attack_rise_every-second] 秒
    [attack_rise_every-tick] フレーム
    [mode-marathon] マラソン
    [mode-endless] エンドレス
    [mode-sprint20] スプリント20
    [mode-sprint] スプリント
    [mode-sprint100] スプリント100
    [mode-ultra] ウルトラ
    [mode-dig] 掘り
    [mode-dig100] 掘り100
    [mode-classic] クラシック
    [mode-quota] ノルマ
   *[other] {""}
}
choice-help = { $choice ->
    [rules-standard] 多くの落ちものゲームで使われる現代的なルールです。
    [rules-league] TETR.IOリーグをおおまかにまねた以前のルールです。
    [rules-classic] 初期の家庭用ゲーム風。ホールド、ゴースト、壁蹴りなし。
    [rules-league2] TETR.IO のランク戦と同じスピン、REN、火力です。
    [format-single] 1回負けたら敗退です。いちばん早く終わります。
    [format-double] 2回負けたら敗退です。
    [format-round-robin] 全員と対戦します。8人くらいまでに向いています。
    [format-swiss] 敗退はなく、毎回同じ勝ち数の人同士が対戦します。
   *[other] {""}
}
value-word = { $word ->
    [true] オン
    [false] オフ
    [off] オフ
    [none] なし
    [instant] 即時
    [all] すべて
    [same] 同じ
    [auto] 自動
    [random] ランダム
   *[other] {""}
}

## A bot's levels

level-label = { $level ->
    [1] レベル{ $level }・入門
    [2] レベル{ $level }・とても易しい
    [3] レベル{ $level }・易しい
    [4] レベル{ $level }・やや易しい
    [5] レベル{ $level }・普通
    [6] レベル{ $level }・難しい
    [7] レベル{ $level }・とても難しい
    [8] レベル{ $level }・上級
    [9] レベル{ $level }・達人
   *[other] レベル{ $level }・最強
}
level-figures = { $is_below ->
    [true] 毎秒{ $pps }ミノ、毎分火力{ $apm }：TETR.IO のランク { $rank } 未満。
   *[false] 毎秒{ $pps }ミノ、毎分火力{ $apm }：TETR.IO のランク { $rank } 相当。
}
board-too-many-rows = 盤面は { $limit } 段までです
board-bad-row = 盤面の { $row } 段目は「.」か「#」の { $width } マスにしてください
