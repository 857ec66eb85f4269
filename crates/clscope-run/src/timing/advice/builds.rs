//! `repeated-build`: a process builds the same code with the same options for the same devices.

use std::hash::{BuildHasher, Hash};

use clscope_protocol::timing::ContentHash;
use clscope_protocol::{Handle, Id};
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::text::counted;
use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::{CallSite, CallSites, Loss, Measured, Rule, TimedCall, advice};
use crate::call::Call;

/// A program or a context, as a hash of all that it has been made from.
#[derive(Clone, Copy)]
struct Made {
    hash: u64,
    /// That of its latest build, which a link takes in.
    built: u64,
    /// What making it has taken, until a build is charged with that.
    ns: u64,
}

#[derive(Default)]
struct Process {
    made: HashMap<Id, Made>,
    /// The hash of each build, with and without its context.
    builds: HashSet<(u64, Option<Id>)>,
}

#[derive(Default)]
struct Repeats {
    count: u64,
    ns: u64,
    /// How many were the first of their context.
    in_new_contexts: u64,
}

#[derive(Default)]
pub(super) struct RepeatedBuilds {
    processes: HashMap<u32, Process>,
    repeats: HashMap<(CallSite, Function), Repeats>,
}

fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

fn addresses(call: Call, list: Param) -> Vec<u64> {
    call.list(list).map(|handle| handle.address).collect()
}

impl Process {
    fn get(&self, handle: Handle) -> Option<Made> {
        self.made.get(&handle.id?).copied()
    }

    /// The hash of what a build reads. None if some of that is not known.
    fn inputs(&self, call: Call, context: Id) -> Option<u64> {
        let options = call.whole_options()?;
        let sources = call.list(Param::program).chain(call.list(Param::input_headers));
        let sources = sources.map(|program| Some(self.get(program)?.hash));
        let parts = call.list(Param::input_programs).map(|part| Some(self.get(part)?.built));
        let code = sources.chain(parts).collect::<Option<Vec<_>>>()?;
        let devices = (self.made.get(&context)?.hash, addresses(call, Param::device_list));
        Some(hash((call.function(), code, options, devices)))
    }
}

impl RepeatedBuilds {
    pub(super) fn lost_ns(&self) -> u64 {
        self.repeats.values().map(|repeats| repeats.ns).sum()
    }

    fn create(&mut self, timed: &TimedCall) -> Option<()> {
        let call = timed.call;
        let (hash, ns) = match call.result_kind()? {
            ObjectKind::Context => {
                (hash((addresses(call, Param::devices), call.word(Param::device_type))), 0)
            }
            ObjectKind::Program => (call.attachment::<ContentHash>()?.0, timed.span.duration()),
            _ => return None,
        };
        let made = &mut self.processes.entry(timed.process()).or_default().made;
        timed.scope.process.objects.prune(made);
        made.insert(call.received().next()?.id?, Made { hash, built: hash, ns });
        Some(())
    }

    /// A module with other constants is other code.
    fn specialize(&mut self, timed: &TimedCall) -> Option<()> {
        let (call, process) = (timed.call, self.processes.get_mut(&timed.process())?);
        let made = process.made.get_mut(&call.handle(Param::program)?.id?)?;
        made.hash = hash((made.hash, call.word(Param::spec_id), call.data(Param::spec_value)));
        Some(())
    }

    fn build(&mut self, timed: &TimedCall, sites: &mut CallSites) -> Option<()> {
        let (call, process) = (timed.call, self.processes.get_mut(&timed.process())?);
        let program = call.handle(Param::program).or_else(|| call.received().next())?;
        let context = timed.scope.process.objects.get(program)?.context?;
        let built = process.inputs(call, context)?;
        let made = process.made.entry(program.id?).or_insert(Made { hash: built, built, ns: 0 });
        let ns = timed.span.duration() + made.ns;
        *made = Made { built, ns: 0, ..*made };
        let is_new_in_context = process.builds.insert((built, Some(context)));
        if !process.builds.insert((built, None)) {
            let repeats = self.repeats.entry((timed.site(sites), call.function())).or_default();
            repeats.count += 1;
            repeats.ns += ns;
            repeats.in_new_contexts += u64::from(is_new_in_context);
        }
        Some(())
    }
}

impl Rule for RepeatedBuilds {
    fn least_count(&self) -> u64 {
        2
    }

    fn call(&mut self, timed: &TimedCall, sites: &mut CallSites) {
        match timed.call.function() {
            function if function.is_build() => self.build(timed, sites),
            Function::SetProgramSpecializationConstant => self.specialize(timed),
            _ => self.create(timed),
        };
    }

    fn forget(&mut self, process: u32) {
        self.processes.remove(&process);
    }

    fn losses(&self, _: Measured) -> Vec<Loss> {
        let loss = |(&(site, function), repeats): (&(CallSite, Function), &Repeats)| {
            let &Repeats { count, ns, in_new_contexts } = repeats;
            let builds = counted(count, "build");
            let message =
                format!("{builds} here had the code, options and devices of an earlier one");
            let fix = if 2 * in_new_contexts > count {
                "keep one context, and in it the program and its kernels"
            } else {
                "build it once, and keep the program and its kernels"
            };
            let title = "one program is built again and again";
            let finding = advice("repeated-build", title, function, message).fix(fix);
            Loss { site, count, ns, accuracy: "about", finding }
        };
        self.repeats.iter().map(loss).collect()
    }
}
