//! Who may do what to a season, how its ties are broken, and its files.

use minoduel_shared::protocol::{
    ExportRequest, ExportSubject, FileFormat, HostAction, MatchFilter, Sanction, Scoring,
    SeasonAction, SeasonRequest, SeasonState,
};

use super::*;
use crate::evening::arrive_as_host;

pub fn create_in(
    hall: &mut Hall,
    who: usize,
    season: Option<&str>,
    like: Option<&str>,
    options: &[(&str, &str)],
) -> Result<Reply, Refusal> {
    let options =
        options.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    let (setup, [season, like]) =
        (RoomSetup { options, rules: None }, [season, like].map(|it| it.map(name)));
    hall.ask(
        who,
        TournamentRequest::Create { name: name("cup"), setup, season, like, wants_export: false },
    )
}

pub fn season(hall: &mut Hall) -> SeasonState {
    match hall.ask(ORGANISER, SeasonRequest::Show(Some(name("spring")))) {
        Ok(Reply::Season(season)) => *season,
        other => panic!("{other:?}"),
    }
}

fn act(hall: &mut Hall, who: usize, action: SeasonAction) -> Result<(), Refusal> {
    hall.ask(who, SeasonRequest::Organise(Some(name("spring")), action)).map(drop)
}

fn table(hall: &mut Hall) -> Vec<String> {
    season(hall)
        .standings
        .iter()
        .map(|it| format!("{} {} {}", it.place, it.name, it.points))
        .collect()
}

fn spring(points: &[u32]) -> Hall {
    let mut hall = Hall::new(|_| {});
    hall.arrive("org");
    hall.ask(
        ORGANISER,
        SeasonRequest::Create(name("spring"), Scoring { points: points.into(), best: None }),
    )
    .unwrap();
    hall.visitors[ORGANISER].session.attend(Some(name("cup")), false);
    hall
}

/// A round robin of typed names, which end in this order.
fn week(hall: &mut Hall, names: &[&str]) {
    create_in(hall, ORGANISER, Some("spring"), None, &[("format", "round-robin")]).unwrap();
    hall.run_for(Duration::from_secs(1));
    organise(hall, Action::AddAll(names.iter().copied().map(name).collect()));
    organise(hall, Action::Start);
    for (at, winner) in names.iter().enumerate() {
        names[at + 1..].iter().for_each(|loser| award(hall, winner, loser));
    }
}

pub fn file(hall: &mut Hall, subject: ExportSubject, format: FileFormat, language: &str) -> String {
    let request = ExportRequest { subject, format, language: name(language) };
    let Ok(Reply::Export(chunk)) = hall.ask(ORGANISER, Request::Export(request)) else { panic!() };
    assert_eq!(chunk.total as usize, chunk.bytes.len());
    String::from_utf8(chunk.bytes).unwrap()
}

#[test]
fn equal_points_go_by_the_best_places_and_then_by_the_latest_tournament() {
    let mut hall = spring(&[3, 2, 1]);
    week(&mut hall, &["ann", "bo", "cy"]);
    week(&mut hall, &["cy", "bo", "ANN"]);
    assert_eq!(table(&mut hall), ["1 cy 4", "2 ANN 4", "3 bo 4"]);
    let scoring = Scoring { points: vec![10, 9], best: Some(1) };
    act(&mut hall, ORGANISER, SeasonAction::SetScoring(scoring)).unwrap();
    assert_eq!(table(&mut hall), ["1 cy 10", "2 ANN 10", "3 bo 9"]);
    act(&mut hall, ORGANISER, SeasonAction::RemoveTournament(name("cup"))).unwrap();
    hall.crash();
    assert_eq!(table(&mut hall), ["1 ann 10", "2 bo 9", "3 cy 0"]);
}

#[test]
fn a_typed_place_follows_its_names_owner_through_a_rename() {
    let mut hall = spring(&[3, 2]);
    week(&mut hall, &["ann", "bo"]);
    let ann = hall.arrive("ann");
    hall.ask(ann, Request::Rename(name("zoe"))).unwrap();
    hall.visitors[ann].shows_up = false;
    week(&mut hall, &["zoe", "ann"]);
    assert_eq!(table(&mut hall), ["1 zoe 6", "2 ann 2", "3 bo 2"]);
    let Ok(Reply::Profile(bo)) = hall.ask(ann, Request::Profile(name("bo"))) else { panic!() };
    assert_eq!(
        Vec::from_iter(bo.tournaments.iter().map(|it| (&*it.name, it.place))),
        [("cup-1", 2)]
    );
}

#[test]
fn a_rename_to_the_name_of_an_old_rival_takes_none_of_their_points() {
    let mut hall = spring(&[3, 2]);
    let eve = hall.arrive("eve");
    hall.visitors[eve].shows_up = false;
    week(&mut hall, &["max", "eve"]);
    week(&mut hall, &["eve", "cy"]);
    hall.ask(eve, Request::Rename(name("max"))).unwrap();
    assert_eq!(table(&mut hall), ["1 max 5", "2 max 3", "3 cy 2"]);
}

