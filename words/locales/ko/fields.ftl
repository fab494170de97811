## Settings, options and rules, by their names in a file

field-label = { $name ->
    [language] 언어 (Language)
    [theme] 색상
    [effects] 효과
    [finesse] 피네스 팁
    [bell] 알림음
    [volume] 음량
    [buzz] 진동
    [touch_controls] 조작 방식
    [mirror_buttons] 버튼 좌우 바꾸기
    [button_size] 버튼 크기
    [das] 반복 지연 (DAS)
    [arr] 반복 간격 (ARR)
    [soft_drop] 소프트 드롭 속도
    [das_cut] DAS 컷 (DCD)
    [drop_guard] 하드 드롭 보호
    [irs] 선회전 (IRS)
    [ihs] 선홀드 (IHS)
    [feel] 감도 방식
    [level] 봇 레벨
    [rules] 규칙
    [seats] 자리 수
    [teams] 팀 수
    [team] 팀
    [first_to] 선승 수
    [seed] 블록 시드
    [attack] 공격 배율
    [garbage_rows] 시작 쓰레기 줄
    [format] 방식
    [final_first_to] 결승 선승 수
    [third_place] 3위 결정전
    [rounds] 스위스 라운드 수
    [seeding] 시드 배정
    [no_show] 준비 제한 시간
    [pools] 조 개수
    [advance] 조별 진출 인원
    [check_in] 체크인
    [best] 합산할 성적 수
    [rotation] 월킥
    [half_turn] 180도 회전
    [pieces] 블록 순서
    [previews] 넥스트 개수
    [hold] 홀드
    [ghost] 고스트
    [spins] 인정되는 스핀
    [attack_plain] 일반 클리어 공격
    [attack_mini] 미니 스핀 공격
    [attack_spin] T스핀 공격
    [combo] 콤보 보너스
    [combo_table] 콤보 표
    [back_to_back] B2B 보너스
    [surge] 서지
    [all_clear] 퍼펙트 클리어 보너스
    [all_clear_difficult] 퍼펙트 클리어 B2B 인정
    [travel] 쓰레기 줄 지연
    [garbage_cap] 한 번에 올라오는 줄
    [messiness] 구멍 흩어짐
    [lock] 고정 방식
    [lock_delay] 고정 지연
    [lock_resets] 고정 초기화 횟수
    [lock_out] 화면 밖 고정 패배
    [gravity] 중력
    [gravity_rise] 중력 증가량
    [gravity_rise_after] 중력 증가 시작
    [attack_rise] 공격 증가량
    [attack_rise_after] 공격 증가 시작
    [attack_rise_every] 공격 증가 주기
    [spawn_row] 등장 높이
    [clutch] 클러치
    [round_last] 마지막에 버림
    [garbage_bonus] 파기 보너스
    [surge_grows_whole] 서지 일괄 증가
    [all_clear_separate] 퍼펙트 클리어 별도 공격
    [opener] 개막 보호
   *[other] { $name }
}
field-help = { $name ->
    [language] 자동은 시스템이나 브라우저 설정을 따릅니다.
    [theme] 자동은 화면이 지원하는 색에 맞춥니다.
    [effects] 보드의 번쩍임, 잔상, 불꽃입니다.
    [finesse] 솔로와 연습에서 필요 이상으로 키를 누르면 알려 줍니다.
    [bell] 내 차례가 되면 울립니다.
    [volume] 0이면 소리를 모두 끕니다.
    [buzz] 드롭, 클리어, 호출 때 휴대폰이 진동합니다.
    [touch_controls] 버튼은 엄지 아래에 있습니다. 스와이프는 끌어서 이동, 탭해서 회전, 아래로 튕겨 드롭, 위로 튕겨 홀드입니다.
    [mirror_buttons] 오른손 엄지로 이동하고 왼손 엄지로 회전합니다.
    [button_size] 버튼이 크면 보드가 작아질 수 있습니다.
    [das] 좌우 키를 이만큼 누르고 있으면 계속 움직입니다.
    [arr] 연속 이동의 간격입니다. 0이면 벽까지 바로 갑니다.
    [soft_drop] 중력의 몇 배인지입니다. 80을 넘으면 즉시입니다.
    [das_cut] 새 블록이 누르고 있던 키에 움직이기까지의 시간입니다.
    [drop_guard] 블록이 저절로 고정된 뒤 하드 드롭을 무시하는 시간입니다.
    [irs] 누르고 있는 키나 카운트다운 중 누른 키로 새 블록을 돌립니다.
    [ihs] 누르고 있는 키나 카운트다운 중 누른 키로 새 블록을 홀드합니다.
    [feel] TETR.IO를 고르면 소프트 드롭과 DAS 컷이 그와 같이 동작합니다.
    [level] 가장 쉬운 1부터 10까지입니다.
    [seats] 2자리는 1대1, 3자리 이상은 끝까지 남으면 이기는 배틀로얄입니다.
    [teams] 배틀로얄에서 같은 팀은 서로 공격하지 않고 함께 이깁니다.
    [team] ‘아무 팀’이면 서버가 인원을 맞춥니다.
    [first_to] 이만큼의 라운드를 먼저 이기면 승리합니다.
    [seed] 숫자를 넣으면 매번 같은 블록이 나오며 레이팅에 반영되지 않습니다.
    [attack] 이 플레이어의 공격 중 실제로 보내는 비율입니다.
    [garbage_rows] 이 플레이어가 라운드마다 안고 시작하는 쓰레기 줄입니다.
    [final_first_to] 결승은 다른 경기보다 길게 할 수 있습니다.
    [third_place] 준결승에서 진 두 사람이 겨룹니다.
    [rounds] 자동은 전승자가 한 명 남을 만큼입니다.
    [seeding] 시작 순위를 정하는 방법입니다. 상위 시드끼리는 늦게 만납니다.
    [no_show] 초 단위입니다. 호출 후 이 안에 준비하지 않으면 부전패입니다.
    [pools] 본선 전에 조별 풀리그를 해서 모두가 여러 경기를 합니다.
    [advance] 각 조의 상위 몇 명이 본선에 진출합니다.
    [check_in] 체크인하지 않은 사람은 시작할 때 빠집니다.
    [best] 각자 좋은 성적만 합산하므로 한 주 빠져도 덜 불리합니다.
    [rotation] 돌 공간이 없을 때 블록을 밀어 주는 방식입니다.
    [half_turn] 180도 회전 여부와 밀어 주는 범위입니다.
    [pieces] 7백은 일곱 블록이 모두 나온 뒤에 반복됩니다.
    [previews] 미리 보이는 블록의 수입니다.
    [hold] 블록을 보관해 둘 수 있는지입니다.
    [ghost] 블록이 떨어질 자리를 윤곽으로 보여 줍니다.
    [spins] 좁은 틈에 돌려 넣을 때 보너스를 받는 블록입니다.
    [attack_plain] 싱글, 더블, 트리플, 쿼드가 보내는 줄 수입니다.
    [attack_mini] 1~4줄을 지우는 미니 스핀이 보내는 줄 수입니다.
    [attack_spin] T스핀 싱글, 더블, 트리플이 보내는 줄 수입니다.
    [combo] 연속 클리어가 공격을 늘리는 방식입니다.
    [combo_table] 콤보 단계마다 더하는 줄 수입니다. 마지막 수가 반복됩니다.
    [back_to_back] 쿼드나 스핀을 이어서 할 때 더하는 줄 수입니다.
    [surge] 긴 B2B가 끊길 때 한꺼번에 큰 공격이 나갑니다.
    [all_clear] 보드를 비울 때 더하는 줄 수입니다.
    [all_clear_difficult] 퍼펙트 클리어도 쿼드처럼 B2B로 인정합니다.
    [travel] 공격이 닿기까지의 프레임(초당 60)입니다. 느린 네트워크에는 길게 하세요.
    [garbage_cap] 블록 하나를 놓을 때 올라오는 최대 줄 수입니다.
    [messiness] 한 공격 안에서 줄마다 구멍 위치가 바뀔 확률입니다.
    [lock] 바닥에 닿은 블록이 고정되는 시점입니다.
    [lock_delay] 닿은 뒤 고정되기까지의 프레임(초당 60)입니다.
    [lock_resets] 움직여서 그 시간을 초기화할 수 있는 횟수입니다.
    [lock_out] 블록이 완전히 보드 위에서 고정되면 집니다.
    [gravity] 한 프레임(초당 60)에 떨어지는 줄 수입니다.
    [gravity_rise] 라운드 후반에 매초 더해지는 중력입니다.
    [gravity_rise_after] 중력이 늘기 시작하는 라운드 경과 시간입니다.
    [attack_rise] 라운드 후반에 매초 공격이 늘어나는 비율입니다.
    [attack_rise_after] 공격이 늘기 시작하는 라운드 경과 시간입니다.
    [attack_rise_every] 공격이 1초마다 늘지, 매끄럽게 늘지입니다.
    [spawn_row] 새 블록이 나타나는 높이입니다. 21이면 조금 더 여유롭습니다.
    [clutch] 줄을 지운 직후 자리가 없으면 블록이 더 위에서 나타납니다.
    [round_last] 공격을 늘린 다음에 소수를 버립니다.
    [garbage_bonus] 쓰레기 줄을 지운 쿼드나 스핀에 더하는 줄 수입니다.
    [surge_grows_whole] 라운드 후반에 서지를 셋으로 나누기 전에 늘립니다.
    [all_clear_separate] 퍼펙트 클리어를 별도의 공격으로 보냅니다.
    [opener] 처음 이만큼의 블록 동안 상쇄가 두 배가 됩니다.
   *[other] {""}
}

