//! Writes the calls that check one access.

use std::ops::Range;

use clscope_clc::{AddressSpace, Scalar, Type};

use super::flows::{Holder, Origin};
use super::rewriter::Rewriter;
use crate::device::{ATOMIC_WRITE, LOADS, PLAIN_READ, STORES, USES_VALUE};
use crate::sites::SiteId;

pub(super) const READ: u64 = PLAIN_READ | LOADS | USES_VALUE;
pub(super) const WRITE: u64 = PLAIN_READ | ATOMIC_WRITE | STORES;

/// A function with more accesses calls its checks, and has no copy of them at each. The large ones
/// are those that also follow races and what has been written.
const MOST_LARGE_CHECKS: usize = 32;
const MOST_SMALL_CHECKS: usize = 256;

/// One access, before it is made.
pub(super) struct Access {
    pub(super) origin: Origin,
    /// What the pointer points to.
    pub(super) target: Type,
    /// An expression for its first byte.
    pub(super) address: String,
    pub(super) size: u64,
    pub(super) alignment: u64,
    /// The parts of it that count for races and for what has been written, if not all of it does.
    pub(super) runs: Option<Vec<Range<u64>>>,
    pub(super) mode: u64,
    /// A variable with the value that it stores, and that value's type.
    pub(super) value: Option<(String, Type)>,
    pub(super) site: SiteId,
    /// The position of its first token.
    pub(super) at: usize,
}

/// Whether other work-items may write to an object of this type.
pub(super) fn is_shared(ty: Type) -> bool {
    !matches!(ty.qualifiers.space, Some(AddressSpace::Private | AddressSpace::Constant))
}

impl Rewriter<'_> {
    /// An expression that reports what is wrong with an access, and tells whether to make it.
    pub(super) fn check(&mut self, access: &Access) -> String {
        let Access { origin, address, size, alignment, mode, site, .. } = access;
        if mode & STORES != 0 {
            self.flows.add(&origin.holders, Holder::Written);
        }
        let checks = self.settings.checks;
        // A constant argument is a buffer like any other, which may never have been written.
        let is_constant = access.target.qualifiers.space == Some(AddressSpace::Constant);
        let is_tracked = is_shared(access.target) || (is_constant && checks.uninit);
        let is_large = is_tracked && (checks.uninit || checks.race);
        let is_called =
            self.current.accesses > if is_large { MOST_LARGE_CHECKS } else { MOST_SMALL_CHECKS };
        let runs = access.runs.as_ref().filter(|runs| is_tracked && !runs.iter().eq([&(0..*size)]));

        let (mut code, mut object, mut address) =
            (String::new(), origin.code.clone(), address.clone());
        if (is_called || runs.is_some()) && object.contains('(') {
            code += &format!("clsan_object clsan_kept = {object}; ");
            object = "clsan_kept".to_owned();
        }
        if runs.is_some() {
            code += &format!("size_t clsan_start = {address}; ");
            address = "clsan_start".to_owned();
        }
        let (prefix, object, when) = match is_called {
            true => ("clsan_call", format!("&{object}"), String::new()),
            false => ("clsan", object, format!(", {}", self.when(access))),
        };
        let hash = self.hash(access).unwrap_or_else(|| "0".to_owned());
        let common = format!("clsan, {object}, {address}, {size}, {alignment}, {mode}");
        let bounds = format!("{prefix}_bounds({common}, {site}{when})");
        let verdict = match runs {
            None if is_tracked => format!("{prefix}_access({common}, {hash}, {site}{when})"),
            None => bounds,
            Some(runs) => {
                let track = |Range { start, end }: &Range<u64>| {
                    let (size, alignment) =
                        (end - start, 1 << (start | alignment).trailing_zeros());
                    format!(
                        "{prefix}_track(clsan, {object}, {address} + {start}, {size}, {alignment}, {mode}, {hash}, {site}); "
                    )
                };
                let tracks = String::from_iter(runs.iter().map(track));
                code += &format!(
                    "uint clsan_judged = {bounds}; if (clsan_judged == CLSAN_INSIDE) {{ {tracks}}} "
                );
                "clsan_judged".to_owned()
            }
        };
        if code.is_empty() { verdict } else { format!("({{ {code}{verdict}; }})") }
    }

    fn hash(&self, access: &Access) -> Option<String> {
        let is_plain_store = access.mode == WRITE && self.settings.finds_races();
        let (value, ty) = access.value.as_ref().filter(|_| is_plain_store)?;
        let (scalar, lanes) = self.tree.types.lanes(*ty)?;
        Some(format!("clsan_hash(&{value}, {})", scalar.size() * u64::from(lanes)))
    }

    /// The statement that reports a NaN or an infinity in the value that an access stores, if any.
    /// It looks at the bits, since fast maths lets a compiler take every number for finite.
    pub(super) fn check_finite(&self, access: &Access) -> String {
        let is_wanted = self.settings.checks.nan && is_shared(access.target);
        let stored = access.value.as_ref().filter(|_| is_wanted);
        let Some((value, (scalar, lanes))) =
            stored.and_then(|(value, ty)| Some((value, self.tree.types.lanes(*ty)?)))
        else {
            return String::new();
        };
        let (bits, exponent) = match scalar {
            Scalar::Half => ("ushort", "(ushort)0x7c00"),
            Scalar::Float => ("uint", "0x7f800000u"),
            Scalar::Double => ("ulong", "0x7ff0000000000000ul"),
            _ => return String::new(),
        };
        let (any, lanes) =
            if lanes == 1 { ("", String::new()) } else { ("any", lanes.to_string()) };
        let is_not_finite =
            format!("{any}((as_{bits}{lanes}({value}) & {exponent}) == {exponent})");
        format!(
            "clsan_stores(clsan, {is_not_finite}, ({}).id, {}); ",
            access.origin.code, access.site
        )
    }

    /// The statement after which a work-item counts as ordered after all others.
    pub(super) fn acquire(&mut self, target: Type) -> &'static str {
        self.current.facts.acquires |= target.qualifiers.space != Some(AddressSpace::Local);
        "clsan->order |= CLSAN_ACQUIRED; "
    }
}
