//! Why a component is refused, whatever runs it.

use foible_chess::text::excerpt;
use foible_core::contract::{Fault, INTERFACE_VERSION, limits};
use foible_core::pack::{Version, known_interface};

const INTERFACE: &str = "foible:plugin/steps@";

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("the sandbox cannot start: {0}")]
    Engine(String),
    #[error("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is not a WebAssembly file")]
    NotWasm,
    #[error("it is a core WebAssembly module that has not been wrapped as a component")]
    CoreModule,
    #[error("it is not a valid component: {0}")]
    Invalid(String),
    #[error("compiling it {0}")]
    Compile(String),
    #[error("it imports \"{0}\", but a plugin may import only \"log\"")]
    Import(String),
    #[error(
        "it was built for version {0} of the plugin interface, and this Foible knows {INTERFACE_VERSION}"
    )]
    Version(String),
    #[error("it does not implement the plugin interface: {0}")]
    Interface(String),
    #[error("while describing itself it {0}")]
    Describe(Fault),
    #[error("its declarations are wrong: {0}")]
    Declaration(String),
}

/// The contract grows only by addition, so this one holds every earlier version with its first number.
pub(crate) fn is_known(version: &str) -> bool {
    let own = known_interface();
    version
        .parse()
        .is_ok_and(|version: Version| version.major == own.major && version <= own)
}

pub(crate) fn check_header(bytes: &[u8]) -> Result<(), LoadError> {
    match bytes {
        _ if bytes.len() > limits::FILE_BYTES => Err(LoadError::TooLarge),
        [0, b'a', b's', b'm', 1, 0, 0, 0, ..] => Err(LoadError::CoreModule),
        [0, b'a', b's', b'm', ..] => Ok(()),
        _ => Err(LoadError::NotWasm),
    }
}

pub(crate) fn check_names<'a>(
    mut imports: impl Iterator<Item = &'a str>,
    exports: impl Iterator<Item = &'a str>,
) -> Result<(), LoadError> {
    let versions: Vec<&str> = exports
        .filter_map(|name| name.strip_prefix(INTERFACE))
        .collect();
    if let Some(version) = versions
        .first()
        .filter(|_| !versions.iter().any(|version| is_known(version)))
    {
        return Err(LoadError::Version(excerpt(version, 40)));
    }
    let foreign = imports.find(|name| *name != "log");
    foreign.map_or(Ok(()), |name| Err(LoadError::Import(excerpt(name, 80))))
}
