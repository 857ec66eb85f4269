//! A faulty piece of code and its mended twin.
//!
//! The tables hold both as one diff: `-` in the margin marks a line of the faulty code, and `+` one
//! of the mended code.

use std::fmt;

/// The columns before the code in a table's lines.
const MARGIN: usize = 12;

/// The variables that host code may use without declaring them, each with what it holds.
const GIVEN: [(&str, &str); 5] = [
    ("data", "an array of 4096 floats"),
    ("buffer", "a buffer of 256 floats"),
    ("image", "a 32x32 image of CL_RGBA, CL_UNORM_INT8"),
    ("on_event", "a callback"),
    ("source", "OpenCL C that has the kernel `scale`"),
];

const USUAL_KERNEL: &str = "`scale(global float *v, float gain)` with its arguments set";

/// The host code of an example that is only about a kernel.
const USUAL_LAUNCH: &str = "
            size_t global = 256, local = 64;
            clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);";

/// Code that gets a finding, and the same code put right.
#[derive(Debug)]
pub struct Example {
    /// This gets the finding.
    pub faulty: Code,
    /// This does not.
    pub mended: Code,
    /// The flags of `clscope run` under which that holds. They may be empty.
    pub flags: &'static str,
}

/// One side of an [`Example`].
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    /// The OpenCL C from which the host's `kernel` is made. It is empty where that is the usual one.
    pub kernel: String,
    /// C statements. They leave out the releases, and the checks of results that do not matter.
    pub host: String,
}

/// The kernel and then the host's code.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.kernel.is_empty() {
            write!(f, "{}\n\n// On the host:\n", self.kernel)?;
        }
        f.write_str(&self.host)
    }
}

impl Example {
    pub(super) fn from_diffs(kernel: &str, host: &str, flags: &'static str) -> Option<Self> {
        let host = match (kernel, host) {
            ("", "") => return None,
            (_, "") => USUAL_LAUNCH,
            _ => host,
        };
        let without = |mark| Code { kernel: side(kernel, mark), host: side(host, mark) };
        Some(Self { faulty: without('+'), mended: without('-'), flags })
    }

    /// What the host code takes for granted, as in "`data` is an array of 4096 floats".
    pub fn givens(&self) -> Vec<String> {
        let code = [&self.faulty.host, &self.mended.host];
        let words = code.iter().flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let words: Vec<_> = words.collect();
        let kernel = self.faulty.kernel.is_empty().then_some(("kernel", USUAL_KERNEL));
        let used = GIVEN.into_iter().chain(kernel).filter(|(name, _)| words.contains(name));
        used.map(|(name, what)| format!("`{name}` is {what}")).collect()
    }
}

/// The lines of a diff that do not have the `other` side's mark.
fn side(diff: &str, other: char) -> String {
    let lines = diff.lines().filter_map(|line| line.split_at_checked(MARGIN));
    let own = lines.filter(|(margin, _)| !margin.contains(other));
    own.map(|(_, code)| code).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::MARGIN;
    use crate::catalog::entries;

    #[test]
    fn no_code_is_lost_in_a_margin_and_the_twins_differ() {
        for entry in entries() {
            for line in entry.kernel.lines().chain(entry.host.lines()) {
                let margin = line.get(..MARGIN).unwrap_or(line);
                assert!(matches!(margin.trim(), "" | "-" | "+"), "{}: {line}", entry.id);
            }
            assert!(entry.example().is_none_or(|it| it.faulty != it.mended), "{}", entry.id);
        }
    }
}
