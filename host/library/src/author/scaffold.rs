//! A new plugin project, with a bot that uses it.

use std::path::{Path, PathBuf};

use foible_chess::text::excerpt;
use foible_core::contract::is_name;
use foible_core::pack::MANIFEST;

use crate::author::{AuthorError, Language, Project};
use crate::bots::is_reserved;
use crate::store::write_atomically;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../templates/", $name))
    };
}

/// What one kind of plugin starts from.
pub struct NewKind {
    pub name: &'static str,
    pub script: &'static str,
    rust: Option<&'static str>,
    bot: &'static str,
}

const KINDS: [NewKind; 6] = [
    NewKind {
        name: "attractor",
        script: template!("attractor.rhai"),
        rust: Some(template!("attractor.rs")),
        bot: template!("style-bot.json"),
    },
    NewKind {
        name: "metric",
        script: template!("metric.rhai"),
        rust: Some(template!("metric.rs")),
        bot: template!("style-bot.json"),
    },
    NewKind {
        name: "stage",
        script: template!("stage.rhai"),
        rust: Some(template!("stage.rs")),
        bot: template!("stage-bot.json"),
    },
    NewKind {
        name: "signal",
        script: template!("signal.rhai"),
        rust: Some(template!("signal.rs")),
        bot: template!("signal-bot.json"),
    },
    NewKind {
        name: "source",
        script: template!("source.rhai"),
        rust: None,
        bot: template!("source-bot.json"),
    },
    NewKind {
        name: "voice",
        script: template!("voice.rhai"),
        rust: None,
        bot: template!("voice-bot.json"),
    },
];

/// In each text, `NAME` stands for the plugin's.
pub fn script_templates() -> &'static [NewKind] {
    &KINDS
}

/// The files of a project's own folder, the one to edit first.
fn project_files(
    kind: &NewKind,
    language: Language,
) -> Result<Vec<(&'static str, &'static str)>, AuthorError> {
    let ignored = (
        ".gitignore",
        "/.foible/\n/target/\n*.foible\n__pycache__/\n",
    );
    Ok(match language {
        Language::Script => Vec::new(),
        Language::Rust => vec![
            ("src/lib.rs", kind.rust.ok_or(AuthorError::RustKind)?),
            ("Cargo.toml", template!("Cargo.toml.in")),
            ("README.md", template!("README-rust.md")),
            ignored,
        ],
        Language::Python if kind.name == "attractor" => vec![
            ("taste.py", template!("taste.py")),
            ("app.py", template!("app.py")),
            ("test_taste.py", template!("test_taste.py")),
            ("README.md", template!("README-python.md")),
            ignored,
        ],
        Language::Python => return Err(AuthorError::PythonKind),
    })
}

/// Makes the folder `name` in `parent`. If `parent` is a pack, the bot goes among the pack's bots, and
/// a script among its plugins, with no folder. Gives the file to edit, and the bot's.
/// Fails when the name will not do, or anything would be overwritten.
pub fn scaffold(
    parent: &Path,
    name: &str,
    kind: &NewKind,
    language: Language,
) -> Result<[PathBuf; 2], AuthorError> {
    if !is_name(name) {
        return Err(AuthorError::Name(excerpt(name, 80)));
    } else if is_reserved(name) {
        return Err(AuthorError::Taken(name.to_owned()));
    }
    let folder = parent.join(name);
    let pack = if parent.join(MANIFEST).exists() {
        parent
    } else {
        &folder
    };
    let (script, bot) = (
        pack.join(format!("plugins/{name}.rhai")),
        pack.join(format!("bots/{name}.json")),
    );
    if let Some(existing) = [&folder, &script, &bot]
        .into_iter()
        .find(|path| path.exists())
    {
        return Err(AuthorError::Exists(existing.clone()));
    }

    let mut files: Vec<_> = project_files(kind, language)?
        .into_iter()
        .map(|(path, text)| (folder.join(path), text))
        .collect();
    files.extend((language == Language::Script).then_some((script, kind.script)));
    let made = [files[0].0.clone(), bot.clone()];
    files.push((bot, kind.bot));

    let words = name.split('-').filter(|word| !word.is_empty());
    let title = words
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect::<Vec<_>>()
        .join(" ");
    let file = format!(
        "{name}.{}",
        if language == Language::Script {
            "rhai"
        } else {
            "wasm"
        }
    );
    for (path, text) in files {
        let text = text
            .replace("NAME.wasm", &file)
            .replace("NAME", name)
            .replace("TITLE", &title);
        write_atomically(&path, text.as_bytes())?;
    }
    if language != Language::Script {
        Project::open(&folder)?.supply()?;
    }
    Ok(made)
}
