//! Static exchange evaluation.

use shakmaty::{Bitboard, Color, Role, Square};

use crate::{Candidate, Move, Position, Side, value};

impl Position {
    /// The material in pawns that `side` wins by starting to capture on `square`, if both sides
    /// take with their cheapest piece and stop when that is better. It is never negative. Batteries
    /// count; pins do not.
    ///
    /// ```
    /// # use foible_sdk::{prelude::*, testing::position};
    /// let position = position("4k3/8/4p3/3n4/4P3/8/8/3RK3 w - - 0 1");
    /// assert_eq!(position.exchange(Us, Square::D5), 3);
    /// assert_eq!(position.exchange(Us, Square::E6), 0);
    /// ```
    pub fn exchange(&self, side: Side, square: Square) -> i32 {
        match self.board.piece_at(square) {
            Some(victim) if victim.color != self.color(side) => self.gain(
                self.color(side),
                square,
                value(victim.role),
                self.occupied(),
            ),
            _ => 0,
        }
    }

    fn gain(&self, color: Color, square: Square, victim: i32, occupied: Bitboard) -> i32 {
        let attackers_of = |color| self.board.attacks_to(square, color, occupied) & occupied;
        let attackers = attackers_of(color);
        let cheapest = Role::ALL
            .into_iter()
            .find_map(|role| Some((role, (attackers & self.board.by_role(role)).first()?)));
        match cheapest {
            None => 0,
            Some((Role::King, _)) if attackers_of(!color).any() => 0,
            Some((role, from)) => {
                (victim - self.gain(!color, square, value(role), occupied.without(from))).max(0)
            }
        }
    }

    /// The side to move's cheapest capture on `square`, unless that loses material.
    fn sound_capture(&self, square: Square) -> Option<Move> {
        let (side, victim) = (self.to_move(), self.board.role_at(square)?);
        // In an order that is the same for both colours.
        let order = |&from: &Square| (self.board.role_at(from), from.file(), self.rank(side, from));
        let from = self.attackers(side, square).into_iter().min_by_key(order)?;
        let role = self.board.role_at(from)?;
        let promotion = (role == Role::Pawn && self.rank(side, square) == 8).then_some(Role::Queen);
        let mv = Move {
            from,
            to: square,
            role,
            capture: Some(victim),
            promotion,
            castles: false,
            en_passant: false,
        };
        let after = self.after(mv);
        (!after.in_check(side) && value(victim) >= after.exchange(!side, square)).then_some(mv)
    }

    /// The position once the captures on a square have run out, if both sides make every one that
    /// at least breaks even.
    pub fn settled(&self, square: Square) -> Self {
        let mut position = self.clone();
        while let Some(capture) = position.sound_capture(square) {
            position = position.after(capture);
        }
        position
    }

    /// The most that the other side wins by an [`exchange`](Self::exchange) on one of `side`'s pieces.
    pub fn at_risk(&self, side: Side) -> i32 {
        let targets = self.men(side) & self.attacked(!side) & !self.board.kings();
        targets
            .into_iter()
            .map(|square| self.exchange(!side, square))
            .max()
            .unwrap_or(0)
    }
}

impl Candidate {
    /// The position once the captures on this move's square are [settled](Position::settled).
    pub fn settled(&self) -> Position {
        self.after.settled(self.mv.to)
    }

    /// The material in pawns that this move takes or gains by promotion, before any reply.
    pub fn gain(&self) -> i32 {
        self.mv.gain()
    }

    /// The material in pawns that this move nets once the captures on its square have run out.
    /// It is negative for a sacrifice.
    pub fn exchange(&self) -> i32 {
        self.gain() - self.after.exchange(Side::Them, self.mv.to)
    }

    /// As [`exchange`](Self::exchange), but the opponent may strike at any piece that is left hanging.
    pub fn net_material(&self) -> i32 {
        self.gain()
            - if self.mates {
                0
            } else {
                self.after.at_risk(Side::Us)
            }
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;
    use crate::testing::position;

    #[test]
    fn a_battery_counts_and_a_king_cannot_take_a_defended_piece() {
        assert_eq!(
            position("4k3/3p4/8/8/8/8/3R4/4K3 w - - 0 1").exchange(Us, Square::D7),
            0
        );
        assert_eq!(
            position("4k3/3p4/8/8/8/8/3R4/3RK3 w - - 0 1").exchange(Us, Square::D7),
            1
        );
    }

    #[test]
    fn the_worst_threat_is_what_is_at_risk() {
        assert_eq!(
            position("4k3/8/8/4p3/3Q1N2/8/8/4K3 w - - 0 1").at_risk(Us),
            9
        );
        assert_eq!(
            position("4k3/8/8/4p3/3Q1N2/8/8/4K3 w - - 0 1").at_risk(Them),
            1
        );
    }
}
