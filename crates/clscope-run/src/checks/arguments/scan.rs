//! A rough reading of OpenCL C: the kernels' parameters, and the sizes of simple typedefs and
//! structs. There is no preprocessor, so it may miss things or be wrong. It only raises suspicion.

use std::collections::HashMap;

use clscope_spec::argument::{Declaration, Kind};
use clscope_spec::enums::{ArgAccess, ArgAddressSpace};
use clscope_spec::flags::ArgQualifiers;

/// Words that change neither what a parameter takes nor its size.
const IGNORED: [&str; 10] = [
    "const",
    "volatile",
    "restrict",
    "private",
    "read_only",
    "write_only",
    "read_write",
    "global",
    "constant",
    "local",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Layout {
    size: usize,
    alignment: usize,
}

/// A name that is defined twice in different ways, as under `#if`, maps to none.
#[derive(Default)]
pub(super) struct Scan {
    kernels: HashMap<String, Option<Vec<Declaration>>>,
    types: HashMap<String, Option<Layout>>,
}

impl Scan {
    pub(super) fn of(source: &[u8]) -> Self {
        let source = String::from_utf8_lossy(source).replace("\\\n", "");
        let tokens = tokens(&source);
        let mut scan = Self::default();
        for (at, &token) in tokens.iter().enumerate() {
            let rest = &tokens[at + 1..];
            match token {
                "kernel" | "__kernel" => scan.kernel(rest),
                "typedef" => scan.typedef(rest),
                "struct" => scan.named_struct(rest),
                _ => None,
            };
        }
        scan
    }

    pub(super) fn parameter(&self, kernel: &str, index: u32) -> Option<Declaration> {
        self.kernels.get(kernel)?.as_ref()?.get(index as usize).cloned()
    }

    pub(super) fn size_of(&self, type_name: &str) -> Option<usize> {
        self.layout(type_name).map(|layout| layout.size)
    }

    fn layout(&self, type_name: &str) -> Option<Layout> {
        match plain(type_name).kind() {
            Kind::Value { size: Some(size), .. } => Some(Layout { size, alignment: size }),
            _ => *self.types.get(type_name)?,
        }
    }

    fn kernel(&mut self, rest: &[&str]) -> Option<()> {
        let head = &rest[..rest.iter().position(|&token| token == "{" || token == ";")?];
        let void = head.iter().position(|&token| token == "void")?;
        let [name, "(", list @ .., ")"] = &head[void + 1..] else { return None };
        let parameters = list.split(|&token| token == ",").map(parameter).collect();
        define(&mut self.kernels, name, parameters);
        Some(())
    }

    fn typedef(&mut self, rest: &[&str]) -> Option<()> {
        let mut depth = 0;
        let end = rest.iter().position(|&token| {
            depth += i32::from(token == "{") - i32::from(token == "}");
            depth == 0 && token == ";"
        })?;
        let (name, meaning) = rest[..end].split_last()?;
        let layout = match meaning {
            ["struct", "{", members @ .., "}"] | ["struct", _, "{", members @ .., "}"] => {
                self.members(members)
            }
            _ => self.layout(&type_name(meaning)),
        };
        define(&mut self.types, name, layout);
        Some(())
    }

    fn named_struct(&mut self, rest: &[&str]) -> Option<()> {
        let [name, "{", body @ ..] = rest else { return None };
        let end = body.iter().position(|&token| token == "}")?;
        let has_attribute = body.get(end + 1) == Some(&"__attribute__");
        let layout = self.members(&body[..end]).filter(|_| !has_attribute);
        define(&mut self.types, &format!("struct {name}"), layout);
        Some(())
    }

    /// Lays out lines such as `float4 a, b[3];`.
    fn members(&self, tokens: &[&str]) -> Option<Layout> {
        let mut whole = Layout { size: 0, alignment: 1 };
        for line in tokens.split(|&token| token == ";").filter(|line| !line.is_empty()) {
            let first_end = line.iter().position(|&token| token == "," || token == "[");
            let (words, names) = line.split_at(first_end.unwrap_or(line.len()).checked_sub(1)?);
            let member = self.layout(&type_name(words))?;
            whole.alignment = whole.alignment.max(member.alignment);
            for name in names.split(|&token| token == ",") {
                let count: usize = match name {
                    [_] => 1,
                    [_, "[", count, "]"] => count.parse().ok()?,
                    _ => return None,
                };
                let start = whole.size.checked_next_multiple_of(member.alignment)?;
                whole.size = start.checked_add(member.size.checked_mul(count)?)?;
            }
        }
        Some(Layout { size: whole.size.checked_next_multiple_of(whole.alignment)?, ..whole })
    }
}

fn define<T: PartialEq>(known: &mut HashMap<String, Option<T>>, name: &str, meaning: Option<T>) {
    let agrees = known.get(name).is_none_or(|earlier| *earlier == meaning);
    known.insert(name.to_owned(), meaning.filter(|_| agrees));
}

/// A private value of this type.
fn plain(type_name: &str) -> Declaration {
    Declaration {
        name: String::new(),
        type_name: type_name.to_owned(),
        address: ArgAddressSpace::PRIVATE,
        access: ArgAccess::NONE,
        qualifiers: ArgQualifiers::empty(),
    }
}

fn type_name(words: &[&str]) -> String {
    let is_kept = |word: &&str| !IGNORED.contains(&word.trim_matches('_'));
    words.iter().copied().filter(is_kept).collect::<Vec<_>>().join(" ")
}

/// None for what needs more than this reading, such as a macro's call or a pipe.
fn parameter(tokens: &[&str]) -> Option<Declaration> {
    let (name, words) = tokens.split_last().filter(|(_, words)| !words.is_empty())?;
    if tokens.iter().any(|&token| ["(", "[", "#", "pipe"].contains(&token)) {
        return None;
    }
    let has = |keyword| words.iter().any(|word| word.trim_start_matches('_') == keyword);
    let address = if has("local") { ArgAddressSpace::LOCAL } else { ArgAddressSpace::PRIVATE };
    let access = match (has("read_only"), has("write_only")) {
        (true, _) => ArgAccess::READ_ONLY,
        (_, true) => ArgAccess::WRITE_ONLY,
        _ => ArgAccess::NONE,
    };
    Some(Declaration { name: (*name).to_owned(), address, access, ..plain(&type_name(words)) })
}

/// Words and single marks, without comments or strings. A directive leaves only its `#`.
fn tokens(source: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let through = |end: &str, from: usize| {
            rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
        };
        let (kept, skipped) = match first {
            '/' if rest.starts_with("/*") => (0, through("*/", 2)),
            '/' if rest.starts_with("//") => (0, through("\n", 2)),
            '#' => (1, through("\n", 1)),
            '"' => (0, through("\"", 1)),
            _ if is_word(first) => [rest.find(|c| !is_word(c)).unwrap_or(rest.len()); 2].into(),
            _ => [first.len_utf8(); 2].into(),
        };
        tokens.extend(Some(&rest[..kept]).filter(|token| !token.is_empty()));
        rest = rest[skipped..].trim_start();
    }
    tokens
}

