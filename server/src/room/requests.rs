//! What a member can ask of their room.

use minoduel_shared::{
    Time,
    battle::Team,
    engine::Handicap,
    fields::HasFields,
    protocol::{Notice, PlayerId, Refusal, Role, RoomRequest, RoomSetup, RoundId, ServerMessage},
};

use super::{
    common::Common, format::Format, interface::Output, matches::Match, member_id::MemberId,
};
use crate::outbox::ConnId;

pub(super) fn carry_out(
    now: Time,
    room: &mut Common,
    format: &mut Format,
    id: MemberId,
    request: RoomRequest,
) -> Result<(), Refusal> {
    match request {
        RoomRequest::Chat(text) => {
            room.roster.spend_chat(now, id)?;
            room.broadcast(&ServerMessage::Chat { from: room.roster[id].label(), text });
        }
        RoomRequest::Ready(revision) => ready(room, id, revision)?,
        RoomRequest::Resign(which, round) => {
            let is_meant = |it: &Match| {
                it.id() == which && round.is_none_or(|round| it.referee().round() == round)
            };
            if room.active.as_ref().is_some_and(is_meant) {
                room.forfeit(now, id);
            }
        }
        RoomRequest::TakeRole(role) => take_role(now, room, id, role)?,
        RoomRequest::PickTeam(player, team) => pick_team(room, id, player, team)?,
        RoomRequest::Configure(setup) => {
            require_owner_between_matches(room, id)?;
            configure(now, room, id, &setup)?;
            format.reconfigure(&room.settings.options);
        }
        RoomRequest::SetHandicap(player, handicap) => {
            require_owner_between_matches(room, id)?;
            let seated = seated_as(room, player)?;
            room.roster[seated].handicap = Handicap::from_fields(&handicap)?;
            room.revise(now, Some(id));
        }
        RoomRequest::AddBot { level } => add_bots(now, room, format, id, level, 1)?,
        RoomRequest::FillWithBots { level } => {
            add_bots(now, room, format, id, level, room.seating.free().max(1))?;
        }
        RoomRequest::Kick(player) => kick(now, room, id, player)?,
        RoomRequest::HandOver(player) => {
            require_owner(room, id)?;
            let heir = room.roster.by_player(player).ok_or(Refusal::NoSuchMember)?;
            if room.roster[heir].bot || !room.roster.is_visitor(heir) {
                return Err(Refusal::CannotOwn);
            }
            set_owner(room, heir);
        }
        RoomRequest::EndRound(round) => {
            require_owner(room, id)?;
            cut_round_short(now, room, round)?;
        }
    }
    Ok(())
}

/// The host, on this connection, becomes the owner.
pub(super) fn take_over(room: &mut Common, conn: ConnId) -> Result<(), Refusal> {
    let id = room.roster.by_conn(conn).ok_or(Refusal::NotInRoom)?;
    if room.seating.is_reserved {
        return Err(Refusal::NoOwner);
    }
    if room.roster.by_player(room.roster[id].player) != Some(id) {
        return Err(Refusal::Anonymous);
    }
    room.roster.count_as_visitor(id);
    set_owner(room, id);
    Ok(())
}

fn set_owner(room: &mut Common, id: MemberId) {
    room.roster.owner = Some(id);
    room.notify_all(Notice::NewOwner(room.roster[id].name.clone()));
    room.changed();
}

fn take_role(now: Time, room: &mut Common, id: MemberId, role: Role) -> Result<(), Refusal> {
    if room.seating.is_reserved {
        return Err(Refusal::SeatsKept);
    }
    if room.roster.count_as_visitor(id) {
        room.changed();
    }
    match (role, room.seating.has_place(id)) {
        (Role::Play, false) => room.seating.enqueue(id).map(|()| room.changed())?,
        (Role::Watch, true) => room.stand_up(now, id),
        _ => {}
    }
    Ok(())
}

fn ready(room: &mut Common, id: MemberId, revision: Option<u32>) -> Result<(), Refusal> {
    // Reserved seats are for one match.
    let is_spent = room.seating.is_reserved && room.active.is_some();
    if room.is_in_round() || is_spent || !room.seating.is_seated(id) {
        return Ok(());
    }
    match revision {
        Some(_) if !room.may_start() => return Err(Refusal::Stopping),
        Some(revision) if revision != room.settings.revision => return Err(Refusal::TermsChanged),
        _ => room.seating.set_ready(id, revision.is_some()),
    }
    room.changed();
    Ok(())
}

