//! A pack whose files all match its manifest.

use sha2::{Digest, Sha256};

use crate::pack::archive::Files;
use crate::pack::layout::SIGNATURE;
use crate::pack::manifest::known_interface;
use crate::pack::{AuthorKey, MANIFEST, Manifest, PackError, archive, layout, signing};

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

#[derive(Debug)]
pub struct Pack {
    pub manifest: Manifest,
    /// The public key of a valid signature.
    pub signer: Option<String>,
    /// The archive itself.
    pub bytes: Vec<u8>,
    files: Files,
}

impl Pack {
    /// Fails when the archive breaks a limit, or its layout, hashes or signature are wrong.
    pub fn from_archive(bytes: Vec<u8>) -> Result<Self, PackError> {
        let files = archive::read(&bytes)?;
        let written = files
            .get(MANIFEST)
            .ok_or_else(|| PackError::new(format!("it has no {MANIFEST}")))?;
        let manifest = Manifest::parse(written)?;
        let signer = files
            .get(SIGNATURE)
            .map(|signature| signing::verify(signature, written))
            .transpose()?;
        let listed = manifest.interface.as_ref().and(manifest.files.as_ref());
        let listed = listed.ok_or_else(|| {
            PackError::new(format!(
                "its {MANIFEST} lacks \"interface\" or \"files\"; build it with `foible pack build`"
            ))
        })?;
        for (path, content) in files
            .iter()
            .filter(|(path, _)| ![MANIFEST, SIGNATURE].contains(&path.as_str()))
        {
            match listed.get(path) {
                None => {
                    return Err(PackError::new(format!(
                        "\"{path}\" is not listed in {MANIFEST}"
                    )));
                }
                Some(hash) if *hash != sha256(content) => {
                    return Err(PackError::new(format!(
                        "\"{path}\" has the wrong SHA-256 hash"
                    )));
                }
                Some(_) => layout::check_content(path, content)?,
            }
        }
        if let Some(path) = listed.keys().find(|path| !files.contains_key(*path)) {
            return Err(PackError::new(format!(
                "\"{path}\" is listed in {MANIFEST} but missing"
            )));
        }
        Ok(Self {
            manifest,
            signer,
            bytes,
            files,
        })
    }

    /// Builds a pack from the files of its folder. An unpacked signed pack keeps its signature.
    pub fn from_files(mut files: Files, key: Option<&AuthorKey>) -> Result<Self, PackError> {
        let keeps_signature = key.is_none() && files.contains_key(SIGNATURE);
        if !keeps_signature {
            let manifest = Manifest::parse(&files.remove(MANIFEST).unwrap_or_default())?;
            files.remove(SIGNATURE);
            let hashes = files
                .iter()
                .map(|(path, content)| (path.clone(), sha256(content)))
                .collect();
            let written = crate::pack::write_json(&Manifest {
                interface: Some(known_interface()),
                files: Some(hashes),
                ..manifest
            });
            files.extend(key.map(|key| (SIGNATURE.to_owned(), key.sign(&written))));
            files.insert(MANIFEST.to_owned(), written);
        }
        Self::from_archive(archive::write(&files).map_err(PackError::new)?).map_err(|error| {
            match keeps_signature {
                true => PackError::new(format!(
                    "{error}; after editing a signed pack, delete {SIGNATURE} or sign it anew"
                )),
                false => error,
            }
        })
    }

    /// Its name and version, as in `cavalry 1.0.0`.
    pub fn label(&self) -> String {
        format!("{} {}", self.manifest.name, self.manifest.version)
    }

    pub fn file_name(&self) -> String {
        format!(
            "{}-{}.{}",
            self.manifest.name,
            self.manifest.version,
            crate::pack::EXTENSION
        )
    }

    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// The paths of the files in one of its folders.
    pub fn paths_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(move |path| {
            path.split_once('/')
                .is_some_and(|(first, _)| first == folder)
        })
    }

    pub fn has_same_files(&self, other: &Self) -> bool {
        self.manifest.files == other.manifest.files
    }
}
