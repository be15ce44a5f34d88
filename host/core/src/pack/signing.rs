//! Ed25519 signatures over the manifest, which in turn holds every file's hash.

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

use crate::pack::{FORMAT, PackError, read_json, write_json};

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
pub struct AuthorKey(SigningKey);

impl AuthorKey {
    /// The content of a key's file, for 32 random bytes.
    pub fn file_for(secret: [u8; 32]) -> Vec<u8> {
        write_json(&KeyFile {
            format: FORMAT,
            secret: hex::encode(secret),
        })
    }

    pub fn from_file(bytes: &[u8]) -> Result<Self, PackError> {
        // The parser's own message could quote the secret.
        let secret = read_json::<KeyFile>(bytes)
            .ok()
            .and_then(|file| unhex(&file.secret));
        let secret = secret.ok_or_else(|| PackError::new("it is not a signing key"))?;
        Ok(Self(SigningKey::from_bytes(&secret)))
    }

    pub(crate) fn sign(&self, manifest: &[u8]) -> Vec<u8> {
        let signature = hex::encode(self.0.sign(&[CONTEXT, manifest].concat()).to_bytes());
        write_json(&SignatureFile {
            format: FORMAT,
            key: hex::encode(self.0.verifying_key().to_bytes()),
            signature,
        })
    }
}

/// The public key that signed this manifest.
pub(crate) fn verify(signature: &[u8], manifest: &[u8]) -> Result<String, PackError> {
    let file: SignatureFile =
        read_json(signature).map_err(|error| error.within(crate::pack::layout::SIGNATURE))?;
    let verified = || {
        let key = VerifyingKey::from_bytes(&unhex(&file.key)?).ok()?;
        key.verify_strict(
            &[CONTEXT, manifest].concat(),
            &Signature::from_bytes(&unhex(&file.signature)?),
        )
        .ok()?;
        Some(hex::encode(key.to_bytes()))
    };
    verified().ok_or_else(|| {
        PackError::new("its signature is not valid; the pack was changed after it was signed")
    })
}
