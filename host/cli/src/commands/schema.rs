//! `foible schema`

use anyhow::Result;
use foible::Host;
use foible::bot::schema;

use crate::output::Output;

pub(crate) fn run(out: &mut Output) -> Result<()> {
    Ok(out.value(&schema(Host::discover()?.plugins.built_in()?))?)
}
