//! A bot's picture: `portraits/ID.png`, beside the folder that its file is in.

use foible_core::pack::layout::{allowance, check_content};
use include_dir::{Dir, include_dir};

use super::Listing;
use crate::store::read_limited;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../bots/portraits");

/// SVG can hold scripts, so only the built-in bots have it.
const KINDS: [(&str, &str); 3] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("webp", "image/webp"),
];

pub struct Portrait {
    pub extension: &'static str,
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Listing {
    pub fn portrait(&self) -> Option<Portrait> {
        if self.path.is_none() && self.pack.is_none() {
            let bytes = BUILT_IN
                .get_file(format!("{}.svg", self.id))?
                .contents()
                .to_vec();
            return Some(Portrait {
                extension: "svg",
                media_type: "image/svg+xml",
                bytes,
            });
        }
        KINDS.into_iter().find_map(|(extension, media_type)| {
            let name = format!("portraits/{}.{extension}", self.short_id());
            let bytes = match &self.pack {
                Some(pack) => pack.file(&name)?.to_vec(),
                None => read_limited(
                    &self.path.as_ref()?.parent()?.parent()?.join(&name),
                    allowance(&name).ok()?,
                )
                .ok()?,
            };
            check_content(&name, &bytes).ok().map(|()| Portrait {
                extension,
                media_type,
                bytes,
            })
        })
    }
}
