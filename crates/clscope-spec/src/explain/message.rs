//! Finds the code, and the call that failed, in another program's error message.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::spelling::{code_printed_as, is_minus, read_number, spelling, spellings};
use super::{Library, LibraryCode, causes, meaning};
use crate::ErrorCode;
use crate::function::Signature;

/// The most words that a code's name has.
const LONGEST_NAME: usize = 9;

/// An uncaught C++ exception names its function this far from the code.
const MOST_LINES_TO_CALL: usize = 2;

/// The words that programs put just before a code.
const CUES: &[&str] = &[
    "code", "err", "errcode", "errno", "error", "failed", "got", "res", "result", "ret", "return",
    "returned", "status", "with",
];

/// What an error message says.
#[derive(Clone, Copy, Debug)]
pub struct Message {
    /// The code that it most likely reports.
    pub code: Option<ErrorCode>,
    /// The code of a library that it names, if that is what it reports.
    pub library_code: Option<LibraryCode>,
    /// The function that it names.
    pub call: Option<&'static Signature>,
    /// A positive number that stands where a code would, for a message that has no code.
    pub positive: Option<i128>,
}

/// Why a piece of a message is taken for a code, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// As in `expected CL_SUCCESS`, which stands beside the real code.
    Success,
    CuedUnknownNumber,
    KnownNumber,
    /// As in `invalid value`, which may be a file's name or plain prose.
    Words,
    CuedKnownNumber,
    Name,
}

/// A run of letters, digits and underscores.
struct Word<'a> {
    text: &'a str,
    /// What stands between the last word and this one.
    gap: &'a str,
    /// Counts only the lines that have words.
    line: usize,
}

impl Message {
    /// Reads a line, or a piece of a log, that has no colour codes. Of equally likely codes, the
    /// first counts: later errors tend to follow from it.
    pub fn read(text: &str) -> Self {
        let words = split(text);
        let likeliest = likeliest_code(&words);
        let library_code = library_code(&words, likeliest);
        match likeliest {
            Some((at, code)) => Self {
                code: Some(code),
                library_code,
                call: call_near(&words, at, code),
                positive: None,
            },
            None => {
                let mut cued = (0..words.len()).filter(|&at| is_cued(&words, at));
                let positive = cued.find_map(|at| number_at(&words, at).filter(|n| *n > 0));
                Self {
                    code: None,
                    library_code,
                    call: words.iter().find_map(Word::as_call),
                    positive,
                }
            }
        }
    }
}

impl Word<'_> {
    fn as_call(&self) -> Option<&'static Signature> {
        if self.text.starts_with("cl") { crate::function::signature(self.text) } else { None }
    }
}

fn split(mut text: &str) -> Vec<Word<'_>> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut words = Vec::new();
    let mut line = 0;
    while let Some(start) = text.find(is_in_word) {
        let (gap, rest) = text.split_at(start);
        let (word, rest) = rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
        line += usize::from(gap.contains('\n'));
        words.push(Word { text: word, gap, line });
        text = rest;
    }
    words
}

/// The code with the best evidence, and the index of its word.
fn likeliest_code(words: &[Word]) -> Option<(usize, ErrorCode)> {
    // Collected in reverse, so that the first of two equal spellings stays.
    let names: HashMap<_, _> = spellings().into_iter().rev().collect();
    let candidates = (0..words.len()).filter_map(|at| {
        let (evidence, code) =
            numbered_code(words, at).or_else(|| named_code(words, at, &names))?;
        Some((evidence, Reverse(at), code))
    });
    candidates.max().map(|(_, Reverse(at), code)| (at, code))
}

/// A library's code by its name, or by its number in a message that names the library.
fn library_code(words: &[Word], likeliest: Option<(usize, ErrorCode)>) -> Option<LibraryCode> {
    if let Some(named) = words.iter().find_map(|word| LibraryCode::with_name(word.text)) {
        return Some(named);
    }
    let libraries: HashSet<_> =
        words.iter().filter_map(|word| Library::named_in(word.text)).collect();
    let of_theirs =
        |number| LibraryCode::with_number(number).find(|code| libraries.contains(&code.library));
    match likeliest {
        Some((at, code)) => {
            let is_of_call = |call: &Signature| causes(code, call.name).next().is_some();
            let is_opencls = number_at(words, at).is_none()
                || call_near(words, at, code).is_some_and(is_of_call);
            of_theirs(code.raw().into()).filter(|_| !is_opencls)
        }
        // clFFT's first code is also a common length, so a positive number needs a cue.
        None => (0..words.len())
            .filter_map(|at| number_at(words, at).filter(|n| *n < 0 || is_cued(words, at)))
            .find_map(of_theirs),
    }
}

