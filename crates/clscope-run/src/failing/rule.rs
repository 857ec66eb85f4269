//! A rule of `--fail`, as people write it: `FUNCTION:CODE[:N][@PLACE]`.

use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

use clscope_protocol::injection::Failure;
use clscope_spec::function::{Function, Returns};
use clscope_spec::text::{listed, nearest};
use clscope_spec::{ErrorCode, explain};

use crate::place::CallPath;

/// Which calls are to fail, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct FailRule {
    pub(crate) target: Target,
    /// Which of the calls fails. Without it they all do.
    pub(crate) nth: Option<NonZeroU64>,
    /// Only calls from here count.
    pub(crate) place: Option<CallPath>,
    /// The call is made after all, and only its status is false. Only the sweep asks for this.
    pub(crate) is_feigned: bool,
}

/// A function that can fail, and the code with which it is to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub(crate) function: Function,
    pub(crate) code: ErrorCode,
}

impl Target {
    /// With a code that the function may give whatever its arguments. None if it cannot fail.
    pub(crate) fn of(function: Function) -> Option<Self> {
        let usual = ErrorCode::OUT_OF_RESOURCES;
        let is_usual = explain::causes(usual, function.name()).next().is_some();
        let code = if is_usual { usual } else { ErrorCode::OUT_OF_HOST_MEMORY };
        (function.returns() != Returns::Nothing).then_some(Self { function, code })
    }

    /// Whether a program could do nothing about this function's failure.
    pub(crate) fn only_releases(function: Function) -> bool {
        function.is_release()
            || ["Free", "Unload"].iter().any(|word| function.name().contains(word))
    }

    /// The code that the program gets. A function that has no way to give one only returns NULL.
    pub(crate) fn given_code(self) -> Option<ErrorCode> {
        self.function.gives_code().then_some(self.code)
    }
}

/// Reads `FUNCTION[:CODE]`.
impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, code) = split(text, ':');
        let function = read_function(name.trim())?;
        let usual = Self::of(function)
            .ok_or_else(|| format!("{} returns nothing, so it cannot fail", function.name()))?;
        Ok(Self { function, code: code.map_or(Ok(usual.code), read_code)? })
    }
}

impl FromStr for FailRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (calls, place) = split(text, '@');
        let (name, rest) = split(calls, ':');
        let usual: Target = name.parse()?;
        let Some((code, nth)) = rest.map(|rest| split(rest, ':')) else {
            let Target { function, code } = usual;
            return Err(format!("the function needs a code, as in {}:{code}", function.name()));
        };
        Ok(Self {
            target: Target { code: read_code(code)?, ..usual },
            nth: nth.map(read_rank).transpose()?,
            place: place.map(str::parse).transpose()?,
            is_feigned: false,
        })
    }
}

/// In the form that reads back.
impl fmt::Display for FailRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.target.function.name(), self.target.code.raw())?;
        if let Some(nth) = self.nth {
            write!(f, ":{nth}")?;
        }
        self.place.as_ref().map_or(Ok(()), |place| write!(f, "@{place}"))
    }
}

impl FailRule {
    pub(super) fn for_interposer(&self) -> Failure {
        Failure {
            function: self.target.function,
            code: self.target.given_code().map_or(0, ErrorCode::raw),
            nth: self.nth.map(NonZeroU64::get),
            has_place: self.place.is_some(),
            is_feigned: self.is_feigned,
        }
    }
}

fn split(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text, None), |(first, rest)| (first, Some(rest)))
}

fn read_function(text: &str) -> Result<Function, String> {
    if let Some(signature) = explain::read_function(text) {
        let function = Function::from_name(signature.name);
        return function.ok_or_else(|| format!("clscope does not follow {}", signature.name));
    }
    match nearest(text, Function::ALL.iter().map(|function| function.name()))[..] {
        [] if text.is_empty() => Err("the function's name is missing".to_owned()),
        [] => Err(format!("unknown function `{text}`")),
        ref near => Err(format!("unknown function `{text}`; did you mean {}?", listed(near, "or"))),
    }
}

fn read_code(text: &str) -> Result<ErrorCode, String> {
    match text.parse() {
        Ok(ErrorCode::SUCCESS) => Err("CL_SUCCESS is not a failure".to_owned()),
        Ok(code) => Ok(code),
        Err(_) if text.trim().is_empty() => Err("the code is missing".to_owned()),
        Err(error) => Err(error.to_string()),
    }
}

fn read_rank(text: &str) -> Result<NonZeroU64, String> {
    text.trim().parse().map_err(|_| format!("N must be a whole number from 1, not `{text}`"))
}

#[cfg(test)]
mod tests {
    use clscope_spec::explain;
    use clscope_spec::function::Function;

    use super::{FailRule, Target};

    #[test]
    fn a_rule_is_read_in_each_spelling_and_written_in_one() {
        let cases = [
            ("clCreateBuffer:CL_OUT_OF_RESOURCES", "clCreateBuffer:-5"),
            ("create_buffer:out_of_resources:3", "clCreateBuffer:-5:3"),
            ("clFinish():0xfffffffb", "clFinish:-5"),
            (" clFinish : \u{2212}5 : 2 ", "clFinish:-5:2"),
            ("clFinish:4294967291@a@b/c:d.c:7", "clFinish:-5@a@b/c:d.c:7"),
            ("clFinish:-9999:1@libstdc++.so.6+0x1A2B", "clFinish:-9999:1@libstdc++.so.6+0x1a2b"),
        ];
        for (given, written) in cases {
            let rule: FailRule = given.parse().unwrap();
            assert_eq!(rule.to_string(), written);
            assert_eq!(written.parse(), Ok(rule));
        }
    }

    #[test]
    fn the_sweep_gives_each_core_function_a_code_that_it_can_return() {
        let swept =
            Function::ALL.iter().copied().filter(|&function| !Target::only_releases(function));
        for target in swept.filter_map(Target::of) {
            let name = target.function.name();
            let is_core = clscope_spec::function::signature(name).unwrap().since().is_some();
            if let Some(code) = target.given_code().filter(|_| is_core) {
                assert!(explain::causes(code, name).next().is_some(), "{name}");
            }
        }
    }
}
