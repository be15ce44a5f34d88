//! A small JSON file that Foible itself keeps up to date, such as a bot's mood.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use foible_platform::files;
use foible_platform::names::storable;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::store::{StoreError, lock, read_versioned, write_json};

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    content: T,
}

/// It writes `FORMAT`, so `T` must read that and every earlier one.
pub struct Ledger<T, const FORMAT: u64 = 1>(PathBuf, PhantomData<T>);

impl<T: Default + Serialize + DeserializeOwned, const FORMAT: u64> Ledger<T, FORMAT> {
    pub fn at(path: PathBuf) -> Self {
        Self(path, PhantomData)
    }

    /// Different keys give different files, even where case is ignored.
    pub fn for_bot(folder: &Path, key: &str) -> Self {
        let spell = |byte: u8| match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' => char::from(byte).to_string(),
            _ => format!("_{byte:02x}"),
        };
        let (head, tail) = key.as_bytes().split_at(key.len().min(64));
        // FNV-1a, which unlike the standard library's hash will never change.
        let mix = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
        let rest = if tail.is_empty() {
            String::new()
        } else {
            format!("{:08x}", tail.iter().fold(0x811c_9dc5, mix))
        };
        let stem = head.iter().copied().map(spell).collect::<String>() + &rest;
        Self::at(folder.join(storable(stem) + ".json"))
    }

    pub fn exists(&self) -> bool {
        files::is_file(&self.0)
    }

    /// Its content, or the default if there is no file.
    /// Fails when it cannot be read or has a later format. A damaged file is also moved aside, so that the error comes only once.
    pub fn read(&self) -> Result<T, StoreError> {
        match read_versioned::<Versioned<T>>(&self.0, FORMAT) {
            Err(StoreError::Damaged { cause, .. }) => Err(self.set_aside(cause)),
            read => Ok(read?.map(|stored| stored.content).unwrap_or_default()),
        }
    }

    fn set_aside(&self, cause: String) -> StoreError {
        let path = self.0.clone();
        let free = (1..1000)
            .map(|number| path.with_extension(format!("damaged-{number}")))
            .find(|aside| files::modified(aside).is_none());
        match free.filter(|aside| files::rename(&path, aside).is_ok()) {
            Some(aside) => StoreError::SetAside { path, cause, aside },
            None => StoreError::Damaged { path, cause },
        }
    }

    /// For a file that has one owner, who need not read it first.
    /// Fails when it cannot be written. It then stays as it was.
    pub fn replace(&self, content: T) -> Result<(), StoreError> {
        write_json(
            &self.0,
            &Versioned {
                format: FORMAT,
                content,
            },
        )
    }

    /// Changes it, taking turns with other processes.
    /// Fails as [`read`](Self::read), and when it cannot be written. It then stays as it was.
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R, StoreError> {
        let _held = lock(&self.0)?;
        let mut content = self.read()?;
        let result = change(&mut content);
        self.replace(content).map(|()| result)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::fs;

    use super::*;

    type Notes = Ledger<BTreeMap<String, u8>>;

    #[test]
    fn long_keys_that_start_alike_have_their_own_files() {
        let [first, second] =
            ["1", "2"].map(|end| Notes::for_bot(Path::new(""), &("é".repeat(100) + end)).0);
        assert!(first != second && first.as_os_str().len() < 255);
    }

    #[test]
    fn a_file_past_the_limit_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let ledger = Notes::for_bot(folder.path(), "large");
        fs::File::create(&ledger.0)
            .and_then(|file| file.set_len((16 << 20) + 1))
            .unwrap();
        assert!(
            ledger
                .read()
                .unwrap_err()
                .to_string()
                .contains("limit of 16 MiB")
        );
        assert!(
            ledger.read().unwrap().is_empty() && folder.path().join("large.damaged-1").exists()
        );
    }
}
