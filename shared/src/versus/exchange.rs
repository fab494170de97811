//! Garbage in flight between the wells.

use super::Seat;
use crate::engine::Attacks;

/// More than a person or a bot has in flight at once. With room for so many, a tick allocates nothing.
const USUAL_FLIGHTS: usize = 16;

/// What passed between the wells in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Lines that took flight toward each seat.
    pub relayed: [u32; 2],
    /// Lines cancelled on the way, each at the cost of one line going the other way.
    pub cancelled: u32,
}

/// One attack on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flight {
    pub due: u32,
    pub lines: u16,
    pub to: Seat,
}

/// The flights, oldest first. All go the same way, since an attack flies only once it has
/// cancelled everything that was coming at its sender.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Exchange {
    pub flights: Vec<Flight>,
}

impl Default for Exchange {
    fn default() -> Self {
        Self { flights: Vec::with_capacity(USUAL_FLIGHTS) }
    }
}

impl Clone for Exchange {
    /// The copy has room for the usual flights too.
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.flights.extend_from_slice(&self.flights);
        copy
    }
}

impl Exchange {
    /// The most that can be in flight, if attacks take `travel` ticks.
    pub fn max_flights(travel: u32) -> usize {
        travel as usize * Attacks::MAX
    }

    /// Hands over the attacks that are due at the start of `tick`.
    pub fn deliver(&mut self, tick: u32, mut receive: impl FnMut(Seat, u32)) {
        let due = self.flights.iter().take_while(|flight| flight.due <= tick).count();
        self.flights.drain(..due).for_each(|flight| receive(flight.to, flight.lines.into()));
    }

    /// Settles one tick's attacks, and launches what is left to arrive at `due`.
    ///
    /// Older flights are cancelled before the opponent's attack of this tick. That order lets a
    /// player work out what reaches them without knowing the opponent's latest inputs.
    pub fn settle(&mut self, mut attacks: [Attacks; 2], due: u32) -> Step {
        let mut step = Step::default();
        self.flights.retain_mut(|flight| {
            let cancelled = attacks[flight.to].spend(flight.lines.into());
            step.cancelled += cancelled;
            flight.lines -= cancelled as u16;
            flight.lines > 0
        });
        let crossing = attacks[0].total().min(attacks[1].total());
        step.cancelled += crossing;
        for from in Seat::BOTH {
            attacks[from].spend(crossing);
            for &lines in attacks[from].0.iter().filter(|&&lines| lines > 0) {
                self.flights.push(Flight { due, lines: lines as u16, to: from.other() });
                step.relayed[from.other()] += lines;
            }
        }
        step
    }

    pub fn toward(&self, seat: Seat) -> u32 {
        let flights = self.flights.iter().filter(|flight| flight.to == seat);
        flights.map(|flight| u32::from(flight.lines)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a tick for each pair of attacks, with a travel of 3. Returns (tick, seat, lines).
    fn deliveries(ticks: &[[&[u32]; 2]]) -> Vec<(u32, Seat, u32)> {
        let (mut exchange, mut delivered) = (Exchange::default(), Vec::new());
        for (tick, attacks) in (0..).zip(ticks.iter().chain(&[[&[][..]; 2]; 4])) {
            exchange.deliver(tick, |seat, lines| delivered.push((tick, seat, lines)));
            exchange.settle(attacks.map(|lines| Attacks(lines.try_into().unwrap())), tick + 3);
        }
        delivered
    }

    #[test]
    fn an_attack_arrives_after_its_travel() {
        assert_eq!(deliveries(&[[&[4, 1], &[]]]), [(3, Seat::Two, 4), (3, Seat::Two, 1)]);
    }

    #[test]
    fn attacks_that_cross_cancel_and_the_rest_flies_on() {
        assert_eq!(deliveries(&[[&[4], &[4]]]), []);
        assert_eq!(deliveries(&[[&[4], &[]], [&[], &[1]]]), [(3, Seat::Two, 3)]);
        assert_eq!(deliveries(&[[&[2], &[]], [&[], &[5]]]), [(4, Seat::One, 3)]);
    }

    #[test]
    fn older_flights_are_cancelled_before_this_ticks_attack() {
        assert_eq!(deliveries(&[[&[2], &[]], [&[4], &[2]]]), [(4, Seat::Two, 4)]);
    }
}