/// New settings between a battle's rounds call it off.
fn configure(now: Time, room: &mut Common, by: MemberId, setup: &RoomSetup) -> Result<(), Refusal> {
    let settings = room.settings.with(setup)?;
    if (settings.rules, settings.options) != (room.settings.rules, room.settings.options) {
        room.abort(now);
    }
    room.settings = settings;
    // The server's bots are the first to lose their seats.
    let seats = settings.options.seats as usize;
    while room.seating.taken() > seats
        && let Some(bot) =
            room.seating.seated().filter(|&id| room.roster[id].bot_level.is_some()).last()
    {
        room.remove(now, bot, Some(Refusal::Removed));
    }
    room.seating.resize(seats);
    room.revise(now, Some(by));
    Ok(())
}

fn pick_team(
    room: &mut Common,
    asker: MemberId,
    player: PlayerId,
    team: Option<u8>,
) -> Result<(), Refusal> {
    let id = seated_as(room, player)?;
    if id != asker {
        require_owner(room, asker)?;
    }
    if has_played(room, player) {
        return Err(Refusal::TeamFixed);
    }
    let known =
        |number| Team::numbered(number).filter(|it| room.settings.options.teams.all().contains(it));
    room.roster[id].team_pick =
        team.map(|number| known(number).ok_or(Refusal::NoSuchTeam)).transpose()?;
    room.changed();
    Ok(())
}

fn add_bots(
    now: Time,
    room: &mut Common,
    format: &mut Format,
    owner: MemberId,
    level: u8,
    count: usize,
) -> Result<(), Refusal> {
    require_owner(room, owner)?;
    let level = level.try_into().map_err(|_| Refusal::NoSuchLevel)?;
    room.publisher.push(Output::AddBots { level, count, asked_by: room.roster[owner].conn });
    if let Format::Battles(battles) = format {
        battles.expect_bots(now, count);
    }
    Ok(())
}

/// It is for a battle's round in which only bots are left.
fn cut_round_short(now: Time, room: &mut Common, round: RoundId) -> Result<(), Refusal> {
    let Some(active) = room.active.as_mut().filter(|it| it.referee().round() == round) else {
        return Ok(());
    };
    let is_bot = |id| room.roster.get(id).is_some_and(|it| it.bot);
    if active.members().any(|id| active.playing_seat(id).is_some() && !is_bot(id)) {
        return Err(Refusal::PeopleStillIn);
    }
    if active.battle_mut().is_some_and(|battle| battle.cut_round_short(now)) {
        room.notify_all(Notice::CutShort);
    }
    Ok(())
}

/// Puts a member out, and keeps them out for a while.
fn kick(now: Time, room: &mut Common, owner: MemberId, player: PlayerId) -> Result<(), Refusal> {
    require_owner(room, owner)?;
    let id = room.roster.by_player(player).filter(|&id| id != owner);
    let id = id.ok_or(Refusal::NoSuchMember)?;
    // Otherwise an owner could win any match by removing the opponent.
    if room.is_in_play(id) {
        return Err(Refusal::MatchOn);
    }
    if has_played(room, player)
        && let Some(battle) = room.active.as_mut().and_then(Match::battle_mut)
    {
        battle.has_kicked = true;
    }
    room.access.bar(now, &room.roster, id);
    room.remove(now, id, Some(Refusal::Removed));
    Ok(())
}

/// Whether they have played a round of a match that is not over.
fn has_played(room: &Common, player: PlayerId) -> bool {
    room.in_play().is_some_and(|active| active.players.contains(&player))
}

fn seated_as(room: &Common, player: PlayerId) -> Result<MemberId, Refusal> {
    room.roster.by_player(player).filter(|&id| room.seating.is_seated(id)).ok_or(Refusal::EmptySeat)
}

fn require_owner(room: &Common, id: MemberId) -> Result<(), Refusal> {
    if room.owner() == Some(id) { Ok(()) } else { Err(Refusal::NotOwner) }
}

fn require_owner_between_matches(room: &Common, id: MemberId) -> Result<(), Refusal> {
    require_owner(room, id)?;
    if room.is_in_round() { Err(Refusal::MatchOn) } else { Ok(()) }
}
