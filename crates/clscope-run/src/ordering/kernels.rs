//! What kernels do with their arguments. A source is kept as it is until that is first in question.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fs;
use std::rc::Rc;

use clscope_clc::Source;
use clscope_protocol::Id;
use clscope_protocol::ordering::ProgramText;
use clscope_sanitize::ParameterEffect;
use clscope_spec::function::{Function, Param};
use foldhash::HashMap;

use crate::call::Call;
use crate::front_end::guarded;
use crate::model::{Object, Process};

struct Build {
    source: Source,
    effects: OnceCell<BTreeMap<String, Vec<ParameterEffect>>>,
}

pub(crate) struct Kernel {
    pub(super) name: Rc<str>,
    /// None if it has come from a binary, from SPIR-V or from a link.
    build: Option<Rc<Build>>,
}

impl Kernel {
    pub(super) fn is_analysed(&self) -> bool {
        self.build.as_ref().is_none_or(|build| build.effects.get().is_some())
    }

    pub(crate) fn parameters(&self) -> Option<&[ParameterEffect]> {
        let Build { source, effects } = &**self.build.as_ref()?;
        effects
            .get_or_init(|| guarded(|| clscope_sanitize::effects(source)).unwrap_or_default())
            .get(&*self.name)
            .map(Vec::as_slice)
    }
}

impl PartialEq for Kernel {
    fn eq(&self, other: &Self) -> bool {
        let build = |kernel: &Self| kernel.build.as_ref().map(Rc::as_ptr);
        self.name == other.name && build(self) == build(other)
    }
}

/// The programs that were made from source, by id.
#[derive(Default)]
pub(crate) struct Programs(HashMap<Id, Rc<Build>>);

impl Programs {
    /// Takes in a successful call.
    pub(crate) fn update(&mut self, call: Call, process: &Process) -> Option<()> {
        let (program, source) = if call.function() == Function::CreateProgramWithSource {
            if self.0.len() == self.0.capacity() {
                self.0.retain(|&id, _| process.objects.by_id(id).is_some_and(Object::is_needed));
                self.0.reserve(self.0.len());
            }
            let ProgramText(text) = call.attachment()?;
            (call.received().next()?.id?, Source::new(&*text))
        } else {
            let program = call.handle(Param::program)?.id?;
            let earlier = self.0.remove(&program)?;
            let options = String::from_utf8_lossy(call.whole_options()?);
            let mut source = earlier.source.clone().with_options(options);
            source.directory = fs::read_link(process.working_folder()).unwrap_or_default();
            (program, source)
        };
        self.0.insert(program, Rc::new(Build { source, effects: OnceCell::new() }));
        Some(())
    }

    /// The kernel that a call launches.
    pub(crate) fn launched(&self, call: Call, process: &Process) -> Option<Kernel> {
        let kernel = process.objects.get(call.handle(Param::kernel)?)?;
        let build = kernel.parent.and_then(|program| self.0.get(&program)).cloned();
        Some(Kernel { name: kernel.name.clone()?, build })
    }
}
