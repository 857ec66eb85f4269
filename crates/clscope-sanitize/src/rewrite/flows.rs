//! Where pointers come from and may go, which tells the parameters that a kernel never writes through.

use clscope_clc::tree::SymbolId;
use foldhash::{HashMap, HashSet};

/// What may hold a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Variable(SymbolId),
    /// A struct, an array, an integer or a function's result. They are not told apart.
    Elsewhere,
    /// Not a holder, but where a pointer goes that is written through.
    Written,
}

/// An expression for a `clsan_object`, which holds from when its pointer has been evaluated.
#[derive(Clone)]
pub(super) struct Origin {
    pub(super) code: String,
    /// What the pointer may have been taken from.
    pub(super) holders: Vec<Holder>,
    /// If it never changes: the variable within whose scope `code` can be used.
    pub(super) fixed_by: Option<SymbolId>,
}

impl Origin {
    pub(super) fn plain(code: impl Into<String>) -> Self {
        Self { code: code.into(), holders: Vec::new(), fixed_by: None }
    }

    pub(super) fn unknown() -> Self {
        Self::plain("clsan_unknown()")
    }
}

#[derive(Default)]
pub(super) struct Flows(HashMap<Holder, HashSet<Holder>>);

impl Flows {
    pub(super) fn add(&mut self, from: &[Holder], to: Holder) {
        for &holder in from {
            self.0.entry(holder).or_default().insert(to);
        }
    }

    pub(super) fn may_write(&self, parameter: SymbolId) -> bool {
        self.is_written(parameter, |_| true)
    }

    /// Whether it is written through by way of variables alone, which are told apart.
    pub(super) fn is_plainly_written(&self, parameter: SymbolId) -> bool {
        self.is_written(parameter, |holder| holder != Holder::Elsewhere)
    }

    fn is_written(&self, parameter: SymbolId, is_followed: impl Fn(Holder) -> bool) -> bool {
        let (mut seen, mut open) = (HashSet::default(), vec![Holder::Variable(parameter)]);
        while let Some(holder) = open.pop() {
            let next = self.0.get(&holder).into_iter().flatten();
            open.extend(next.filter(|&&next| is_followed(next) && seen.insert(next)));
        }
        seen.contains(&Holder::Written)
    }
}
