//! The names in a zip, as paths that stay inside it.
//! Windows writes them in its own country's code page without saying which, and some of its tools with backslashes.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, IBM866, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use rawzip::ZipFileHeaderRecord;
use rawzip::extra_fields::ExtraFieldId;

use super::ZipError;
use crate::base::problem::printable;

const MAX_NAME_BYTES: usize = 512;
/// How much of the zip's lists is searched for each name.
const SEARCHED_BYTES: usize = 32 << 10;
/// The upper half of the code page that the format prescribes.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
const OTHER_CODE_PAGES: [&Encoding; 7] = [IBM866, SHIFT_JIS, GBK, BIG5, EUC_KR, WINDOWS_1252, WINDOWS_1251];

pub enum StoredName {
    Unicode(String),
    InCodePage(Vec<u8>),
}

impl StoredName {
    /// A Mac writes UTF-8 without marking it so, and some tools add it in a field of its own.
    pub fn of(record: &ZipFileHeaderRecord) -> Result<Self, ZipError> {
        let raw = record.file_path().as_bytes();
        let added = record.extra_fields().find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
        // That field begins with its version and the checksum of the name that it stands for.
        let added = added.and_then(|(_, field)| {
            field.strip_prefix(&[1])?.strip_prefix(&crc32fast::hash(raw).to_le_bytes())
        });
        let name = added.unwrap_or(raw);
        if name.len() > MAX_NAME_BYTES {
            return Err(ZipError::LongName);
        }
        Ok(String::from_utf8(name.to_vec()).map_or_else(|_| Self::InCodePage(raw.to_vec()), Self::Unicode))
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.bytes().last(), Some(b'/' | b'\\'))
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Unicode(name) => name.as_bytes(),
            Self::InCodePage(bytes) => bytes,
        }
    }

    fn decode(&self, code_page: Option<&'static Encoding>) -> String {
        let in_cp437 = |&byte: &u8| match byte.checked_sub(0x80) {
            Some(index) => CP437.chars().nth(index.into()).unwrap_or(char::REPLACEMENT_CHARACTER),
            None => char::from(byte),
        };
        match (self, code_page) {
            (Self::Unicode(name), _) => name.clone(),
            (Self::InCodePage(bytes), Some(encoding)) => {
                encoding.decode_without_bom_handling(bytes).0.into_owned()
            }
            (Self::InCodePage(bytes), None) => bytes.iter().map(in_cp437).collect(),
        }
    }
}

pub fn decode_all(files: Vec<(StoredName, Vec<u8>)>) -> Result<BTreeMap<PathBuf, Vec<u8>>, ZipError> {
    let code_page = code_page_of(&files);
    files.into_iter().map(|(name, bytes)| Ok((path_of(&name.decode(code_page))?, bytes))).collect()
}

/// The one in which the most names are those that the zip's own lists spell out. `None` is code page 437.
fn code_page_of(files: &[(StoredName, Vec<u8>)]) -> Option<&'static Encoding> {
    let lists = files.iter().filter(|(name, _)| name.bytes().to_ascii_lowercase().ends_with(b".toml"));
    let listed = Vec::from_iter(lists.flat_map(|(_, bytes)| bytes).take(SEARCHED_BYTES).copied());
    let listed = String::from_utf8_lossy(&listed).to_lowercase();
    let is_listed = |name: &String| {
        let mut parts = name.split(['/', '\\']).filter(|part| !part.is_ascii());
        parts.any(|part| listed.contains(&part.to_lowercase()))
    };
    let old_names =
        files.iter().map(|(name, _)| name).filter(|name| matches!(name, StoredName::InCodePage(_)));
    let unlisted = |&code_page: &Option<&'static Encoding>| {
        old_names.clone().filter(|name| !is_listed(&name.decode(code_page))).count()
    };
    std::iter::once(None).chain(OTHER_CODE_PAGES.map(Some)).min_by_key(unlisted).flatten()
}

fn path_of(name: &str) -> Result<PathBuf, ZipError> {
    let parts = Vec::from_iter(name.split(['/', '\\']).filter(|part| !["", "."].contains(part)));
    // A drive is no path on other systems, but a zip must mean the same on all.
    let is_plain = |part: &&str| {
        !matches!(part.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
            && matches!(Path::new(part).components().next(), Some(Component::Normal(_)))
    };
    if name.starts_with(['/', '\\']) || !parts.iter().all(is_plain) {
        return Err(ZipError::Escapes(printable(name)));
    }
    if parts.is_empty() { Err(ZipError::Damaged) } else { Ok(parts.into_iter().collect()) }
}
