//! Compiles components.

use std::io::Cursor;
use std::path::Path;

use foible_chess::text::excerpt;
use foible_linker::Wiring;
use foible_platform::message_of;
use js_sys::Uint8Array;
use send_wrapper::SendWrapper;

use super::machine::Compiled;
use crate::LoadError;
use crate::error::{check_header, check_names, is_known};

const MOST_WIRING_BYTES: usize = 4 << 20;

pub struct Sandbox;

pub(crate) struct Linked {
    pub(super) compiled: SendWrapper<Compiled>,
    /// Each `INTERFACE#FUNCTION` of the contract that it has, and its full name there.
    functions: Vec<(String, String)>,
}

impl Linked {
    pub(super) fn function(&self, name: &str) -> Option<&str> {
        let found = self.functions.iter().find(|(short, _)| short == name);
        found.map(|(_, full)| full.as_str())
    }
}

fn without_version(full: &str) -> Option<String> {
    let (interface, rest) = full.strip_prefix("foible:plugin/")?.split_once('@')?;
    let (version, function) = rest.split_once('#')?;
    is_known(version).then(|| format!("{interface}#{function}"))
}

/// A name is written out at every use, so a small component could otherwise fill the memory.
fn as_json(plan: &Wiring) -> Option<String> {
    let mut room = Cursor::new(vec![0; MOST_WIRING_BYTES].into_boxed_slice());
    serde_json::to_writer(&mut room, plan).ok()?;
    String::from_utf8(room.get_ref()[..room.position() as usize].to_vec()).ok()
}

impl Sandbox {
    /// The browser keeps its own cache of compiled code.
    pub fn new(_cache_folder: Option<&Path>) -> Result<Self, LoadError> {
        Ok(Self)
    }

    pub(crate) fn link(&self, bytes: &[u8]) -> Result<Linked, LoadError> {
        check_header(bytes)?;
        let invalid = |cause: String| LoadError::Invalid(excerpt(&cause, 300));
        let plan = Wiring::of(bytes).map_err(|unfit| invalid(unfit.0))?;
        check_names(
            plan.imports.iter().map(String::as_str),
            plan.exports.iter().map(String::as_str),
        )?;
        let json = as_json(&plan)
            .ok_or_else(|| invalid("its modules pass each other too many items".into()))?;
        let modules = plan
            .modules
            .iter()
            .map(|module| Uint8Array::from(&**module));
        let compiled = Compiled::new(&json, modules.collect()).map_err(message_of);
        let named = |full: String| Some((without_version(&full)?, full));
        let linked = Linked {
            compiled: SendWrapper::new(compiled.map_err(invalid)?),
            functions: plan.functions.into_keys().filter_map(named).collect(),
        };
        let required = ["steps#describe", "steps#run"];
        match required.iter().find(|name| linked.function(name).is_none()) {
            Some(name) => Err(LoadError::Interface(format!("it does not export {name}"))),
            None => Ok(linked),
        }
    }
}
