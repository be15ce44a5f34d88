//! Fetches packs: from a path, a URL, a git repository or an index.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use foible_chess::text::nearest;
use foible_core::pack::{MAX_ARCHIVE_BYTES, Pack, PackError, Version, sha256};
use tokio::process::Command;

use super::{build_pack, open_pack};
use crate::download::{download, is_url};
use crate::http::is_secure;
use crate::packs::{INDEX_FILE, Index, IndexEntry, PackSource};
use crate::store::read_limited;

const MAX_INDEX_BYTES: usize = 8 << 20;
const CLONE_TIME: Duration = Duration::from_secs(300);

/// What kind of place the user named; none for the name of a pack.
pub fn source_of(text: &str) -> Option<PackSource> {
    let repository = text.split('#').next().unwrap_or(text);
    let is_git = ["git+", "git@", "ssh://", "file://"]
        .iter()
        .any(|start| text.starts_with(start));
    if is_git || is_url(text) && repository.trim_end_matches('/').ends_with(".git") {
        Some(PackSource::Git(
            text.strip_prefix("git+").unwrap_or(text).to_owned(),
        ))
    } else if is_url(text) {
        Some(PackSource::Url(text.to_owned()))
    } else {
        let path = Path::new(text);
        let is_path =
            text.contains(['/', '\\']) || text.starts_with('.') || text.ends_with(".foible");
        is_path.then(|| PackSource::Path(std::path::absolute(path).unwrap_or(path.into())))
    }
}

/// The full address of an index, given that or its folder.
pub fn index_address(text: &str) -> String {
    let place = if is_url(text) {
        text.to_owned()
    } else {
        std::path::absolute(text).map_or(text.to_owned(), |path| path.display().to_string())
    };
    if place.ends_with(".json") {
        place
    } else {
        format!("{}/{INDEX_FILE}", place.trim_end_matches('/'))
    }
}

fn require_https(url: &str) -> Result<(), PackError> {
    let secure = url.parse().is_ok_and(|url| is_secure(&url));
    if secure {
        Ok(())
    } else {
        Err(PackError::new(format!(
            "{url} is refused: use https, since plain http works only on this machine"
        )))
    }
}

async fn read(place: &str, limit: usize) -> Result<Vec<u8>, PackError> {
    if !is_url(place) {
        return read_limited(place.as_ref(), limit)
            .map_err(|cause| PackError::new(cause).within(place));
    }
    require_https(place)?;
    download(place, limit, |_, _| ())
        .await
        .map_err(PackError::new)
}

/// Fails when it cannot be read or is not an index.
pub async fn fetch_index(address: &str) -> Result<Index, PackError> {
    Index::parse(&read(address, MAX_INDEX_BYTES).await?).map_err(|error| error.within(address))
}

/// Fetches a pack from where it is. Only an index needs to be told the `name`.
/// Fails when it cannot be had, or is refused.
pub async fn fetch_pack(source: &PackSource, name: &str) -> Result<Pack, PackError> {
    match source {
        PackSource::Path(path) => open_pack(path),
        PackSource::Url(url) => Pack::from_archive(read(url, MAX_ARCHIVE_BYTES).await?)
            .map_err(|error| error.within(url)),
        PackSource::Git(url) => clone(url).await.map_err(|error| error.within(url)),
        PackSource::Dropped => Err(PackError::new(
            "it was dropped into the web app, so install a newer file instead",
        )),
        PackSource::Index(address) => Ok(fetch_by_name(std::slice::from_ref(address), name, None)
            .await??
            .0),
    }
}

/// Takes the pack from the first index that lists its name, so that a later index cannot displace it.
/// Fails when an index before it cannot be read, or the file is not the one listed. The inner error is for a name that no index lists.
pub async fn fetch_by_name(
    indexes: &[String],
    name: &str,
    version: Option<&Version>,
) -> Result<Result<(Pack, PackSource), PackError>, PackError> {
    let mut known = Vec::new();
    for address in indexes {
        let index = fetch_index(address).await?;
        match (index.find(name, version), version) {
            (Some(entry), _) => {
                return Ok(Ok((
                    fetch_entry(address, entry).await?,
                    PackSource::Index(address.clone()),
                )));
            }
            (None, Some(version)) if index.find(name, None).is_some() => {
                return Err(PackError::new(format!(
                    "{address} has no version {version} of \"{name}\""
                )));
            }
            _ => known.extend(index.packs.into_iter().map(|entry| entry.name)),
        }
    }
    let hint = match nearest(name, known.iter().map(String::as_str)) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None => "`foible pack add-index URL` adds an index".to_owned(),
    };
    Ok(Err(PackError::new(format!(
        "\"{name}\" is not a file, and no index lists it; {hint}"
    ))))
}

async fn fetch_entry(address: &str, entry: &IndexEntry) -> Result<Pack, PackError> {
    let place = format!(
        "{}{}",
        address.trim_end_matches(|c| !matches!(c, '/' | '\\')),
        entry.file
    );
    let bytes = read(&place, MAX_ARCHIVE_BYTES).await?;
    if sha256(&bytes) != entry.sha256 {
        return Err(PackError::new(format!(
            "{place} does not have the SHA-256 hash that its index lists"
        )));
    }
    let pack = Pack::from_archive(bytes).map_err(|error| error.within(&place))?;
    if (&pack.manifest.name, &pack.manifest.version, &pack.signer)
        != (&entry.name, &entry.version, &entry.key)
    {
        return Err(PackError::new(format!(
            "{place} is not the pack that its index lists, but {}",
            pack.label()
        )));
    }
    Ok(pack)
}

/// The repository's files are only read. Nothing in it is built or run.
async fn clone(address: &str) -> Result<Pack, PackError> {
    let (url, branch) = address
        .split_once('#')
        .map_or((address, None), |(url, branch)| (url, Some(branch)));
    if is_url(url) {
        require_https(url)?;
    }
    let scratch = tempfile::tempdir().map_err(PackError::new)?;
    let mut git =
        Command::new(which::which("git").map_err(|_| PackError::new("git is not installed"))?);
    // Windows's line endings would change the files' hashes.
    git.args([
        "-c",
        "core.autocrlf=false",
        "-c",
        "core.eol=lf",
        "clone",
        "--quiet",
        "--depth=1",
        "--template=",
    ])
    .args(branch.map(|branch| format!("--branch={branch}")));
    git.arg("--")
        .arg(url)
        .arg(scratch.path())
        .stdin(Stdio::null())
        .kill_on_drop(true);
    // Other transports, such as ext::, run a command.
    git.env(
        "GIT_ALLOW_PROTOCOL",
        if url.starts_with("http://") {
            "http"
        } else {
            "https:ssh:file"
        },
    );
    git.env("GIT_TERMINAL_PROMPT", "0")
        .env("GIT_LFS_SKIP_SMUDGE", "1");
    let output = tokio::time::timeout(CLONE_TIME, git.output())
        .await
        .map_err(|_| PackError::new("git took more than five minutes"))?;
    let output = output.map_err(PackError::new)?;
    if !output.status.success() {
        return Err(PackError::new(format!(
            "git said: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        )));
    }
    build_pack(scratch.path(), None)
}
