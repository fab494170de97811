## Profiles

profile = Profile
profiles = Players' profiles
my-profile = My profile
find-player = Find a player
find-player-help = Their profile has their rating, places and matches.
overview = Overview
placings = Places
placing = { $place } of { $count }
opponents = Opponents
matches = Matches
no-rating = no rating yet
no-graphs = The graphs begin with their first duel.
no-places = They have finished no tournament yet.
provisional = provisional
stat-duels = Duels won-lost
stat-titles = Titles
stat-against-you = Against you
figures-note = APM, PPS and VS are averages of the last { $count } duels.
head-to-head = Head to head: { $one } { $wins }-{ $losses } { $two }
head-to-head-short = head to head { $wins }-{ $losses }
link-bad-name = this link has no valid name: { $why }

## Searching the history

search = Search
search-matches = Search the history
search-player = Player
search-against = Against
search-any = any
all-matches = All matches
my-matches = My matches

## Seasons

season = Season
seasons = Seasons
tournaments = Tournaments
season-named = Season "{ $name }"
season-standings = Points in each tournament
no-seasons = There is no season yet. A season adds up points from several tournaments.
season-empty = Points come when a tournament of this season ends.
season-played = { $count ->
    [0] no results yet
    [one] 1 tournament played
   *[other] { $count } tournaments played
}
season-led = { $count ->
    [one] led by { $leader } after 1 tournament
   *[other] led by { $leader } after { $count } tournaments
}
season-won = { $count ->
    [one] won by { $champion } after 1 tournament
   *[other] won by { $champion } after { $count } tournaments
}
season-record = played { $count }, best { $place }
points-count = { $count ->
    [one] 1 point
   *[other] { $count } points
}
column-points = Points
column-played = Played
scoring-points = Points by place: { $points }.
scoring-best = { $count ->
    [one] Only each player's best result counts.
   *[other] Only each player's best { $count } results count.
}
scoring-ties = Ties go by the best places, and then by the latest tournament.
scoring-brackets = Points in brackets do not count.
new-season = New season
create-season = Create the season
season-name-help = Such as "Spring 2027".
season-help = Its places give points in this season.
points-help = For first place, second place and so on. Lower places get none.
points-wrong = "{ $word }" is not a whole number of points
points-rise = place { $place } cannot have more points than the place before it
points-range = give the points of 1 to { $places } places, with 1 to { $max } for first place
best-range = 1 to { $max } results can count
change-points = Change the points
add-to-season = Add an existing tournament
add-to-season-help = The name of a tournament that you organise. It may be over.
remove-from-season = Take a tournament out
close-season = Close the season
close-season-cost = Whoever is first becomes its champion. You can reopen it later.
reopen-season = Reopen the season
delete-season = Delete the season
delete-season-cost = The season is deleted for good. Its tournaments stay.

## Exports

export = Export
export-html = A web page (HTML)
export-picture = A picture
export-text = Lines for a chat
export-csv = A spreadsheet (CSV)
export-json = JSON
terms-short = Glossary
