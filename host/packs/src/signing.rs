//! Ed25519 signatures over the manifest, which in turn holds every file's hash.

use std::io::Write;
use std::path::Path;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

use crate::{FORMAT, PackError};

/// Keeps a signature made for a pack from passing as one for anything else.
const CONTEXT: &[u8] = b"foible pack manifest\n";

#[derive(Serialize, Deserialize)]
struct SignatureFile {
    format: u64,
    key: String,
    signature: String,
}

#[derive(Serialize, Deserialize)]
struct KeyFile {
    format: u64,
    secret: String,
}

fn unhex<const N: usize>(text: &str) -> Option<[u8; N]> {
    hex::decode(text).ok()?.try_into().ok()
}

/// An author's secret key.
pub struct Key(SigningKey);

impl Key {
    /// # Errors
    ///
    /// When the file is missing or is not a key.
    pub fn load(path: &Path) -> Result<Self, PackError> {
        let file =
            foible_text::read_limited(path, 1 << 20).map_err(|cause| PackError::new(cause).within(path.display()))?;
        // The parser's own message could quote the secret.
        let secret = crate::read_json::<KeyFile>(&file).ok().and_then(|file| unhex(&file.secret));
        secret
            .map(|secret| Self(SigningKey::from_bytes(&secret)))
            .ok_or_else(|| PackError::new("it is not a signing key").within(path.display()))
    }

    /// Makes a key that only this user can read, and never replaces one.
    ///
    /// # Errors
    ///
    /// When the file exists or cannot be written.
    pub fn create(path: &Path) -> Result<Self, PackError> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(PackError::new)?;
        let write = || -> std::io::Result<()> {
            let folder = path.parent().unwrap_or(Path::new("."));
            std::fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            draft.write_all(&crate::write_json(&KeyFile { format: FORMAT, secret: hex::encode(secret) }))?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|cause| PackError::new(cause).within(path.display()))?;
        Ok(Self(SigningKey::from_bytes(&secret)))
    }

    pub(crate) fn sign(&self, manifest: &[u8]) -> Vec<u8> {
        let signature = hex::encode(self.0.sign(&[CONTEXT, manifest].concat()).to_bytes());
        crate::write_json(&SignatureFile {
            format: FORMAT,
            key: hex::encode(self.0.verifying_key().to_bytes()),
            signature,
        })
    }
}

/// The public key that signed this manifest.
pub(crate) fn verify(signature: &[u8], manifest: &[u8]) -> Result<String, PackError> {
    let file: SignatureFile = crate::read_json(signature).map_err(|error| error.within(crate::layout::SIGNATURE))?;
    let verified = || {
        let key = VerifyingKey::from_bytes(&unhex(&file.key)?).ok()?;
        key.verify_strict(&[CONTEXT, manifest].concat(), &Signature::from_bytes(&unhex(&file.signature)?)).ok()?;
        Some(hex::encode(key.to_bytes()))
    };
    verified().ok_or_else(|| PackError::new("its signature is not valid; the pack was changed after it was signed"))
}
