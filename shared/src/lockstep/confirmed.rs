//! What a player's own well needs of the confirmed game, be that a duel or a battle.

use crate::{
    battle::Battle,
    engine::{Attacks, Well},
    versus::{Duel, Seat},
};

pub(super) trait Confirmed {
    fn well(&self, seat: usize) -> &Well;

    /// Gives `own`, which is ahead by ticks that made these `attacks`, the garbage that is due now.
    /// Returns the lines that are still in flight.
    ///
    /// It runs the confirmed flights forward with those attacks alone. Whatever others have sent
    /// since is not yet due, and is younger than everything that the attacks would cancel first.
    fn deliver<'a>(
        &self,
        seat: usize,
        attacks: impl Iterator<Item = &'a Attacks>,
        own: &mut Well,
    ) -> u32;
}

impl Confirmed for Duel {
    fn well(&self, seat: usize) -> &Well {
        &self.wells[seat]
    }

    fn deliver<'a>(
        &self,
        seat: usize,
        attacks: impl Iterator<Item = &'a Attacks>,
        own: &mut Well,
    ) -> u32 {
        let (mut exchange, seat) = (self.exchange.clone(), Seat::BOTH[seat]);
        for (tick, attacks) in (self.tick()..).zip(attacks) {
            exchange.deliver(tick, |_, _| {});
            let mut both = <[Attacks; 2]>::default();
            both[seat] = attacks.clone();
            exchange.settle(both, tick + self.rules().travel());
        }
        exchange.deliver(own.tick(), |to, lines| {
            if to == seat {
                own.receive(lines);
            }
        });
        exchange.toward(seat)
    }
}

impl Confirmed for Battle {
    fn well(&self, seat: usize) -> &Well {
        &self.wells[seat]
    }

    fn deliver<'a>(
        &self,
        seat: usize,
        attacks: impl Iterator<Item = &'a Attacks>,
        own: &mut Well,
    ) -> u32 {
        let mut flights = self.seats[seat].flights.clone();
        for (tick, attacks) in (self.wells[seat].tick()..).zip(attacks) {
            while flights.take_due(tick).is_some() {}
            flights.cancel(&mut attacks.clone());
        }
        while let Some(flight) = flights.take_due(own.tick()) {
            own.receive(flight.lines);
        }
        flights.lines()
    }
}
