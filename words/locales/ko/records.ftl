## Profiles

profile = 프로필
profiles = 플레이어 프로필
my-profile = 내 프로필
find-player = 플레이어 찾기
find-player-help = 프로필에서 레이팅, 순위, 경기를 봅니다.
overview = 개요
placings = 대회 성적
placing = { $count }명 중 { $place }
opponents = 상대
matches = 경기
no-rating = 아직 레이팅 없음
no-graphs = 첫 대결부터 그래프가 그려집니다.
no-places = 아직 마친 대회가 없습니다.
provisional = 잠정
stat-duels = 대결 승-패
stat-titles = 우승
stat-against-you = 나와의 전적
figures-note = APM, PPS, VS는 최근 { $count }경기의 평균입니다.
head-to-head = 상대 전적: { $one } { $wins }-{ $losses } { $two }
head-to-head-short = 상대 전적 { $wins }-{ $losses }
link-bad-name = 링크의 이름이 올바르지 않습니다: { $why }

## Searching the history

search = 검색
search-matches = 경기 기록 검색
search-player = 플레이어
search-against = 상대
search-any = 전체
all-matches = 모든 경기
my-matches = 내 경기

## Seasons

season = 시즌
seasons = 시즌
tournaments = 대회
season-named = 시즌 "{ $name }"
season-standings = 대회별 포인트
no-seasons = 아직 시즌이 없습니다. 시즌은 여러 대회의 포인트를 합산합니다.
season-empty = 이 시즌의 대회가 끝나면 포인트가 생깁니다.
season-played = { $count ->
    [0] 아직 결과 없음
   *[other] 대회 { $count }회 진행
}
season-led = 대회 { $count }회 진행, 선두 { $leader }
season-won = 대회 { $count }회, { $champion } 우승
season-record = { $count }회 참가, 최고 { $place }
points-count = { $count }점
column-points = 포인트
column-played = 참가
scoring-points = 순위별 포인트: { $points }.
scoring-best = 각자 상위 { $count }개 성적만 합산합니다.
scoring-ties = 동점이면 더 높은 순위, 그다음 최근 대회 성적으로 정합니다.
scoring-brackets = 괄호 안의 포인트는 합산하지 않습니다.
new-season = 새 시즌
create-season = 시즌 만들기
season-name-help = 예: "2027 봄"
season-help = 순위에 따라 이 시즌의 포인트를 받습니다.
points-help = 1위, 2위 순서로 적습니다. 그 아래 순위는 0점입니다.
points-wrong = 포인트는 정수여야 합니다: "{ $word }"
points-rise = { $place }위의 포인트가 앞 순위보다 많을 수 없습니다
points-range = 최대 { $places }개 순위의 포인트를 적으세요. 1위는 1점에서 { $max }점까지입니다
best-range = 합산할 성적은 1개에서 { $max }개까지입니다
change-points = 포인트 바꾸기
add-to-season = 기존 대회 추가
add-to-season-help = 내가 주최하는 대회의 이름입니다. 끝난 대회도 됩니다.
remove-from-season = 대회 빼기
close-season = 시즌 마치기
close-season-cost = 1위가 우승자가 됩니다. 나중에 다시 열 수 있습니다.
reopen-season = 시즌 다시 열기
delete-season = 시즌 삭제
delete-season-cost = 시즌이 영구히 삭제됩니다. 대회는 남습니다.

## Exports

export = 내보내기
export-html = 웹 페이지(HTML)
export-picture = 그림
export-text = 채팅에 붙일 글
export-csv = 스프레드시트(CSV)
export-json = JSON
terms-short = 용어
