//! Fuzzes the parser that `FUZZ_PARSER` names, in a folder that holds `corpus/`. Without it, lists them.

#![no_main]

use std::io::Write;
use std::sync::LazyLock;

use foible_parsers::{PARSERS, Parser};

static PARSER: LazyLock<&Parser> = LazyLock::new(|| {
    let names = PARSERS.each_ref().map(|parser| parser.name).join(" ");
    let Ok(name) = std::env::var("FUZZ_PARSER") else {
        std::process::exit(writeln!(std::io::stdout(), "{names}").is_err().into());
    };
    PARSERS
        .iter()
        .find(|parser| parser.name == name)
        .unwrap_or_else(|| panic!("the parsers are: {names}"))
});

fn sow() {
    for (number, sample) in (PARSER.samples)().iter().enumerate() {
        // Whatever is loaded on first use should not count as this input's time or coverage.
        (PARSER.read)(sample);
        std::fs::write(format!("corpus/sample-{number}"), sample)
            .expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |input: &[u8]| {
    (PARSER.read)(input);
});
