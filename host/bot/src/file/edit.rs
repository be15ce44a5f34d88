//! Changes numbers in a bot file, and leaves its comments and layout alone.

use std::path::Path;

use jsonc_parser::cst::{CstInputValue, CstRootNode};

use super::Problem;
use crate::MAX_FILE_BYTES;

/// The file's text with each top-level key set, or removed for none. A new key follows `rating`.
///
/// # Errors
///
/// When it is not a Foible bot file.
pub fn with_numbers(path: &Path, changes: &[(&str, Option<f64>)]) -> Result<String, Problem> {
    let refuse = |message: String| Problem::new(&path.display().to_string(), None, "", message);
    let bytes = foible_text::read_limited(path, MAX_FILE_BYTES).map_err(|cause| refuse(cause.to_string()))?;
    let root = CstRootNode::parse(&foible_text::decode(&bytes), &Default::default()).ok();
    let object = root.as_ref().and_then(CstRootNode::object_value).filter(|object| object.get("format").is_some());
    let object =
        object.ok_or_else(|| refuse("only a Foible bot file can be changed; `foible import` makes one".to_owned()))?;
    for &(key, number) in changes {
        match (object.get(key), number.map(|number| CstInputValue::Number((number + 0.0).to_string()))) {
            (Some(member), Some(value)) => member.set_value(value),
            (Some(member), None) => member.remove(),
            (None, Some(value)) => {
                let earlier =
                    ["rating", "family", "description", "name", "format"].into_iter().find_map(|key| object.get(key));
                object.insert(earlier.map_or(0, |member| member.property_index() + 1), key, value);
            }
            (None, None) => {}
        }
    }
    Ok(root.map(|root| root.to_string()).unwrap_or_default())
}
