//! Builds each captured program once.

use std::fs;
use std::path::Path;

use clscope::{Program, SourceFile};
use clscope_host::worker::own_folder;
use clscope_report::KernelLocation;
use foldhash::HashMap;

use super::{Failure, Message, Replayer, unchecked};
use crate::code::{Code, Part};
use crate::file::SavedLaunch;
use crate::records::Offset;

/// Each program, or why it does not build.
pub(super) type Programs = HashMap<Offset, Result<Program, String>>;

impl Replayer {
    pub(super) fn program(&mut self, saved: &SavedLaunch) -> Result<Program, Failure> {
        let offset =
            saved.kernel.program.ok_or_else(|| Failure::not_run("its code was not saved"))?;
        if let Some(known) = self.programs.get(&offset) {
            return known.clone().map_err(Failure::not_run);
        }
        let code = Code::load(&self.capture, offset, &saved.kernel.name, &self.settings.changes)?;
        self.tell(&Message::Building(offset))?;
        let built = self.build(&code, &own_folder().join(format!("program-{offset}")));
        self.tell(&Message::Preparing)?;
        let built = built.map_err(|failure| match (failure, code) {
            (Failure::NotRun { reason, log, suspect }, Code::Binary { .. }) => Failure::NotRun {
                reason: format!(
                    "its program was captured as a binary, which this device refuses: {reason}"
                ),
                log,
                suspect,
            },
            (failure, _) => failure,
        });
        match &built {
            Ok(program) => self.programs.insert(offset, Ok(program.clone())),
            Err(Failure::NotRun { reason, .. }) => {
                self.programs.insert(offset, Err(reason.clone()))
            }
            Err(_) => None,
        };
        built
    }

    fn build(&self, code: &Code, folder: &Path) -> Result<Program, Failure> {
        let context = &self.context;
        Ok(match code {
            Code::Source { parts, headers, link_options } => {
                let write = |(name, text): &(String, Vec<u8>)| {
                    fs::create_dir_all(folder).and_then(|()| fs::write(folder.join(name), text))
                };
                headers
                    .iter()
                    .try_for_each(write)
                    .map_err(|it| Failure::not_run(format!("cannot write its headers: {it}")))?;
                let folder = (!headers.is_empty()).then_some(folder);
                let compiled =
                    parts.iter().map(|part| self.compile(part, folder, link_options.is_some()));
                let mut compiled = compiled.collect::<Result<Vec<_>, _>>()?;
                match link_options {
                    Some(options) => Program::link(context, &Vec::from_iter(&compiled), options)?,
                    None => compiled.remove(0),
                }
            }
            Code::Il { module, options, constants } if !constants.is_empty() => {
                unchecked::build_specialized(context, module, constants, options)?
            }
            Code::Il { module, options, .. } => {
                // SAFETY: nothing is known of the code. That is why this is a process of its own.
                unsafe { Program::build_il(context, module, options) }?
            }
            Code::Binary { binary, options } => {
                // SAFETY: the same holds.
                unsafe { Program::build_binaries(context, &[(&self.device, binary)], options) }?
            }
        })
    }

    /// Tries again without another vendor's options, if they are what is in the way.
    fn compile(
        &self,
        part: &Part,
        headers: Option<&Path>,
        is_linked: bool,
    ) -> clscope::Result<Program> {
        let edited = self.settings.changes.source.as_ref().filter(|_| part.is_edited);
        let source =
            SourceFile::new(edited.map_or(KernelLocation::NO_FILE, |it| &it.name), &*part.text);
        // Only the compiler can follow an `#include` whose name rests on the device's macros.
        let folders = headers.into_iter().chain(edited.map(|it| &*it.folder));
        let folders = String::from_iter(folders.map(|it| format!(" -I \"{}\"", it.display())));
        let attempt = |options: &str| match is_linked {
            true => Program::compile(&self.context, &source, &[], &format!("{options}{folders}")),
            false => Program::build(&self.context, &source, &format!("{options}{folders}")),
        };
        attempt(&part.options).or_else(|error| attempt(&part.portable_options().ok_or(error)?))
    }
}
