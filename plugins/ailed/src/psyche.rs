use foible_sdk::prelude::*;
use foible_sdk::shakmaty::Position as _;

pub(crate) struct Psyche;

/// Beyond this, on either side of zero, the mood is no longer neutral.
const ZONE_EDGE: f64 = 33.0;
const STARTING_OFFICER_MATERIAL: i32 = 62;

impl Signal for Psyche {
    fn about(&self) -> About {
        let weight = |name, summary, default| Param::number(name, summary, default, 0.0..=100.0);
        About::new(
            "psyche",
            "A mood that follows the position, from stressed (-100) to overconfident (100)",
        )
        .needs(Need::Memory)
        .reads("mood")
        .writes("psyche", "The mood, from -100 to 100")
        .writes("psyche-target", "The mood that this position pulls toward")
        .writes(
            "psyche-zone",
            "-1 when stressed (below -33), 1 when overconfident (above 33), else 0",
        )
        .param(Param::number(
            "start",
            "The mood before the first move; `mood` is added",
            0.0,
            -100.0..=100.0,
        ))
        .param(Param::number(
            "reactivity",
            "The share of the gap to the target closed each move",
            0.3,
            0.0..=1.0,
        ))
        .param(Param::number(
            "resilience",
            "The share of that change that is shrugged off",
            0.4,
            0.0..=1.0,
        ))
        .param(weight(
            "material",
            "Weight of each pawn of material lead",
            10.0,
        ))
        .param(weight(
            "king-safety",
            "Weight of shield pawns less enemy pressure on the king",
            5.0,
        ))
        .param(weight(
            "attacked",
            "Penalty for each own piece under attack",
            3.0,
        ))
        .param(weight(
            "center",
            "Weight of the lead in attacks on the four central squares",
            2.0,
        ))
        .param(weight("mobility", "Weight of the lead in legal moves", 1.0))
        .param(weight("check", "Penalty for being in check", 50.0))
    }

    fn update(&self, turn: &Turn) {
        let start =
            (turn.number("start") + turn.signal("mood").unwrap_or(0.0)).clamp(-100.0, 100.0);
        let before = turn.recall_number().unwrap_or(start);
        let target = target(turn);
        let rate = turn.number("reactivity")
            * (1.0 - turn.number("resilience"))
            * phase_factor(&turn.position);
        let psyche = (before + rate * (target - before)).clamp(-100.0, 100.0);
        let zone = if psyche.abs() > ZONE_EDGE {
            psyche.signum()
        } else {
            0.0
        };

        turn.publish("psyche", psyche);
        turn.publish("psyche-target", target);
        turn.publish("psyche-zone", zone);
        turn.note(["stressed", "neutral", "overconfident"][(zone + 1.0) as usize]);
        turn.remember_number(psyche);
    }
}

fn target(turn: &Turn) -> f64 {
    let position = &turn.position;
    let center = |side| f64::from(position.attack_count(side, Bitboard::CENTER));
    let positional = turn.number("king-safety") * king_safety(position)
        - turn.number("attacked") * (position.men(Us) & position.attacked(Them)).count() as f64
        + turn.number("center") * (center(Us) - center(Them))
        + turn.number("mobility") * (legal_moves(position, Us) - legal_moves(position, Them))
        - turn.number("check") * f64::from(position.in_check(Us));
    let material =
        turn.number("material") * f64::from(position.material(Us) - position.material(Them));
    // Material given for an initiative hurts only half as much.
    let felt_material = if material < 0.0 && positional > 0.0 {
        material / 2.0
    } else {
        material
    };
    100.0 * ((felt_material + positional) / 50.0).tanh()
}

/// Shield pawns, less the files of the king's block that each enemy piece attacks.
fn king_safety(position: &Position) -> f64 {
    let (zone, rank) = (position.king_zone(Us), position.rank(Us, position.king(Us)));
    let shield = zone & position.ranks(Us, rank + 1..=rank + 1) & position.pieces(Us, Role::Pawn);
    let files = |squares: Bitboard| {
        squares
            .into_iter()
            .fold(0u8, |files, square| files | 1 << square.file().to_u32())
    };
    let pressure: u32 = position
        .men(Them)
        .into_iter()
        .map(|enemy| files(position.attacks_from(enemy) & zone).count_ones())
        .sum();
    shield.count() as f64 - f64::from(pressure)
}

/// The opponent has none while the bot is in check, since the bot cannot pass.
fn legal_moves(position: &Position, side: Side) -> f64 {
    position
        .to_chess(side)
        .map_or(0, |chess| chess.legal_moves().len()) as f64
}

/// Moods move slowly in the opening and the endgame.
fn phase_factor(position: &Position) -> f64 {
    let officers =
        position.material(Us) + position.material(Them) - position.board().pawns().count() as i32;
    if officers <= 13 {
        0.1
    } else if position.move_number() <= 15 && STARTING_OFFICER_MATERIAL - officers < 6 {
        0.15
    } else {
        1.0
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn the_starting_position_is_mildly_pleasant() {
        for scene in Scene::start().with("start", 33.0).both_colours() {
            let outcome = scene.run(signal(Psyche));
            assert!((outcome.signal("psyche-target").unwrap() - 29.131261).abs() < 1e-6);
            assert!((outcome.signal("psyche").unwrap() - 32.895544).abs() < 1e-6);
        }
    }

    #[test]
    fn a_lost_queen_drives_the_mood_into_stress_over_a_few_turns() {
        for scene in
            Scene::fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 20").both_colours()
        {
            let mut memory = Vec::new();
            let zones = [(); 6].map(|()| {
                let outcome = scene.clone().memory(memory.clone()).run(signal(Psyche));
                memory.clone_from(&outcome.memory);
                outcome.signal("psyche-zone").unwrap()
            });
            assert_eq!(zones, [0.0, 0.0, 0.0, 0.0, 0.0, -1.0]);
        }
    }
}
