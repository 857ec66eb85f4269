//! Why a running program has found no platform.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use clscope_report::Severity;
use procfs::process::Process;

use super::facts::Machine;
use super::fix::Fix;
use super::{gather, rules};
use crate::os::icd::Family;
use crate::os::libraries;
use crate::os::variables::Variables;

const LIMIT: Duration = Duration::from_secs(10);

/// A process that `run` is watching.
pub struct Program<'a> {
    /// Its id.
    pub pid: u32,
    /// The loader that it has opened.
    pub loader: Option<&'a Path>,
    /// The name of a file that marks the interposer's folder.
    pub interposer_marker: &'a str,
}

/// Why a program has no platform.
#[derive(Clone)]
pub struct Explanation {
    /// The likeliest first.
    pub causes: Vec<String>,
    /// Lines for a shell.
    pub fix: String,
}

impl Program<'_> {
    /// Examines the machine with the program's environment, loader and libraries.
    pub fn why_no_platform(&self) -> Option<Explanation> {
        let process = Process::new(self.pid.cast_signed()).ok();
        let loaded = process.as_ref().map(libraries::mapped_in).unwrap_or_default();
        let setting = (self.variables(process), loaded);
        // A program may ask again and again.
        static LAST: Mutex<Option<(Setting, Option<Explanation>)>> = Mutex::new(None);
        let mut last = LAST.lock().ok()?;
        last.take_if(|(known, _)| *known != setting);
        last.get_or_insert_with(|| (setting.clone(), explain(setting))).1.clone()
    }

    /// Those that it started with, less the interposer. Ours, if the system keeps them from us.
    fn variables(&self, process: Option<Process>) -> Variables {
        let own = process.and_then(|process| process.environ().ok());
        let mut variables = own.map_or_else(Variables::current, Variables::from_iter);
        for name in ["LD_PRELOAD", "LD_LIBRARY_PATH"] {
            let mut items: Vec<PathBuf> = variables.list(name).iter().map(Into::into).collect();
            let is_marked = |folder: &Path| folder.join(self.interposer_marker).is_file();
            items.retain(|item| !item.ancestors().take(2).any(is_marked));
            variables.extend([(name, env::join_paths(items).unwrap_or_default())]);
        }
        variables.extend(self.loader.map(|loader| ("CLSCOPE_LOADER", loader)));
        variables
    }
}

/// A program's variables and libraries.
type Setting = (Variables, Vec<PathBuf>);

fn explain((variables, loaded): Setting) -> Option<Explanation> {
    let machine = gather::machine(variables, Some(loaded), LIMIT).ok()?;
    if machine.platforms.iter().any(|platform| !platform.isolated) {
        return Some(within_the_program(&machine));
    }
    let mut problems = rules::judge(&machine);
    problems.retain(|finding| finding.severity > Severity::Note);
    let fix = problems.iter().find_map(|finding| finding.fix.clone())?;
    Some(Explanation { causes: problems.into_iter().map(|it| it.message).collect(), fix })
}

/// The explanation when other programs do get a platform.
fn within_the_program(machine: &Machine) -> Explanation {
    let clashes = machine.drivers.iter().filter_map(|it| Some((it, it.library_clash.as_ref()?)));
    let (mut causes, mut needed) = (Vec::new(), Vec::new());
    for (driver, clash) in clashes {
        causes.push(format!("the program has loaded {}", clash.describe(driver)));
        needed.extend(Some(&clash.needed).filter(|library| !needed.contains(library)));
    }
    let fix = needed.iter().fold(Fix::on(machine), |fix, it| fix.prepend("LD_PRELOAD", it));
    if !causes.is_empty() {
        return Explanation { causes, fix: fix.into_text() };
    }
    let cause = "the drivers work in the environment that the program started with, so the cause is \
                 within it: a variable that it sets, a sandbox, or a limit on memory or files";
    let fix = fix.say("The loader can say what it tries:");
    let fix = match machine.family() {
        Some(Family::OclIcd) => fix.export("OCL_ICD_DEBUG", "3"),
        Some(Family::Khronos) => fix.export("OCL_ICD_ENABLE_TRACE", "1"),
        Some(Family::Cuda) | None => fix.export("LD_DEBUG", "files"),
    };
    Explanation { causes: vec![cause.to_owned()], fix: fix.into_text() }
}