#[test]
fn a_mistyped_name_is_put_right_after_the_end() {
    let mut hall = spring(&[3, 2]);
    week(&mut hall, &["ann", "bob"]);
    week(&mut hall, &["bobb", "ann"]);
    organise(&mut hall, Action::GivePlace { from: name("bobb"), to: name("bob") });
    assert_eq!(table(&mut hall), ["1 bob 5", "2 ann 5"]);
}

#[test]
fn whoever_has_run_the_latest_tournament_can_repeat_it_in_its_season() {
    let mut hall = spring(&[3, 2]);
    let helper = hall.arrive("helper");
    week(&mut hall, &["ann", "bo"]);
    organise(&mut hall, Action::AddOrganiser(name("helper")));
    create_in(&mut hall, helper, None, Some("cup"), &[]).unwrap();
    assert_eq!(season(&mut hall).tournaments.len(), 2);
    organise(&mut hall, Action::Close);
    let refused = create_in(&mut hall, helper, None, Some("cup-1"), &[]);
    assert_eq!(refused, Err(Refusal::NotSeasonOrganiser(name("spring"))));
}

#[test]
fn a_corrected_match_is_still_found_by_its_tournament() {
    let mut hall = signed_up(2, &[]);
    organise(&mut hall, Action::Start);
    finish(&mut hall);
    organise(&mut hall, Action::SetResult { number: 1, winner: name("p2"), score: None });
    hall.crash();
    let filter = MatchFilter { tournament: Some(name("cup")), ..MatchFilter::default() };
    let reply = hall.ask(ORGANISER, Request::ListMatches { offset: 0, filter });
    assert!(matches!(reply, Ok(Reply::Matches(page)) if page.total == 1));
    let csv = file(&mut hall, ExportSubject::Tournament(None), FileFormat::Csv, "en");
    assert!(csv.lines().filter(|it| it.starts_with("standing")).all(|it| !it.ends_with(',')));
}

#[test]
fn a_muted_makers_unplayed_tournament_is_in_no_profile() {
    let mut hall = spring(&[1]);
    week(&mut hall, &["ann", "bo"]);
    let (ann, host) = (hall.arrive("ann"), arrive_as_host(&mut hall));
    hall.ask(host, Request::Host(HostAction::Impose(Sanction::Mute, name("org")))).unwrap();
    let reply = hall.ask(ann, Request::Profile(name("ann")));
    assert!(matches!(reply, Ok(Reply::Profile(it)) if it.tournaments.is_empty()));
}

#[test]
fn the_picture_of_a_long_season_has_only_the_totals() {
    let mut hall = spring(&[7]);
    (0..20).for_each(|_| week(&mut hall, &["ann", "bo"]));
    let picture = file(&mut hall, ExportSubject::Season(None), FileFormat::Svg, "en");
    assert!(picture.contains(">140<") && !picture.contains(">7<"), "{picture}");
}

#[test]
fn a_correction_reaches_a_closed_season_and_nothing_else_does() {
    let mut hall = spring(&[3, 2]);
    week(&mut hall, &["ann", "bo"]);
    act(&mut hall, ORGANISER, SeasonAction::Close).unwrap();
    organise(&mut hall, Action::SetResult { number: 1, winner: name("bo"), score: None });
    assert_eq!(season(&mut hall).summary.champion(), Some(&name("bo")));
    assert!(organise(&mut hall, Action::Replay(1)).last().unwrap().contains("season spring"));
    assert!(!season(&mut hall).summary.is_closed);
    award(&mut hall, "ann", "bo");
    assert_eq!(season(&mut hall).summary.champion(), Some(&name("ann")));
    let closed = Err(Refusal::SeasonClosed(name("spring")));
    assert_eq!(act(&mut hall, ORGANISER, SeasonAction::SetScoring(Scoring::default())), closed);
    assert_eq!(create_in(&mut hall, ORGANISER, Some("spring"), None, &[]).map(drop), closed);

    // One like it is in no season, and can be put in once that is open again.
    create_in(&mut hall, ORGANISER, None, Some("cup"), &[]).unwrap();
    assert_eq!(season(&mut hall).tournaments.len(), 1);
    act(&mut hall, ORGANISER, SeasonAction::Reopen).unwrap();
    act(&mut hall, ORGANISER, SeasonAction::AddTournament(name("cup"))).unwrap();
    let unfinished = Err(Refusal::SeasonUnfinished(name("cup")));
    assert_eq!(act(&mut hall, ORGANISER, SeasonAction::Close), unfinished);
}

