//! Bot files, ours and Blundermind's.

use std::sync::{Arc, LazyLock};

use foible::Host;
use foible::bot::{RATINGS, file};
use foible::library::store::Home;

use crate::{Parser, files_in, in_repository, refused};

static HOST: LazyLock<Arc<Host>> = LazyLock::new(|| {
    let home = Home::at(in_repository("target/tmp/parsers"));
    Host::at(home).unwrap()
});

pub(crate) const BOT_FILES: Parser = Parser {
    name: "bot-files",
    samples: || files_in("bots"),
    read: |input| {
        HOST.parse_bot("fuzz", input).map_or_else(refused, |bot| {
            let printed = file::readable(&serde_json::json!(bot.file));
            let again = HOST.parse_bot("fuzz", printed.as_bytes());
            let again = again.unwrap_or_else(|error| panic!("{error} in:\n{printed}"));
            assert_eq!(file::readable(&serde_json::json!(again.file)), printed);
            assert!(RATINGS.contains(&bot.rating()));
            true
        })
    },
};

pub(crate) const BLUNDERMIND: Parser = Parser {
    name: "blundermind",
    samples: || {
        let link = "https://example.org/#bot=eyJlbmdpbmUiOiJtYWlhMyIsImVsbyI6MTUwMH0";
        [files_in("tests/fixtures/blundermind"), vec![link.into()]].concat()
    },
    read: |input| {
        file::import("fuzz", input).map_or_else(refused, |(bot, _)| {
            let printed = file::readable(&bot);
            let loaded = HOST.parse_bot("fuzz", printed.as_bytes());
            loaded
                .map(|_| true)
                .unwrap_or_else(|error| panic!("{error} in the imported bot:\n{printed}"))
        })
    },
};