fn numbered_code(words: &[Word], at: usize) -> Option<(Evidence, ErrorCode)> {
    let number = number_at(words, at).filter(|number| *number != 0)?;
    let code = code_printed_as(number)?;
    match (is_cued(words, at), meaning(code).is_some()) {
        (true, true) => Some((Evidence::CuedKnownNumber, code)),
        (false, true) => Some((Evidence::KnownNumber, code)),
        (true, false) if number < 0 => Some((Evidence::CuedUnknownNumber, code)),
        _ => None,
    }
}

/// The word with its sign, if it is a number of its own: not a part of `gfx-906`, `2024-01-30`,
/// `-1.5`, the time zone `-0500`, or OpenCV's `-5:Bad argument`.
fn number_at(words: &[Word], at: usize) -> Option<i128> {
    let is_joint = |gap: &str| matches!(gap, "." | "/") || is_one_minus(gap);
    let Word { text, gap, .. } = words[at];
    let continues_last = at > 0 && is_joint(gap);
    let is_continued = words.get(at + 1).is_some_and(|next| is_joint(next.gap) || next.gap == ":");
    let is_padded = text.strip_prefix('0').is_some_and(|rest| !rest.starts_with(['x', 'X']));
    if continues_last || is_continued || is_padded {
        return None;
    }
    read_number(text).map(|number| if gap.ends_with(is_minus) { -number } else { number })
}

fn is_one_minus(gap: &str) -> bool {
    gap.strip_prefix(is_minus) == Some("")
}

/// Whether what comes before the word announces a code.
fn is_cued(words: &[Word], at: usize) -> bool {
    let Some(last) = words[..at].last() else { return false };
    let last_part = last.text.rsplit('_').next().unwrap_or_default();
    let gap = words[at].gap;
    CUES.iter().any(|cue| cue.eq_ignore_ascii_case(last_part))
        || last.as_call().is_some()
        || Library::named_in(last.text).is_some() && last.text.len() > "CLBlast".len()
        || [": ", "! ", " ("].iter().any(|mark| gap.contains(mark))
}

/// The longest name that starts at this word. It is one identifier, or words with blanks between.
fn named_code(
    words: &[Word],
    at: usize,
    names: &HashMap<String, ErrorCode>,
) -> Option<(Evidence, ErrorCode)> {
    let following =
        words[at + 1..].iter().take_while(|word| word.gap == " " || is_one_minus(word.gap));
    let mut phrase = String::new();
    let mut longest = None;
    for word in [&words[at]].into_iter().chain(following).take(LONGEST_NAME) {
        phrase += &spelling(word.text);
        longest = names.get(Library::strip_prefix(&phrase)).copied().or(longest);
    }
    let (code, first) = (longest?, words[at].text);
    let is_constant = first.contains('_') && !first.contains(char::is_lowercase);
    let evidence = match code {
        ErrorCode::SUCCESS if is_constant => Evidence::Success,
        _ if is_constant => Evidence::Name,
        // Beyond these, words such as `page fault` or `success` seldom stand for the code.
        _ if (ErrorCode::PLATFORM_NOT_FOUND_KHR..ErrorCode::SUCCESS).contains(&code) => {
            Evidence::Words
        }
        _ => return None,
    };
    Some((evidence, code))
}

/// The function nearest to the code. Within a line, one that can return the code comes first.
fn call_near(words: &[Word], code_at: usize, code: ErrorCode) -> Option<&'static Signature> {
    let lines_away = |at: usize| words[at].line.abs_diff(words[code_at].line);
    let near = (0..words.len()).filter(|&at| lines_away(at) <= MOST_LINES_TO_CALL);
    let calls = near.filter_map(|at| Some((at, words[at].as_call()?)));
    let nearest = calls.min_by_key(|&(at, call)| {
        let cannot_return_it = causes(code, call.name).next().is_none();
        (lines_away(at), cannot_return_it, at.abs_diff(code_at))
    });
    nearest.map(|(_, call)| call)
}
