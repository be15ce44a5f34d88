//! Tells the owner from a guest.
//!
//! A browser holds one pass: the owner's token, or `GUESTS-TOKEN.ID`. The guests' token is a hash of
//! the owner's, so it lasts as long as that does, and gives nothing of it away.

use foible::bot::pack::sha256;
use foible::library::store::GuestId;
use foible_app::Visitor;

const COOKIE: &str = "foible-token";
const GUESTS_TOKEN_LENGTH: usize = 20;

pub(crate) struct Tokens {
    owners: String,
    guests: String,
}

/// By their hashes, so that the time taken says nothing about them.
fn is_same(given: &str, token: &str) -> bool {
    sha256(given.as_bytes()) == sha256(token.as_bytes())
}

impl Tokens {
    pub(crate) fn new(owners: String) -> Self {
        let mut guests = sha256(format!("guests of {owners}").as_bytes());
        guests.truncate(GUESTS_TOKEN_LENGTH);
        Self { owners, guests }
    }

    /// What follows the server's address in the owner's link.
    pub(crate) fn entrance(&self) -> String {
        format!("?token={}", self.owners)
    }

    /// The same for guests.
    pub(crate) fn invitation(&self) -> String {
        format!("?guest={}", self.guests)
    }

    fn holder_of(&self, pass: &str) -> Option<Visitor> {
        let guest = match pass.split_once('.') {
            None if is_same(pass, &self.owners) => None,
            Some((token, id)) if is_same(token, &self.guests) => {
                Some(id.to_owned().try_into().ok()?)
            }
            _ => return None,
        };
        let invitation = Some(self.invitation());
        Some(Visitor { guest, invitation })
    }

    pub(crate) fn visitor(&self, cookies: &str, bearer: Option<&str>) -> Option<Visitor> {
        let cookies = cookies.split(';').map(str::trim);
        let kept = cookies.filter_map(|cookie| cookie.strip_prefix(COOKIE)?.strip_prefix('='));
        kept.chain(bearer).find_map(|pass| self.holder_of(pass))
    }

    /// A guest who follows the common link again stays who they are, unless it ends in `.new`.
    fn guests_pass(&self, given: &str, known: Option<&Visitor>) -> Option<String> {
        let (token, id) = given.split_once('.').unwrap_or((given, ""));
        let id = match (id, known.and_then(|visitor| visitor.guest.clone())) {
            ("", Some(known)) => known,
            ("" | "new", _) => GuestId::fresh(),
            (id, _) => id.to_owned().try_into().ok()?,
        };
        Some(format!("{token}.{}", id.as_str()))
    }

    /// What to set for a browser that has followed a link with this query.
    pub(crate) fn cookie_for(&self, query: &str, known: Option<&Visitor>) -> Option<String> {
        let pass_in = |pair: &str| match pair.split_once('=')? {
            ("token", token) => Some(token.to_owned()),
            ("guest", given) => self.guests_pass(given, known),
            _ => None,
        };
        let pass = query
            .split('&')
            .filter_map(pass_in)
            .find(|pass| self.holder_of(pass).is_some())?;
        Some(format!(
            "{COOKIE}={pass}; HttpOnly; SameSite=Lax; Path=/; Max-Age=31536000"
        ))
    }
}
