//! Finds openings by the names and codes that people use.

use crate::openings::{Catalogue, Opening};
use crate::text::{LONGEST_GUESS, excerpt};

/// Words that people leave off the end of a name.
const GENERIC: [&str; 7] = [
    "defense",
    "opening",
    "game",
    "variation",
    "system",
    "attack",
    "gambit",
];

const ALIASES: [(&str, &str); 5] = [
    ("spanish", "ruy lopez"),
    ("petroff", "petrovs defense"),
    ("petroffs", "petrovs defense"),
    ("petrov", "petrovs defense"),
    ("russian", "petrovs defense"),
];
/// Below this, the nearest name is no help.
const CLOSE_ENOUGH: f64 = 0.55;

/// A library's table of every script would add a tenth to what a static site's visitor waits for.
const UNACCENTED: [(&str, &str); 23] = [
    ("àáâãäåāăą", "a"),
    ("æ", "ae"),
    ("çćĉċč", "c"),
    ("ďđð", "d"),
    ("èéêëēĕėęě", "e"),
    ("ĝğġģ", "g"),
    ("ĥħ", "h"),
    ("ìíîïĩīĭįı", "i"),
    ("ĵ", "j"),
    ("ķ", "k"),
    ("ĺļľŀł", "l"),
    ("ñńņň", "n"),
    ("òóôõöøōŏő", "o"),
    ("œ", "oe"),
    ("ŕŗř", "r"),
    ("śŝşšș", "s"),
    ("ß", "ss"),
    ("ţťŧț", "t"),
    ("ùúûüũūŭůűų", "u"),
    ("ŵ", "w"),
    ("ýÿŷ", "y"),
    ("źżž", "z"),
    ("'’‘ʼ´′`", ""),
];

fn unaccented(name: &str) -> String {
    let mut ascii = String::new();
    // An accent may also be typed apart from its letter.
    for letter in name
        .chars()
        .filter(|letter| !('\u{300}'..='\u{36f}').contains(letter))
    {
        let is_plain = letter.is_ascii_alphanumeric() || letter == ' ';
        match UNACCENTED
            .iter()
            .find(|(marked, _)| !is_plain && marked.contains(letter))
        {
            Some((_, plain)) => ascii.push_str(plain),
            None => ascii.push(letter),
        }
    }
    ascii
}

