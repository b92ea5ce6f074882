//! A text file as people save it: any common encoding, any line ends.
//! It turns a span of its text into a `Problem` that quotes the line.

use std::io;
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::limits::MAX_FILE_BYTES;
use crate::base::problem::{Excerpt, Problem, printable};
use crate::platform::files;

/// How much of a long line is quoted before a span, in it and after it, in bytes.
const QUOTED_BYTES: usize = 60;

/// How files that are often mistaken for plain text begin.
const SIGNATURES: [(&[u8], &str); 8] = [
    (b"{\\rtf", "rich text (RTF)"),
    (b"PK\x03\x04", "an office document or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "a Word or Excel document"),
    (b"%PDF-", "a PDF document"),
    (b"\x1f\x8b", "a compressed archive"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
    (b"<?xml", "an XML document"),
];

#[derive(Clone, Debug)]
pub struct Source {
    /// Every line end has become `\n`.
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    /// Reads no more of the file than the size limit needs.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        if files::is_folder(path) {
            let message =
                if files::zip_of(path) == Some(path) { "this is a zip archive" } else { "this is a folder" };
            return Err(Problem::new(message, "name a file in it"));
        }
        match files::read(path, MAX_FILE_BYTES + 1) {
            Ok(bytes) => Self::decode(&bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Problem::new("there is no such file", "check the name and the folder"))
            }
            Err(error) => {
                Err(Problem::new(format!("the file cannot be read: {error}"), "check its permissions"))
            }
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        const AS_PLAIN_TEXT: &str = "save it as plain text (from a spreadsheet, as CSV)";
        if bytes.len() > MAX_FILE_BYTES {
            let message = format!("the file is over the limit of {} MB", MAX_FILE_BYTES >> 20);
            return Err(Problem::new(message, "check that it is the right file, or make it smaller"));
        }
        let start = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
        for (signature, kind) in SIGNATURES {
            if start.get(..signature.len()).is_some_and(|start| start.eq_ignore_ascii_case(signature)) {
                return Err(Problem::new(format!("this is {kind}, not plain text"), AS_PLAIN_TEXT));
            }
        }
        let text = to_unicode(bytes);
        // DOS editors end a file with Ctrl-Z, and some pad it after that.
        let text = text.trim_end_matches(['\x1a', '\0', '\r', '\n']);
        let controls = text.chars().filter(|each| each.is_ascii_control() && !each.is_whitespace()).count();
        // A power cut can leave a file that is nothing but zeros.
        if text.contains('\0')
            || (text.is_empty() && bytes.starts_with(&[0]))
            || controls > 2 + text.len() / 20
        {
            return Err(Problem::new("this is not a text file", AS_PLAIN_TEXT));
        }
        Ok(Self::new(text))
    }

    pub fn new(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { line_starts: std::iter::once(0).chain(after_breaks).collect(), text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, from 1, that holds this byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// A problem that underlines `span`, as far as the end of the line that it starts on.
    pub fn problem(&self, span: Range<usize>, message: impl AsRef<str>, help: impl AsRef<str>) -> Problem {
        Problem { excerpt: Some(self.excerpt(span)), ..Problem::new(message, help) }
    }

    /// As [`Self::problem`], for a TOML parser's message. That never names what a word processor slips in.
    pub fn toml_problem(&self, span: Range<usize>, message: &str, help: &str) -> Problem {
        let line = self.excerpt(span.clone()).text;
        let help = if line.contains('\u{a0}') {
            "this line has a no-break space in it: type its spaces again"
        } else if line.contains(['“', '”', '„', '‘']) {
            "write straight quotes (\") in place of the curly ones"
        } else if line.contains('\\') && line.contains('"') {
            "put a path with backslashes between single quotes ('), or write / in their place"
        } else {
            help
        };
        self.problem(span, message.replace("expected f64", "expected a number, without quotes"), help)
    }

    fn excerpt(&self, span: Range<usize>) -> Excerpt {
        let text = &self.text;
        let start = text.floor_char_boundary(span.start);
        let line = self.line_of(start);
        let line_start = self.line_starts[line - 1];
        let line_end = self.line_starts.get(line).map_or(text.len(), |next| next - 1);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end.min(start + QUOTED_BYTES)));
        let from = text.floor_char_boundary(start.saturating_sub(QUOTED_BYTES).max(line_start));
        let to = text.floor_char_boundary((end + QUOTED_BYTES).min(line_end));

        let shown = |range: Range<usize>| printable(&text[range].replace('\t', "  "));
        let mut quoted = String::from(if from > line_start { "…" } else { "" });
        quoted += &shown(from..start);
        let underline_start = quoted.len();
        quoted += &shown(start..end);
        let span = underline_start..quoted.len();
        quoted += &shown(end..to);
        quoted += if to < line_end { "…" } else { "" };
        Excerpt { line, text: quoted, span }
    }
}

fn to_unicode(bytes: &[u8]) -> String {
    let utf32 = |rest: &[u8], unit: fn([u8; 4]) -> u32| {
        let units = rest.as_chunks().0.iter().map(|&bytes| unit(bytes));
        units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        _ => match utf16_flavor(bytes) {
            Some(encoding) => encoding.decode_with_bom_removal(bytes).0.into_owned(),
            None => utf8_or_ansi(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)),
        },
    }
}

/// Without a byte order mark, UTF-16 shows in the zero byte of each digit.
fn utf16_flavor(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes.as_chunks::<2>().0;
    let mostly_ascii = |low: usize| {
        pairs.iter().filter(|pair| pair[low] != 0 && pair[1 - low] == 0).count() * 2 > pairs.len()
    };
    match bytes {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if mostly_ascii(0) => Some(UTF_16LE),
        _ if mostly_ascii(1) => Some(UTF_16BE),
        _ => None,
    }
}

/// The old code pages all agree on the digits, so a wrong guess can only garble a comment.
fn utf8_or_ansi(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}
