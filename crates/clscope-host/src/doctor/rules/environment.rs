//! Rules about where the loader looks: variables, conda and Flatpak.

use std::io::ErrorKind;
use std::path::Path;

use clscope_report::{Finding, Severity};
use clscope_spec::text::listed;

use super::finding;
use crate::doctor::facts::Machine;
use crate::doctor::fix::{Fix, quote_path};
use crate::os::hardware::Vendor;
use crate::os::icd::{FILENAMES, Family, FolderProblem, SYSTEM_FOLDER, VENDOR_PATH, VENDORS};
use crate::os::system::Sandbox;

/// Forms of `OCL_ICD_VENDORS` that suit ocl-icd and leave the other loaders with nothing.
pub(super) fn vendors_misread(machine: &Machine) -> Option<Finding> {
    let family = machine.family().filter(|&family| family != Family::OclIcd)?;
    let value = machine.variables.get(VENDORS)?;
    let (name, path, fix) = (family.name(), Path::new(value), Fix::on(machine));
    let (how, fix) = match machine.folder.as_ref()?.problem? {
        FolderProblem::NoFinalSlash => {
            ("needs a / at the end of the folder", fix.export(VENDORS, path.join("")))
        }
        // With this one set as well, the aim is to switch the folder off, and that works.
        _ if machine.variables.non_empty(FILENAMES).is_some() => return None,
        _ if value.is_empty() => ("takes an empty value as no drivers", fix.unset(VENDORS)),
        _ if path.extension().is_some_and(|extension| extension == "icd") => {
            let fix = match path.parent().filter(|folder| folder.has_root()) {
                Some(folder) => fix.export(VENDORS, folder.join("")),
                None => fix.unset(VENDORS),
            };
            ("takes only a folder, not an .icd file", fix)
        }
        _ if path.file_name()?.to_string_lossy().contains(".so") => {
            ("takes only a folder, not a library", fix.export(FILENAMES, value))
        }
        _ => return None,
    };
    let message = format!("{VENDORS} is \"{}\", and {name} {how}", value.display());
    Some(finding("variable-misread", machine.fault_severity(), message, fix))
}

pub(super) fn filenames_ignored(machine: &Machine) -> Option<Finding> {
    machine.family().filter(|&family| family == Family::OclIcd)?;
    let lost = only_in_filenames(machine);
    let names = listed(lost.iter().map(|library| library.display()), "and");
    let message = format!("ocl-icd ignores {FILENAMES}, so it does not load {names}");
    let fix = register_filenames(machine, Fix::on(machine));
    (!lost.is_empty()).then(|| finding("variable-ignored", machine.fault_severity(), message, fix))
}

/// Adds what it takes for ocl-icd to load the libraries in `OCL_ICD_FILENAMES`.
pub(super) fn register_filenames<'a>(machine: &Machine, fix: Fix<'a>) -> Fix<'a> {
    only_in_filenames(machine).into_iter().fold(fix, |fix, library| {
        let icd_name = Path::new(library.file_name().unwrap_or_default()).with_extension("icd");
        fix.say(&format!("ocl-icd needs this in place of {FILENAMES}:")).register(icd_name, library)
    })
}

fn only_in_filenames(machine: &Machine) -> Vec<&Path> {
    fn file_name(path: &Path) -> &[u8] {
        path.file_name().unwrap_or_default().as_encoded_bytes()
    }
    let has_icd_file = |library: &Path| {
        let mut drivers = machine.drivers.iter().filter(|it| it.registration.file().is_some());
        // `libpocl.so.2` is a link to `libpocl.so.2.12.0`.
        drivers.any(|it| file_name(it.library().as_ref()).starts_with(file_name(library)))
    };
    let libraries = machine.variables.list(FILENAMES).into_iter().map(Path::new);
    libraries.filter(|library| !has_icd_file(library)).collect()
}

