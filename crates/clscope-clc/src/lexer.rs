//! Splits source into preprocessing tokens.

use std::rc::Rc;

use crate::error::{Error, Result};
use crate::token::{Place, Token, TokenKind};

const TRIGRAPHS: [(&str, &str); 9] = [
    ("??=", "#"),
    ("??(", "["),
    ("??)", "]"),
    ("??<", "{"),
    ("??>", "}"),
    ("??/", "\\"),
    ("??'", "^"),
    ("??!", "|"),
    ("??-", "~"),
];
const DIGRAPHS: [(&str, &str); 6] =
    [("<:", "["), (":>", "]"), ("<%", "{"), ("%>", "}"), ("%:", "#"), ("%:%:", "##")];

/// The tokens of some code, all in the place of `at`.
pub fn tokens_at(code: &str, at: &Token) -> Vec<Token> {
    let all = tokens(code.as_bytes(), &at.place.file).unwrap_or_default();
    all.into_iter().map(|token| at.replaced(token.kind, token.text)).collect()
}

pub(crate) fn tokens(source: &[u8], file: &Rc<str>) -> Result<Vec<Token>> {
    let (text, line_starts) = join_lines(&decode(source));
    let mut tokens = Vec::new();
    let (mut at, mut line) = (0, 1);
    let (mut starts_line, mut follows_space) = (true, false);
    while at < text.len() {
        while line_starts.get(line).is_some_and(|&start| start <= at) {
            line += 1;
        }
        let rest = &text[at..];
        let column = (at - line_starts[line - 1] + 1) as u32;
        let place = || Place { file: Rc::clone(file), line: line as u32, column };
        let gap = gap_length(rest);
        let gap = gap.ok_or_else(|| Error::Invalid(place().fault("a comment has no end")))?;
        if gap > 0 {
            starts_line |= rest.starts_with('\n');
            follows_space = true;
            at += gap;
            continue;
        }
        let (kind, length) = first_token(rest);
        tokens.push(Token {
            kind,
            text: without_digraph(&rest[..length]).into(),
            place: place(),
            end_line: line as u32,
            starts_line,
            follows_space,
            is_expanded: false,
            is_painted: false,
            was_scanned: false,
        });
        (starts_line, follows_space) = (false, false);
        at += length;
    }
    Ok(tokens)
}

/// The kind of `text`, if it is exactly one token.
pub(crate) fn single_token(text: &str) -> Option<TokenKind> {
    let (kind, length) = first_token(text);
    (length == text.len()).then_some(kind)
}

/// A byte that is not UTF-8 becomes an octal escape, which keeps its meaning in a literal.
pub(crate) fn decode(source: &[u8]) -> String {
    let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
    let mut text = String::with_capacity(source.len());
    for chunk in source.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:03o}")));
    }
    if text.contains("??") {
        text = TRIGRAPHS.iter().fold(text, |text, (trigraph, plain)| text.replace(trigraph, plain));
    }
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Joins each line that ends in a backslash to the next. Also gives where every line now starts.
fn join_lines(source: &str) -> (String, Vec<usize>) {
    let mut text = String::with_capacity(source.len());
    let mut starts = Vec::new();
    for line in source.split_inclusive('\n') {
        starts.push(text.len());
        text += line.trim_ascii_end().strip_suffix('\\').unwrap_or(line);
    }
    (text, starts)
}

/// The length of the blank or the comment that starts `text`. None if the comment never ends.
fn gap_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b' ', ..] => Some(text.bytes().take_while(|&byte| byte == b' ').count()),
        [b'\t'..=b'\r' | 0, ..] => Some(1),
        [b'/', b'/', ..] => Some(text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => text[2..].find("*/").map(|inner| inner + 4),
        _ => Some(0),
    }
}

fn first_token(text: &str) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    let found = match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            Some((TokenKind::Number, number_length(bytes)))
        }
        [b'"', ..] | [b'L', b'"', ..] => quoted_length(bytes, b'"').map(|n| (TokenKind::String, n)),
        [b'\'', ..] | [b'L', b'\'', ..] => {
            quoted_length(bytes, b'\'').map(|n| (TokenKind::Character, n))
        }
        [first, ..] if is_name_byte(*first) => {
            Some((TokenKind::Name, bytes.iter().take_while(|&&byte| is_name_byte(byte)).count()))
        }
        _ => None,
    };
    // A lone quote is a punctuator here. It may stand in prose under an `#if 0`.
    found.unwrap_or_else(|| (TokenKind::Punctuator, punctuator_length(bytes)))
}

fn punctuator_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'%', b':', b'%', b':', ..] => 4,
        [b'.', b'.', b'.', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [first, b'=', ..] if b"<>=!*/%+-&^|".contains(first) => 2,
        [first, second, ..] if first == second && b"+-<>&|#".contains(first) => 2,
        [b'-' | b':' | b'%', b'>', ..] | [b'<', b':' | b'%', ..] | [b'%', b':', ..] => 2,
        _ => 1,
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}

fn number_length(bytes: &[u8]) -> usize {
    let continues = |pair: &&[u8]| match pair {
        [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] | [_, b'.'] => true,
        _ => is_name_byte(pair[1]),
    };
    1 + bytes.windows(2).take_while(continues).count()
}

fn quoted_length(bytes: &[u8], quote: u8) -> Option<usize> {
    let mut at = if bytes[0] == quote { 1 } else { 2 };
    loop {
        match *bytes.get(at)? {
            b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
}

fn without_digraph(text: &str) -> &str {
    DIGRAPHS.iter().find(|(digraph, _)| *digraph == text).map_or(text, |(_, plain)| plain)
}
