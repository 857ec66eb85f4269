//! Gives each record and question to the model of its process and to the observers.

use std::collections::BTreeMap;

use clscope_protocol::{Envelope, Record};

use crate::call::Call;
use crate::driver::Driver;
use crate::finding::Findings;
use crate::model::Process;
use crate::observer::{Observer, Scope};
use crate::program;
use crate::symbols::Symbols;

pub(crate) struct Dispatcher {
    pub(crate) processes: BTreeMap<u32, Process>,
    pub(crate) observers: Vec<Box<dyn Observer>>,
    pub(crate) symbols: Symbols,
    pub(crate) findings: Findings,
}

impl Dispatcher {
    /// Inlined so that a call's record stays where it was decoded. Moving it costs more than that did.
    #[inline(always)]
    pub(crate) fn deliver(&mut self, process: u32, record: Record, driver: &Driver) {
        match record {
            Record::Call(ref record) => self.deliver_call(process, Call(record), driver),
            Record::Event(ref event) => self.deliver_event(process, event, driver),
        }
    }

    fn deliver_event(&mut self, process: u32, event: &Envelope, driver: &Driver) {
        let Self { processes, observers, symbols, findings } = self;
        let Some(process) = processes.get_mut(&process) else { return };
        for observer in observers {
            observer.event(event, Scope { process, driver, symbols }, findings);
        }
        process.take_event(event, symbols, findings);
    }

    fn deliver_call(&mut self, process: u32, call: Call, driver: &Driver) {
        let Self { processes, observers, symbols, findings } = self;
        let Some(process) = processes.get_mut(&process) else { return };
        process.apply(call, driver);
        for observer in observers {
            observer.call(call, Scope { process, driver, symbols }, findings);
        }
        if call.failed() {
            process.remember_failure(call);
        }
    }

    /// Lets the observers look at each process that is still there.
    pub(crate) fn tick(&mut self) {
        let Self { processes, observers, symbols, findings } = self;
        for process in processes.values().filter(|it| it.exit.is_none() && program::exists(it.pid))
        {
            let scope = Scope { process, driver: &Driver::default(), symbols };
            observers.iter_mut().for_each(|observer| observer.tick(scope, findings));
        }
    }

    /// The answer of the observer whose question it is.
    pub(crate) fn ask(
        &mut self,
        process: u32,
        question: &Envelope,
        driver: &Driver,
    ) -> Option<Vec<u8>> {
        let Self { processes, observers, symbols, findings } = self;
        let scope = Scope { process: processes.get(&process)?, driver, symbols };
        observers.iter_mut().find_map(|observer| observer.answer(question, scope, findings))
    }
}