pub(super) fn vendor_path_ignored(machine: &Machine) -> Option<Finding> {
    let family = machine.family().filter(|&family| family != Family::OclIcd)?;
    let wanted = Path::new(machine.variables.non_empty(VENDOR_PATH)?);
    // ocl-icd too lets OCL_ICD_VENDORS win.
    let read = machine.folder.as_ref().filter(|folder| folder.chosen_by.is_none())?;
    let message = format!(
        "{} ignores {VENDOR_PATH}, so it reads {} and not {}",
        family.name(),
        read.path.display(),
        wanted.display(),
    );
    let fix = Fix::on(machine).export(VENDORS, wanted.join(""));
    (read.path != wanted)
        .then(|| finding("variable-ignored", machine.fault_severity(), message, fix))
}

pub(super) fn folder_unreadable(machine: &Machine) -> Option<Finding> {
    let folder = machine.folder.as_ref()?;
    let Some(FolderProblem::Unreadable(error)) = folder.problem else {
        return None;
    };
    let fix = Fix::on(machine);
    let fix = match (error, folder.chosen_by) {
        (ErrorKind::PermissionDenied, _) => fix.make_readable(&folder.path, "a+rx"),
        (_, Some(variable)) if machine.drivers.is_empty() && vendors_misread(machine).is_none() => {
            fix.unset(variable)
        }
        _ => return None,
    };
    let chosen = folder.chosen_by.map(|name| format!(", named by {name},")).unwrap_or_default();
    let message =
        format!("the vendors folder {}{chosen} cannot be read: {error}", folder.path.display());
    Some(finding("vendors-folder-unreadable", machine.fault_severity(), message, fix))
}

pub(super) fn drivers_hidden(machine: &Machine) -> Option<Finding> {
    if vendors_misread(machine).or(folder_unreadable(machine)).is_some() {
        return None;
    }
    hidden_with(
        machine,
        machine.severity_of_skipping(machine.hidden.iter().map(|entry| &entry.library)),
    )
}

/// Choosing drivers with a variable is normal, and not worth a note.
pub(super) fn hidden_with(machine: &Machine, severity: Severity) -> Option<Finding> {
    let rules = machine.rules().filter(|_| !machine.hidden.is_empty())?;
    let names = listed(machine.hidden.iter().map(|entry| entry.library.display()), "and");
    let unseen = format!("the drivers in {SYSTEM_FOLDER} are not loaded: {names}");

    let fix = Fix::on(machine);
    let variable = machine.folder.as_ref().map_or(Some(VENDORS), |folder| folder.chosen_by);
    match (variable, &rules.conda_prefix) {
        (Some(_), _) if severity == Severity::Note => None,
        (Some(variable), _) => {
            let value = machine.variables.get(variable)?.display();
            let message = format!("{variable} is \"{value}\", so {unseen}");
            Some(finding("drivers-hidden", severity, message, fix.unset(variable)))
        }
        (None, Some(prefix)) => {
            let folder = rules.default_folder.display();
            let message = format!("conda's loader reads only {folder}, so {unseen}");
            let install = format!("conda install -p {} -c conda-forge", quote_path(prefix));
            let fix = fix.run(format!("{install} ocl-icd-system"));
            Some(finding("conda-hides-drivers", severity, message, fix))
        }
        (None, None) => {
            let message =
                format!("this loader reads {}, so {unseen}", rules.default_folder.display());
            let fix = fix.export(VENDORS, Path::new(SYSTEM_FOLDER).join(""));
            Some(finding("drivers-hidden", severity, message, fix))
        }
    }
}

pub(super) fn flatpak(machine: &Machine) -> Option<Finding> {
    let lacks_gpu = Vendor::ALL.into_iter().any(|vendor| machine.shows_none_of(vendor));
    let lacks_something = lacks_gpu || !machine.has_working_device();
    if machine.system.sandbox != Some(Sandbox::Flatpak) || !lacks_something {
        return None;
    }
    let message = "this is a Flatpak sandbox: the host's OpenCL drivers are not visible, only \
                   those of the runtime's org.freedesktop.Platform.GL extensions";
    let fix = Fix::on(machine)
        .say("On the host. This fetches the extension that matches the GPU driver:")
        .run("flatpak update")
        .say("ROCm has no such extension by default: use a native package of the program.");
    Some(finding("flatpak-sandbox", machine.fault_severity(), message.into(), fix))
}
