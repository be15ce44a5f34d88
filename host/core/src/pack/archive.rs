//! The container: a gzipped tar file of plain files.

use std::collections::BTreeMap;
use std::io;
use std::io::Read;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use foible_chess::text::excerpt;
use tar::{EntryType, Header};

use crate::pack::layout::{FOLDERS, MAX_ARCHIVE_BYTES, MAX_ENTRIES, MAX_UNPACKED_BYTES};
use crate::pack::{PackError, layout};

pub type Files = BTreeMap<String, Vec<u8>>;

/// Room for each entry's header and padding.
const OVERHEAD: usize = 4096 * MAX_ENTRIES;

pub(crate) fn read(bytes: &[u8]) -> Result<Files, PackError> {
    if bytes.len() > MAX_ARCHIVE_BYTES {
        return Err(layout::too_large("the archive", MAX_ARCHIVE_BYTES));
    }
    let damaged = |cause: io::Error| {
        PackError::new(format!(
            "it is not a pack, or is truncated or damaged ({cause})"
        ))
    };
    let mut archive =
        tar::Archive::new(GzDecoder::new(bytes).take((MAX_UNPACKED_BYTES + OVERHEAD) as u64));
    let (mut files, mut total) = (Files::new(), 0);
    for (count, entry) in archive.entries().map_err(damaged)?.enumerate() {
        let mut entry = entry.map_err(damaged)?;
        let path = excerpt(&String::from_utf8_lossy(&entry.path_bytes()), 200);
        let kind = entry.header().entry_type();
        if count >= MAX_ENTRIES {
            return Err(layout::too_many_entries());
        } else if kind.is_dir()
            && FOLDERS
                .iter()
                .any(|(folder, ..)| *folder == path.trim_end_matches('/'))
        {
            continue;
        } else if kind != EntryType::Regular && !kind.is_dir() {
            return Err(layout::is_link(&path));
        }
        // Sizes are judged by the header, before anything is inflated.
        let (allowance, size) = (
            layout::allowance(&path)?,
            usize::try_from(entry.size()).unwrap_or(usize::MAX),
        );
        if size > allowance {
            return Err(layout::too_large(&format!("\"{path}\""), allowance));
        }
        total += size;
        if total > MAX_UNPACKED_BYTES {
            return Err(layout::too_large("its content", MAX_UNPACKED_BYTES));
        }
        let mut content = Vec::new();
        entry.read_to_end(&mut content).map_err(damaged)?;
        if files.insert(path.clone(), content).is_some() {
            return Err(PackError::new(format!(
                "the entry \"{path}\" is there twice"
            )));
        }
    }
    // gzip's own checksum comes last.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(damaged)?;
    Ok(files)
}

/// The same files always give the same bytes: entries are sorted, and carry no time or owner.
pub(crate) fn write(files: &Files) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for (path, content) in files {
        let mut header = Header::new_ustar();
        header.set_size(content.len() as u64);
        header.set_mode(0o644);
        header.set_mtime(0);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, path, content.as_slice())?;
    }
    archive.into_inner()?.finish()
}
