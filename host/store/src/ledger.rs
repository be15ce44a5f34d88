//! A small JSON file that Foible itself keeps up to date, such as a bot's mood.

use std::fs;
use std::io::ErrorKind;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::atomic::lock;
use crate::{StoreError, write_json};

const FORMAT: u64 = 1;
const MAX_BYTES: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    content: T,
}

pub struct Ledger<T>(PathBuf, PhantomData<T>);

impl<T: Default + Serialize + DeserializeOwned> Ledger<T> {
    pub fn at(path: PathBuf) -> Self {
        Self(path, PhantomData)
    }

    /// Different keys give different files, whose names work on any system.
    pub fn for_bot(folder: &Path, key: &str) -> Self {
        let spell = |byte: u8| match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' => char::from(byte).to_string(),
            _ => format!("_{byte:02x}"),
        };
        Self::at(folder.join(key.bytes().take(64).map(spell).collect::<String>() + ".json"))
    }

    /// Its content, or the default if there is no file.
    ///
    /// # Errors
    ///
    /// When it cannot be read or has a later format. A damaged file is also moved aside, so that
    /// the error comes only once.
    pub fn read(&self) -> Result<T, StoreError> {
        let path = self.0.clone();
        let bytes = match foible_text::read_limited(&path, MAX_BYTES) {
            Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(T::default());
            }
            Err(cause) if cause.kind() == ErrorKind::FileTooLarge => return Err(self.set_aside(cause)),
            read => read.map_err(|cause| StoreError::Read { path: path.clone(), cause })?,
        };
        let json: serde_json::Value =
            serde_json::from_str(&foible_text::decode(&bytes)).map_err(|cause| self.set_aside(cause))?;
        match json["format"].as_u64() {
            Some(format) if format > FORMAT => Err(StoreError::Newer { path, format }),
            _ => Ok(serde_json::from_value::<Versioned<T>>(json).map_err(|cause| self.set_aside(cause))?.content),
        }
    }

    fn set_aside(&self, cause: impl ToString) -> StoreError {
        let (path, cause) = (self.0.clone(), cause.to_string());
        let free =
            (1..1000).map(|number| path.with_extension(format!("damaged-{number}"))).find(|aside| !aside.exists());
        match free.filter(|aside| fs::rename(&path, aside).is_ok()) {
            Some(aside) => StoreError::SetAside { path, cause, aside },
            None => StoreError::Damaged { path, cause },
        }
    }

    /// For a file that has one owner, who need not read it first.
    ///
    /// # Errors
    ///
    /// When it cannot be written. It then stays as it was.
    pub fn replace(&self, content: T) -> Result<(), StoreError> {
        write_json(&self.0, &Versioned { format: FORMAT, content })
    }

    /// Changes it, taking turns with other processes.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read), and when it cannot be written. It then stays as it was.
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R, StoreError> {
        let _held = lock(&self.0)?;
        let mut content = self.read()?;
        let result = change(&mut content);
        self.replace(content).map(|()| result)
    }
}
