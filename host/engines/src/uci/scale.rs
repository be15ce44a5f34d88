//! Each Stockfish counts centipawns its own way. Foible's are those of version 15.1.

use foible_chess::Score;

const REFERENCE: [i32; 6] = [50, 100, 200, 400, 600, 1000];

/// What an engine prints where the reference prints [`REFERENCE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scale([i32; 6]);

struct Release {
    version: u32,
    /// The day from which development builds count as this one.
    since: u32,
    full: Scale,
    /// The WebAssembly build with a small network, where it was measured.
    lite: Option<[i32; 6]>,
}

const fn release(version: u32, since: u32, full: [i32; 6], lite: Option<[i32; 6]>) -> Release {
    Release {
        version,
        since,
        full: Scale(full),
        lite,
    }
}

/// From `tools/measure.py scales`. A version, in tenths, stands for those up to the next.
const RELEASES: [Release; 6] = [
    release(150, 20220418, [57, 119, 271, 597, 960, 1740], None),
    release(151, 20221105, REFERENCE, None),
    release(160, 20230601, [50, 101, 208, 406, 621, 1018], None),
    release(170, 20240601, [51, 109, 223, 397, 592, 846], None),
    release(
        180,
        20251001,
        [54, 108, 208, 371, 567, 848],
        Some([45, 88, 182, 340, 527, 823]),
    ),
    release(
        190,
        20260601,
        [45, 106, 269, 553, 789, 1158],
        Some([45, 101, 241, 466, 688, 1379]),
    ),
];

impl Scale {
    pub(super) const AS_PRINTED: Self = Self(REFERENCE);

    /// The scale of the engine with this `id name`.
    /// Fails with why it will not do as Stockfish.
    pub(super) fn of(name: &str) -> Result<Self, String> {
        let Some(build) = name.strip_prefix("Stockfish ") else {
            return Err(format!(
                "calls itself \"{name}\", not Stockfish; `foible setup engine` registers other engines"
            ));
        };
        let version = build.split(' ').next().unwrap_or_default();
        let is_reached =
            |release: &&Release| match (development_date(version), version.parse::<f64>()) {
                (Some(date), _) => date >= release.since,
                (None, Ok(number)) => (10.0 * number).round() >= release.version.into(),
                (None, Err(_)) => true,
            };
        let too_old = || format!("is {name}, and Foible needs version 15 or later");
        let release = RELEASES.iter().rfind(is_reached).ok_or_else(too_old)?;
        Ok(release
            .lite
            .filter(|_| build.contains("Lite"))
            .map_or(release.full, Self))
    }

    /// Whether it is a release whose scale was measured, and not a later one or a development build.
    pub(super) fn is_known(name: &str) -> bool {
        let version = name
            .split(' ')
            .nth(1)
            .and_then(|word| word.parse::<f64>().ok());
        let newest = RELEASES[RELEASES.len() - 1].version;
        version.is_some_and(|version| (10.0 * version).round() <= newest.into())
    }

    /// Straight lines between the measured points, and in proportion beyond the last.
    pub(super) fn convert(self, score: Score) -> Score {
        let Score::Cp(printed) = score else {
            return score;
        };
        let size = i64::from(printed).abs();
        let points = self
            .0
            .into_iter()
            .zip(REFERENCE)
            .map(|(own, reference)| (i64::from(own), i64::from(reference)));
        let below = points
            .clone()
            .take_while(|&(own, _)| own <= size)
            .last()
            .unwrap_or((0, 0));
        let (low, high) = points
            .clone()
            .find(|&(own, _)| own > size)
            .map_or(((0, 0), below), |above| (below, above));
        let converted = low.1 + (size - low.0) * (high.1 - low.1) / (high.0 - low.0);
        Score::Cp(printed.signum() * i32::try_from(converted).unwrap_or(i32::MAX))
    }
}

/// As YYYYMMDD, from `dev-20230629-68e1e9b3`, or from the `DDMMYY` that builds had before.
fn development_date(version: &str) -> Option<u32> {
    if let Some(rest) = version.strip_prefix("dev-") {
        return rest.get(..8)?.parse().ok();
    }
    let date: u32 = version.parse().ok().filter(|_| version.len() == 6)?;
    Some((2000 + date % 100) * 10_000 + date / 100 % 100 * 100 + date / 10_000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_gets_the_scale_of_its_release() {
        for (name, place) in [
            ("Stockfish 15", 0),
            ("Stockfish 220622", 0),
            ("Stockfish 15.1", 1),
            ("Stockfish dev-20230629-68e1e9b3", 2),
            ("Stockfish 17.1", 3),
            ("Stockfish 19 WASM", 5),
            ("Stockfish 25", 5),
        ] {
            assert_eq!(Scale::of(name), Ok(RELEASES[place].full), "{name}");
        }
        assert_eq!(
            Scale::of("Stockfish 19 Lite WASM"),
            Ok(Scale(RELEASES[5].lite.unwrap()))
        );
        assert!(
            ["Stockfish 14.1", "Stockfish 010122", "Lc0 v0.32", ""]
                .iter()
                .all(|name| Scale::of(name).is_err())
        );
    }

    #[test]
    fn converting_keeps_the_order_and_the_reference_as_it_is() {
        for scale in RELEASES
            .iter()
            .flat_map(|release| [release.full, release.lite.map_or(release.full, Scale)])
        {
            assert!(
                (-3000..3000)
                    .map(|cp| scale.convert(Score::Cp(cp)).centipawns())
                    .is_sorted()
            );
            assert_eq!(
                scale.0.map(|cp| scale.convert(Score::Cp(-cp))),
                REFERENCE.map(|cp| Score::Cp(-cp))
            );
            assert_eq!(scale.convert(Score::Mate(3)), Score::Mate(3));
        }
        assert!(
            (-30_000..30_000).all(|cp| Scale::AS_PRINTED.convert(Score::Cp(cp)) == Score::Cp(cp))
        );
    }
}