## Their values, each after its field's name

choice-label = { $choice ->
    [theme-true_colour] 트루 컬러
    [theme-256] 256색
    [theme-16] 16색
    [theme-light] 밝게
    [theme-colour_blind] 색각 보정
    [theme-mono] 흑백
    [theme-ascii] ASCII (영어)
    [irs-tap] 눌렀을 때
    [irs-hold] 누르고 있을 때
    [ihs-tap] 눌렀을 때
    [ihs-hold] 누르고 있을 때
    [feel-standard] 표준
    [feel-tetrio] TETR.IO
    [touch_controls-buttons] 버튼
    [touch_controls-swipes] 스와이프
    [touch_controls-both] 버튼과 스와이프
    [rules-standard] 표준
    [rules-league] 리그(이전 규칙)
    [rules-classic] 클래식
    [rules-league2] TETR.IO 리그
    [team-any] 아무 팀
    [team-Red] 빨강
    [team-Blue] 파랑
    [team-Green] 초록
    [team-Yellow] 노랑
    [format-single] 싱글 엘리미네이션
    [format-double] 더블 엘리미네이션
    [format-round-robin] 풀리그
    [format-swiss] 스위스
    [seeding-rating] 레이팅 순
    [seeding-hand] 목록 순
    [seeding-season] 시즌 순위대로
    [rotation-srs] SRS
    [rotation-srs-plus] SRS+
    [rotation-plain] 없음
    [half_turn-short] 짧은 킥
    [half_turn-long] 긴 킥
    [pieces-bag] 7백
    [pieces-uniform] 완전 무작위
    [spins-t] T만
    [spins-all_mini] 전부(미니)
    [combo-table] 표에 따라
    [combo-multiplier] 배수
    [lock-delay] 고정 지연 후
    [lock-step] 다음 낙하 때
    [attack_rise_every-second] 초
    [attack_rise_every-tick] 프레임
    [mode-marathon] 마라톤
    [mode-endless] 엔드리스
    [mode-sprint20] 스프린트 20
    [mode-sprint] 스프린트
    [mode-sprint100] 스프린트 100
    [mode-ultra] 울트라
    [mode-dig] 파기
    [mode-dig100] 파기 100
    [mode-classic] 클래식
    [mode-quota] 할당량
   *[other] {""}
}
choice-help = { $choice ->
    [rules-standard] 대부분의 블록 퍼즐 게임이 쓰는 현대 규칙입니다.
    [rules-league] TETR.IO 리그를 대략 본뜬 이전 규칙입니다.
    [rules-classic] 초기 콘솔 방식입니다. 홀드, 고스트, 월킥이 없습니다.
    [rules-league2] TETR.IO 랭크 게임과 같은 스핀, 콤보, 공격입니다.
    [format-single] 한 번 지면 탈락합니다. 가장 빨리 끝납니다.
    [format-double] 두 번 지면 탈락합니다.
    [format-round-robin] 모두가 서로 겨룹니다. 여덟 명 정도까지 알맞습니다.
    [format-swiss] 탈락이 없습니다. 라운드마다 승수가 같은 사람끼리 겨룹니다.
   *[other] {""}
}
value-word = { $word ->
    [true] 켬
    [false] 끔
    [off] 끔
    [none] 없음
    [instant] 즉시
    [all] 전부
    [same] 동일
    [auto] 자동
    [random] 무작위
   *[other] {""}
}

## A bot's levels

level-label = { $level ->
    [1] 레벨 { $level }, 입문
    [2] 레벨 { $level }, 아주 쉬움
    [3] 레벨 { $level }, 쉬움
    [4] 레벨 { $level }, 가벼움
    [5] 레벨 { $level }, 보통
    [6] 레벨 { $level }, 어려움
    [7] 레벨 { $level }, 아주 어려움
    [8] 레벨 { $level }, 고수
    [9] 레벨 { $level }, 달인
   *[other] 레벨 { $level }, 최강
}
level-figures = { $is_below ->
    [true] 초당 블록 { $pps }개, 분당 공격 { $apm }줄: TETR.IO { $rank } 랭크 미만.
   *[false] 초당 블록 { $pps }개, 분당 공격 { $apm }줄: TETR.IO { $rank } 랭크 수준.
}
board-too-many-rows = 보드는 최대 { $limit }줄입니다
board-bad-row = 보드의 { $row }번째 줄은 '.' 또는 '#' { $width }칸이어야 합니다
