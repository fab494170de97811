## Settings, options and rules, by their names in a file

field-label = { $name ->
    [language] Language
    [theme] Colours
    [effects] Effects
    [finesse] Finesse tips
    [bell] Bell
    [volume] Volume
    [buzz] Vibration
    [touch_controls] Controls
    [mirror_buttons] Mirror the buttons
    [button_size] Button size
    [das] Repeat delay (DAS)
    [arr] Repeat rate (ARR)
    [soft_drop] Soft drop speed (SDF)
    [das_cut] DAS cut (DCD)
    [drop_guard] Hard drop guard
    [irs] Rotate on spawn (IRS)
    [ihs] Hold on spawn (IHS)
    [feel] Handling style
    [level] Bot level
    [rules] Rules
    [seats] Seats
    [teams] Teams
    [team] Team
    [first_to] Rounds to win
    [seed] Piece seed
    [attack] Attack
    [garbage_rows] Starting garbage
    [format] Format
    [final_first_to] Rounds to win the final
    [third_place] Match for third place
    [rounds] Swiss rounds
    [seeding] Seeding
    [no_show] Time to get ready
    [pools] Pools
    [advance] Go on from each pool
    [check_in] Check-in
    [best] Results that count
    [rotation] Wall kicks
    [half_turn] Rotate 180
    [pieces] Piece order
    [previews] Next pieces shown
    [hold] Hold
    [ghost] Ghost piece
    [spins] Spins that count
    [attack_plain] Attack of clears
    [attack_mini] Attack of mini spins
    [attack_spin] Attack of T-spins
    [combo] Combo bonus
    [combo_table] Combo table
    [back_to_back] Back-to-back bonus
    [surge] Surge
    [all_clear] Perfect clear bonus
    [all_clear_difficult] Perfect clear keeps B2B
    [travel] Garbage delay
    [garbage_cap] Garbage at a time
    [messiness] Garbage messiness
    [lock] Locking
    [lock_delay] Lock delay
    [lock_resets] Lock resets
    [lock_out] Lock out
    [gravity] Gravity
    [gravity_rise] Gravity increase
    [gravity_rise_after] Gravity increases after
    [attack_rise] Attack increase
    [attack_rise_after] Attack increases after
    [attack_rise_every] Attack increases every
    [spawn_row] Spawn row
    [clutch] Clutch clears
    [round_last] Round attacks last
    [garbage_bonus] Digging bonus
    [surge_grows_whole] Surge grows whole
    [all_clear_separate] Separate perfect clear
    [opener] Opener protection
   *[other] { $name }
}
field-help = { $name ->
    [language] Automatic follows your system or browser.
    [theme] Automatic suits what this screen can show.
    [effects] Flashes, trails and sparks on the boards.
    [finesse] In solo games and practice, says when a piece took more keys than it needs.
    [bell] Rings when your turn comes.
    [volume] 0 turns all sound off.
    [buzz] A phone vibrates on drops, clears and calls.
    [touch_controls] Buttons are under your thumbs. With swipes, drag to move, tap to rotate, flick down to drop and flick up to hold.
    [mirror_buttons] Your right thumb moves the piece, and your left one rotates it.
    [button_size] Larger buttons can leave the board less space.
    [das] How long you hold left or right before the piece keeps moving.
    [arr] The time between those moves. At 0 the piece goes straight to the wall.
    [soft_drop] How many times faster than gravity. Past 80 it is instant.
    [das_cut] How long a new piece waits before a held key moves it.
    [drop_guard] How long hard drop is ignored after a piece locks by itself.
    [irs] Rotates a new piece by a held key, or by a tap in the countdown.
    [ihs] Holds a new piece by a held key, or by a tap in the countdown.
    [feel] With TETR.IO, soft drop speed and DAS cut work as they do there.
    [level] From 1, the easiest, to 10.
    [seats] Two seats play duels. Three or more play a battle, where the last one left wins.
    [teams] In a battle, teammates win together and do not attack each other.
    [team] With Any, the server keeps the teams even.
    [first_to] Whoever first wins this many rounds wins the match.
    [seed] With a number, every match has the same pieces, and is unrated.
    [attack] The share of their attack that this player sends.
    [garbage_rows] Rows of garbage that this player starts each round with.
    [final_first_to] A final can be longer than the other matches.
    [third_place] The two who lose the semi-finals play each other.
    [rounds] Automatic is as many as leave one player unbeaten.
    [seeding] How players are ranked at the start. Top seeds meet late.
    [no_show] In seconds. Whoever is called and is not ready by then loses by walkover.
    [pools] Round robins before the bracket, so that everyone plays several matches.
    [advance] The best of each pool go on to the bracket.
    [check_in] Players must check in, or the start drops them.
    [best] Only each player's best results are added up, so a missed week costs less.
    [rotation] How a piece is nudged when it has no room to rotate.
    [half_turn] Whether a piece can rotate by 180 degrees, and how far it may be nudged.
    [pieces] A bag deals all seven pieces before any comes again.
    [previews] How many of the coming pieces you see.
    [hold] Whether a piece can be put aside for later.
    [ghost] An outline shows where the piece would land.
    [spins] Which pieces get a bonus for rotating into a tight slot.
    [attack_plain] Lines sent for a single, double, triple and quad.
    [attack_mini] Lines sent for a mini spin that clears one to four lines.
    [attack_spin] Lines sent for a T-spin single, double and triple.
    [combo] How clearing with one piece after another adds to an attack.
    [combo_table] Lines added at each step of a combo. The last number repeats.
    [back_to_back] Lines added to a quad or a spin that follows another.
    [surge] A long back-to-back chain is sent as one big attack when it breaks.
    [all_clear] Lines added for emptying the board.
    [all_clear_difficult] A perfect clear counts for back-to-back, as a quad does.
    [travel] Frames until an attack arrives, at 60 a second. More suits a slow network.
    [garbage_cap] The most rows that rise after one piece.
    [messiness] The chance that the hole moves between two rows of one attack.
    [lock] When a piece that has landed stops moving.
    [lock_delay] Frames that a piece can rest before it locks, at 60 a second.
    [lock_resets] How often moving a resting piece starts that time again.
    [lock_out] You lose if a piece locks wholly above the board.
    [gravity] Rows that a piece falls in each frame, at 60 a second.
    [gravity_rise] Gravity added each second, late in a round.
    [gravity_rise_after] How far into a round gravity starts to increase.
    [attack_rise] The share by which attacks grow each second, late in a round.
    [attack_rise_after] How far into a round attacks start to grow.
    [attack_rise_every] Whether attacks grow once a second, or smoothly.
    [spawn_row] How high a new piece appears. 21 leaves a little more room.
    [clutch] After a clear, a piece that has no room appears higher up.
    [round_last] An attack is rounded down after it has grown, not before.
    [garbage_bonus] Lines added to a quad or a spin that clears garbage.
    [surge_grows_whole] Late in a round, a surge grows before it is split in three.
    [all_clear_separate] A perfect clear is sent as an attack of its own.
    [opener] For this many first pieces, attacks cancel twice as much.
   *[other] {""}
}