#[cfg(test)]
mod tests {
    use clscope_spec::argument::Kind;
    use clscope_spec::enums::MemType;

    use super::Scan;

    #[test]
    fn reads_parameters_past_comments_and_attributes() {
        let scan = Scan::of(
            b"// kernel void blur(int wrong) {}
              __kernel __attribute__((reqd_work_group_size(8, 8, 1))) void blur(
                  __global const float *restrict in, /* a, b */ __read_only image2d_t image,
                  __local int* tile, const unsigned int count) {}",
        );
        let kinds: Vec<_> =
            (0..).map_while(|index| scan.parameter("blur", index)).map(|one| one.kind()).collect();
        assert_eq!(scan.parameter("blur", 3).unwrap().name, "count");
        assert_eq!(kinds[..3], [Kind::Buffer, Kind::Image(Some(MemType::IMAGE2D)), Kind::Local]);
        assert!(matches!(kinds[3..], [Kind::Value { size: Some(4), .. }]));
    }

    #[test]
    fn lays_structs_out_with_their_padding() {
        let scan = Scan::of(
            b"typedef double real;
              typedef struct { char tag; float3 position; real a, b[2]; } Body;
              struct Pair { short first; int second; };",
        );
        let sizes = ["real", "Body", "struct Pair"].map(|name| scan.size_of(name));
        assert_eq!(sizes, [Some(8), Some(64), Some(8)]);
    }

    #[test]
    fn says_nothing_of_what_depends_on_the_preprocessor() {
        let scan = Scan::of(
            b"#if WIDE\ntypedef double real;\n#else\ntypedef float real;\n#endif
              typedef struct __attribute__((packed)) { char a; int b; } Packed;
              kernel void some(int a,\n#if MORE\nint b,\n#endif\nint c) {}
              kernel void other(ARGUMENTS(x), int c) {}",
        );
        assert_eq!([scan.size_of("real"), scan.size_of("Packed")], [None; 2]);
        assert_eq!([scan.parameter("some", 0), scan.parameter("other", 1)], [None, None]);
    }

    #[test]
    fn survives_source_that_stops_anywhere() {
        let source = "typedef struct { int é[99999999999999999999], ; } S; /* \" */
                      kernel void k(,S s) { \"";
        for end in 0..=source.len() {
            assert_eq!(Scan::of(&source.as_bytes()[..end]).size_of("S"), None, "at {end}");
        }
    }
}