#[test]
fn only_its_organisers_and_the_host_can_change_it_or_put_a_tournament_in_it() {
    let mut hall = spring(&[3, 2]);
    week(&mut hall, &["ann", "bo"]);
    let (mal, host) = (hall.arrive("mal"), arrive_as_host(&mut hall));
    let refused = Err(Refusal::NotSeasonOrganiser(name("spring")));
    assert_eq!(act(&mut hall, mal, SeasonAction::Close), refused);
    assert_eq!(create_in(&mut hall, mal, Some("spring"), None, &[]).map(drop), refused);
    assert_eq!(create_in(&mut hall, mal, None, Some("cup"), &[]).map(drop), refused);
    hall.ask(mal, SeasonRequest::Create(name("mine"), Scoring::default())).unwrap();
    let theft =
        SeasonRequest::Organise(Some(name("mine")), SeasonAction::AddTournament(name("cup")));
    assert_eq!(hall.ask(mal, theft), Err(Refusal::NotOrganiser(name("org"))));

    let resign = SeasonAction::RemoveOrganiser(name("org"));
    assert_eq!(act(&mut hall, ORGANISER, resign), Err(Refusal::LastOrganiser));
    act(&mut hall, ORGANISER, SeasonAction::AddOrganiser(name("mal"))).unwrap();
    act(&mut hall, mal, SeasonAction::Close).unwrap();
    assert_eq!(act(&mut hall, mal, SeasonAction::Delete), Err(Refusal::NotHost));
    act(&mut hall, host, SeasonAction::Delete).unwrap();
    hall.crash();
    assert_eq!(
        (&exported(&hall)["champion"], &exported(&hall)["season"]),
        (&json!("ann"), &Value::Null)
    );
    let gone = Refusal::NoSuchSeason(name("spring"), None);
    assert_eq!(act(&mut hall, ORGANISER, SeasonAction::Reopen), Err(gone));
}

#[test]
fn an_unknown_name_is_refused_with_the_nearest() {
    let mut hall = spring(&[1]);
    let misspelt = create_in(&mut hall, ORGANISER, Some("sprnig"), None, &[]).map(drop);
    create_in(&mut hall, ORGANISER, None, None, &[]).unwrap();
    let refusals = [
        misspelt,
        hall.ask(ORGANISER, Request::Profile(name("orj"))).map(drop),
        hall.ask(ORGANISER, Request::Profile(name("nobody"))).map(drop),
        act(&mut hall, ORGANISER, SeasonAction::AddTournament(name("cop"))),
    ];
    let nearest = refusals.map(|it| {
        it.unwrap_err().to_string().split_once("Did you mean ").map(|it| it.1.to_owned())
    });
    assert_eq!(
        nearest.each_ref().map(Option::as_deref),
        [Some("spring?"), Some("org?"), None, Some("cup?")]
    );
}

#[test]
fn empty_seasons_are_bounded_and_a_muted_makers_are_in_no_list() {
    let mut hall = spring(&[1]);
    let (mal, host) = (hall.arrive("mal"), arrive_as_host(&mut hall));
    let make = |hall: &mut Hall, number| {
        hall.ask(mal, SeasonRequest::Create(name(&format!("s{number}")), Scoring::default()))
    };
    (0..8).for_each(|number| _ = make(&mut hall, number).unwrap());
    assert_eq!(make(&mut hall, 8), Err(Refusal::TooManySeasons));
    hall.ask(host, Request::Host(HostAction::Impose(Sanction::Mute, name("mal")))).unwrap();
    assert_eq!(make(&mut hall, 8), Err(Refusal::Muted));
    hall.crash();
    let Ok(Reply::Seasons(page)) = hall.ask(ORGANISER, SeasonRequest::List { offset: 0 }) else {
        panic!()
    };
    assert_eq!((page.total, &*page.rows[0].name), (1, "spring"));
}

#[test]
fn names_stay_text_in_every_file_of_a_season_and_of_a_tournament() {
    let mut hall = spring(&[3, 2, 1]);
    week(&mut hall, &["<b>&\"x", "=1+1", "@everyone"]);
    for subject in [ExportSubject::Season(None), ExportSubject::Tournament(None)] {
        let mut file = |format, language| file(&mut hall, subject.clone(), format, language);
        for markup in [file(FileFormat::Html, "en"), file(FileFormat::Svg, "ja")] {
            assert!(
                markup.contains("&lt;b&gt;&amp;&quot;x") && !markup.contains("<b>&"),
                "{markup}"
            );
            assert!(
                !markup.contains("<script")
                    && !markup.contains("src=")
                    && !markup.contains("href=")
            );
        }
        assert!(file(FileFormat::Html, "ko").contains("lang=\"ko\""));
        let (text, csv) = (file(FileFormat::Text, "en"), file(FileFormat::Csv, "ko"));
        assert!(text.contains("\n3rd ＠everyone (") && text.lines().count() == 5, "{text}");
        assert!(csv.contains(",'=1+1,") && csv.contains(",cup,") && !csv.contains(",="), "{csv}");
    }
}