## Their values, each after its field's name

choice-label = { $choice ->
    [theme-true_colour] Full colour
    [theme-256] 256 colours
    [theme-16] 16 colours
    [theme-light] Light
    [theme-colour_blind] Colour-blind
    [theme-mono] No colour
    [theme-ascii] ASCII
    [irs-tap] Tap
    [irs-hold] Held
    [ihs-tap] Tap
    [ihs-hold] Held
    [feel-standard] Standard
    [feel-tetrio] TETR.IO
    [touch_controls-buttons] Buttons
    [touch_controls-swipes] Swipes
    [touch_controls-both] Buttons and swipes
    [rules-standard] Standard
    [rules-league] Earlier League
    [rules-classic] Classic
    [rules-league2] TETR.IO League
    [team-any] Any
    [team-Red] Red
    [team-Blue] Blue
    [team-Green] Green
    [team-Yellow] Yellow
    [format-single] single elimination
    [format-double] double elimination
    [format-round-robin] round robin
    [format-swiss] Swiss
    [seeding-rating] By rating
    [seeding-hand] In the order of the list
    [seeding-season] By the season
    [rotation-srs] SRS
    [rotation-srs-plus] SRS+
    [rotation-plain] None
    [half_turn-short] Short kicks
    [half_turn-long] Long kicks
    [pieces-bag] Bag of seven
    [pieces-uniform] Fully random
    [spins-t] Only the T
    [spins-all_mini] All, as minis
    [combo-table] By the table
    [combo-multiplier] Multiplies
    [lock-delay] After the lock delay
    [lock-step] At the next fall
    [attack_rise_every-second] Second
    [attack_rise_every-tick] Frame
    [mode-marathon] Marathon
    [mode-endless] Endless
    [mode-sprint20] Sprint 20
    [mode-sprint] Sprint
    [mode-sprint100] Sprint 100
    [mode-ultra] Ultra
    [mode-dig] Dig
    [mode-dig100] Dig 100
    [mode-classic] Classic
    [mode-quota] Quota
   *[other] {""}
}
choice-help = { $choice ->
    [rules-standard] The modern rules of most falling-block games.
    [rules-league] An earlier, looser copy of TETR.IO League.
    [rules-classic] As on early consoles: no hold, no ghost, no wall kicks.
    [rules-league2] The spins, combos and attacks of TETR.IO's ranked games.
    [format-single] One loss and you are out. It is the quickest.
    [format-double] You are out after two losses.
    [format-round-robin] Everyone plays everyone. It suits up to about eight.
    [format-swiss] Nobody goes out. Each round pairs those with equal wins.
   *[other] {""}
}
value-word = { $word ->
    [true] on
    [false] off
    [off] off
    [none] none
    [instant] instant
    [all] all
    [same] same
    [auto] automatic
    [random] random
   *[other] {""}
}

## A bot's levels

level-label = { $level ->
    [1] Level { $level }, first game
    [2] Level { $level }, very easy
    [3] Level { $level }, easy
    [4] Level { $level }, casual
    [5] Level { $level }, medium
    [6] Level { $level }, hard
    [7] Level { $level }, very hard
    [8] Level { $level }, expert
    [9] Level { $level }, master
   *[other] Level { $level }, the best
}
level-figures = { $is_below ->
    [true] { $pps } pieces a second, { $apm } lines sent a minute: below TETR.IO rank { $rank }.
   *[false] { $pps } pieces a second, { $apm } lines sent a minute: near TETR.IO rank { $rank }.
}
board-too-many-rows = a board has at most { $limit } rows
board-bad-row = row { $row } of the board must be { $width } cells, each '.' or '#'
