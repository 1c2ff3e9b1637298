//! The code that lets a phone in to a table, and the secret that gives it a seat.

use std::fmt;

use rand::TryRng;
use rand::rngs::SysRng;
use sha2::{Digest, Sha256};

use crate::text::{Error, Result};

/// These 32 are not easily mistaken for each other, and each gives five bits.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const SECRET_LENGTH: usize = 32;

fn random_text(length: usize) -> Result<String> {
    let mut bytes = vec![0; length];
    SysRng
        .try_fill_bytes(&mut bytes)
        .map_err(|fault| Error::new(format!("the system gives no random numbers: {fault}")))?;
    Ok(bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect())
}

/// The last part of a table's address.
#[derive(Clone)]
pub struct TableCode(String);

impl TableCode {
    pub const LENGTH: usize = 10;

    pub fn random() -> Result<TableCode> {
        random_text(TableCode::LENGTH).map(TableCode)
    }

    pub fn parse(text: &str) -> Option<TableCode> {
        let is_code = text.len() == TableCode::LENGTH && text.bytes().all(|byte| ALPHABET.contains(&byte));
        is_code.then(|| TableCode(text.to_owned()))
    }

    /// The time that this takes tells nothing of how near a guess is.
    pub fn is(&self, guess: &str) -> bool {
        Sha256::digest(&self.0) == Sha256::digest(guess)
    }
}

impl fmt::Display for TableCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Only the phone keeps its secret.
pub fn new_secret() -> Result<String> {
    random_text(SECRET_LENGTH)
}

/// The SHA-256 digest of a phone's secret. The table knows a phone by this, so a saved table gives no seat away.
#[derive(Clone, PartialEq, Eq)]
pub struct PhoneId(pub String);

impl PhoneId {
    pub fn of_secret(secret: &str) -> PhoneId {
        PhoneId(format!("{:x}", Sha256::digest(secret)))
    }
}
