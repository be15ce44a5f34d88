//! A new plugin project, with a test and a bot that uses it.

use std::path::Path;

use foible_chess::text::excerpt;
use foible_core::contract::is_name;
use foible_core::contract::wit::Kind;
use foible_core::pack::MANIFEST;

use crate::author::{AuthorError, Language, Project};
use crate::bots::is_reserved;
use crate::store::write_atomically;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../templates/", $name))
    };
}

/// Makes the folder `name` in `parent`. If `parent` is a pack, the bot goes among the pack's bots.
/// Fails when the name will not do, or anything would be overwritten.
pub fn scaffold(
    parent: &Path,
    name: &str,
    kind: Kind,
    language: Language,
) -> Result<Project, AuthorError> {
    let folder = parent.join(name);
    let bot = (if parent.join(MANIFEST).exists() {
        parent
    } else {
        &folder
    })
    .join(format!("bots/{name}.json"));
    if !is_name(name) {
        return Err(AuthorError::Name(excerpt(name, 80)));
    } else if is_reserved(name) {
        return Err(AuthorError::Taken(name.to_owned()));
    } else if let Some(existing) = [&folder, &bot].into_iter().find(|path| path.exists()) {
        return Err(AuthorError::Exists(existing.clone()));
    }

    let (code, bot_file) = match kind {
        Kind::Attractor => (template!("attractor.rs"), template!("style-bot.json")),
        Kind::Metric => (template!("metric.rs"), template!("style-bot.json")),
        Kind::Stage => (template!("stage.rs"), template!("stage-bot.json")),
        Kind::Signal => (template!("signal.rs"), template!("signal-bot.json")),
    };
    let sources = match (language, kind) {
        (Language::Rust, _) => [
            ("src/lib.rs", code),
            ("Cargo.toml", template!("Cargo.toml.in")),
            ("README.md", template!("README-rust.md")),
        ],
        (Language::Python, Kind::Attractor) => [
            ("app.py", template!("app.py")),
            ("test_taste.py", template!("test_taste.py")),
            ("README.md", template!("README-python.md")),
        ],
        (Language::Python, _) => return Err(AuthorError::PythonKind),
    };
    let python_only = (language == Language::Python).then_some(("taste.py", template!("taste.py")));
    let files = sources.into_iter().chain(python_only).chain([(
        ".gitignore",
        "/.foible/\n/target/\n*.foible\n__pycache__/\n",
    )]);

    let words = name.split('-').filter(|word| !word.is_empty());
    let title = words
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect::<Vec<_>>()
        .join(" ");
    for (path, text) in files
        .map(|(path, text)| (folder.join(path), text))
        .chain([(bot, bot_file)])
    {
        write_atomically(
            &path,
            text.replace("NAME", name)
                .replace("TITLE", &title)
                .as_bytes(),
        )?;
    }
    let project = Project::open(&folder)?;
    project.supply()?;
    Ok(project)
}