/// Without accents, apostrophes, punctuation or case. Parts of a name are joined by `/`.
fn plain(name: &str) -> String {
    let ascii = unaccented(&name.to_lowercase()).replace("defence", "defense");
    let words = |part: &str| {
        part.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let parts = ascii
        .split([':', ','])
        .map(words)
        .collect::<Vec<_>>()
        .join("/");
    ALIASES
        .iter()
        .find_map(|(alias, known)| {
            without_generic_words(&parts)
                .eq(alias)
                .then(|| (*known).to_owned())
        })
        .unwrap_or(parts)
}

fn without_generic_words(name: &str) -> String {
    let bare = |part| {
        GENERIC
            .iter()
            .find_map(|word| str::strip_suffix(part, word))
            .map_or(part, str::trim_end)
    };
    name.split('/').map(bare).collect::<Vec<_>>().join("/")
}

/// Whether `wanted` is the whole of `name`, or its last parts.
fn ends_in(name: &str, wanted: &str) -> bool {
    name.strip_suffix(wanted)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

impl Catalogue {
    /// The lines with a name, such as "Sicilian Defense", "Najdorf" or "Queen's Gambit Declined".
    /// Fails with the nearest name, when none fits.
    pub fn by_name(&self, name: &str) -> Result<Vec<&Opening>, String> {
        let wanted = plain(name);
        let names = self.plain_names();
        let (spaced, bare) = (wanted.replace('/', " "), without_generic_words(&wanted));
        let tests: [&dyn Fn(&str) -> bool; 4] = [
            &|known| {
                ends_in(known, &wanted)
                    || [known, &without_generic_words(known)]
                        .iter()
                        .any(|form| form.replace('/', " ") == spaced)
            },
            &|known| ends_in(&without_generic_words(known), &wanted),
            &|known| wanted.contains('/') && without_generic_words(known) == bare,
            &|known| {
                known
                    .strip_prefix(&wanted)
                    .is_some_and(|rest| rest.starts_with('/'))
            },
        ];
        let fitting = |test: &dyn Fn(&str) -> bool| -> Vec<&Opening> {
            self.openings
                .iter()
                .zip(names)
                .filter(|(_, known)| test(known))
                .map(|(opening, _)| opening)
                .collect()
        };
        let found = tests
            .into_iter()
            .map(fitting)
            .find(|found| !found.is_empty() && !wanted.is_empty());
        found.ok_or_else(|| {
            let hint = self
                .nearest(&wanted)
                .map(|known| format!("did you mean \"{known}\"?"));
            format!(
                "no opening \"{}\"; {}",
                excerpt(name, 80),
                hint.unwrap_or("give part of a name, a code such as B90, or moves".to_owned())
            )
        })
    }

    /// The lines whose names hold every one of the words, anywhere.
    pub fn with_words(&self, words: &str) -> Vec<&Opening> {
        let wanted = plain(words);
        let has_all = |name: &str| wanted.split([' ', '/']).all(|word| name.contains(word));
        let named = self.openings.iter().zip(self.plain_names());
        named
            .filter(|(_, name)| has_all(name))
            .map(|(opening, _)| opening)
            .collect()
    }

    fn plain_names(&self) -> &[String] {
        self.plain_names.get_or_init(|| {
            self.openings
                .iter()
                .map(|opening| plain(opening.name))
                .collect()
        })
    }

    fn nearest(&self, wanted: &str) -> Option<&'static str> {
        if wanted.len() > LONGEST_GUESS {
            return None;
        }
        let bare = without_generic_words(wanted);
        let closeness = |name: &str| {
            let known = plain(name);
            let similarity = |form: &str| strsim::normalized_damerau_levenshtein(wanted, form);
            let last = known.rsplit('/').next().unwrap_or_default();
            let whole = similarity(&known).max(similarity(&without_generic_words(&known)));
            // Of two names that fit equally, the one that was typed in full is likelier.
            let by_stem =
                strsim::normalized_damerau_levenshtein(&bare, &without_generic_words(last));
            let whole = if wanted.len() >= 4 && known.starts_with(wanted) {
                0.9 + 0.1 * whole
            } else {
                whole
            };
            whole.max(0.99 * similarity(last).max(by_stem))
        };
        let scored = self
            .openings
            .iter()
            .map(|opening| (closeness(opening.name), opening.name));
        scored
            .min_by(|a, b| b.0.total_cmp(&a.0))
            .filter(|&(closeness, _)| closeness >= CLOSE_ENOUGH)
            .map(|(_, name)| name)
    }

    /// The lines with an ECO code, such as "B90", or in a range, such as "B20-B99".
    /// Fails when it is no such code.
    pub fn by_eco(&self, code: &str) -> Result<Vec<&Opening>, String> {
        let code = code.trim().to_uppercase();
        let (first, last) = code.split_once(['-', '–']).unwrap_or((&code, &code));
        let is_code =
            |code: &str| matches!(code.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']);
        let found: Vec<_> = self
            .openings
            .iter()
            .filter(|opening| (first..=last).contains(&opening.eco))
            .collect();
        if is_code(first) && is_code(last) && !found.is_empty() {
            Ok(found)
        } else {
            Err(format!(
                "no ECO code \"{}\"; write one from A00 to E99, or a range such as B20-B99",
                excerpt(&code, 20)
            ))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::openings::CATALOGUE;

    #[test]
    fn names_are_found_as_people_write_them() {
        for (typed, name) in [
            ("Sicilian Defence", "Sicilian Defense"),
            ("sicilian", "Sicilian Defense"),
            ("Spanish", "Ruy Lopez"),
            ("kings gambit", "King's Gambit"),
            ("Grunfeld", "Grünfeld Defense"),
            ("Caro Kann", "Caro-Kann Defense"),
            ("Najdorf", "Sicilian Defense: Najdorf Variation"),
            ("Sicilian Najdorf", "Sicilian Defense: Najdorf Variation"),
            ("Petroff Defence", "Petrov's Defense"),
            ("London System", "Queen's Pawn Game: London System"),
        ] {
            assert!(
                CATALOGUE
                    .by_name(typed)
                    .unwrap()
                    .iter()
                    .any(|opening| opening.name == name),
                "{typed}"
            );
        }
    }

    #[test]
    fn every_name_can_be_typed_in_ascii() {
        assert!(CATALOGUE.plain_names().iter().all(|name| name.is_ascii()));
        assert_eq!(
            super::plain("KING’S Gru\u{308}nfeld – RÉTI Mikėnas"),
            super::plain("Kings Grunfeld Reti Mikenas")
        );
    }

    #[test]
    fn a_slip_gets_the_nearest_name() {
        let hint = |typed| CATALOGUE.by_name(typed).err().unwrap();
        assert!(hint("Scicilian Defense").ends_with("\"Sicilian Defense\"?"));
        assert!(hint("Nadjorf").contains("Najdorf Variation\"?"));
        assert!(hint("Budapest Defense").contains("Budapest Gambit"));
        assert!(
            hint("Scandi").ends_with("\"Scandinavian Defense\"?")
                && hint("e4").ends_with("or moves")
        );
    }

    #[test]
    fn codes_come_singly_or_in_ranges() {
        assert!(CATALOGUE.by_eco("b20-B99").unwrap().iter().all(|opening| {
            opening
                .moves
                .iter()
                .any(|mv| mv.to() == shakmaty::Square::C5)
        }));
        assert!(
            ["F00", "B9", "C50-C10", ""]
                .iter()
                .all(|code| CATALOGUE.by_eco(code).is_err())
        );
    }
}
