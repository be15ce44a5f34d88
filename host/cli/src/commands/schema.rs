//! `foible schema`

use anyhow::Result;
use foible_bot::Host;

use crate::output::Output;

pub(crate) fn run(out: &mut Output) -> Result<()> {
    Ok(out.value(&foible_bot::file::schema(Host::discover()?.plugins.built_in()?))?)
}
