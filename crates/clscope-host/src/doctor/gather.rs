//! Looks at this machine. Judges nothing, changes nothing, and loads no driver in this process.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clscope_snapshot::DeviceRef;
use clscope_spec::flags::DeviceType;
use clscope_spec::{Value, info};

use super::caches::Caches;
use super::facts::{
    Dependency, Device, Driver, LibraryClash, LibraryFile, Loader, Loaders, Machine, Platform,
    Product, Trial,
};
use crate::os::discovery::selecting_only;
use crate::os::hardware::{Hardware, Vendor};
use crate::os::icd::{Registration, Rules, SYSTEM_FOLDER};
use crate::os::libraries::{self, Content, Search};
use crate::os::system::{self, System};
use crate::os::variables::Variables;
use crate::probe::{
    self, DriverFailure, IndexedPlatform, KernelCheck, LoadFailure, ProbeResults, Request, Scope,
    Session,
};
use crate::worker::WorkerOptions;

/// Names a folder to read hardware and system from in place of `/`, so that tests can make them up.
const ROOT: &str = "CLSCOPE_DOCTOR_ROOT";

/// Examines the machine under these variables. `loaded` are the libraries of the program that is
/// to use the drivers. Without one, that is any program in C++.
pub(super) fn machine(
    variables: Variables,
    loaded: Option<Vec<PathBuf>>,
    limit: Duration,
) -> Result<Machine> {
    let caches = Caches::new(&variables);
    let options = WorkerOptions { variables: variables.clone(), ..WorkerOptions::new(limit) };
    let options = options.with(caches.variables());
    let results = examine(Scope::Health, &options)?;

    let search = Search::new(&variables);
    let root = PathBuf::from(variables.non_empty(ROOT).unwrap_or("/".as_ref()));
    let mut machine = Machine {
        system: System::read(&root),
        // Only now, since NVIDIA's driver makes its missing device nodes when it starts.
        hardware: Hardware::read(&root),
        loaders: loaders(&results.together, &search),
        together: trial(&results.together, None),
        platforms: results.platforms().iter().map(platform).collect(),
        unwritable_pocl_cache: caches.unwritable_for_pocl.clone(),
        variables,
        ..Machine::default()
    };
    if let Some(rules) = machine.rules().cloned() {
        machine.layer_files = rules.layer_files(&machine.variables);
        add_drivers(&mut machine, &rules, &results, &search);
    }
    machine.closed_folders = closed_folders(&machine, &search);
    for driver in &mut machine.drivers {
        let has_failed = results.session_of(driver.library()).is_some();
        let hangs = driver.alone.failures.iter().any(DriverFailure::is_hang);
        if driver.product() == Some(Product::IntelGpu) && has_failed && !hangs {
            driver.debug_output = intel_debug_output(driver.library(), &options)?;
        }
    }
    let cxx_library = || search.resolve("libstdc++.so.6".as_ref())?.canonicalize().ok();
    let loaded = loaded.unwrap_or_else(|| cxx_library().into_iter().collect());
    add_library_clashes(&mut machine, &loaded, options)?;
    Ok(machine)
}

fn examine(scope: Scope, options: &WorkerOptions) -> Result<ProbeResults> {
    probe::examine(&Request { scope, devices: Vec::new() }, options)
}

/// Intel's runtime says why it fails only under these variables. They get a process of their own,
/// since the first also turns on any other debugging key in the user's environment.
fn intel_debug_output(library: &OsStr, options: &WorkerOptions) -> Result<String> {
    let options = options.clone().with(selecting_only(library));
    let options = options.with([("NEOReadDebugKeys", "1"), ("PrintDebugMessages", "1")]);
    Ok(examine(Scope::Health, &options)?.together.output)
}

/// Tries the drivers again, with the program's copy of each library that they have another of.
fn add_library_clashes(
    machine: &mut Machine,
    loaded: &[PathBuf],
    options: WorkerOptions,
) -> Result<()> {
    fn stem(path: &Path) -> Option<&str> {
        let (stem, _) = path.file_name()?.to_str()?.split_once(".so")?;
        Some(stem).filter(|stem| *stem != "libOpenCL")
    }
    let theirs = &machine.together.mapped_libraries;
    let other_copy = |own| theirs.iter().find(|it| stem(it).is_some() && stem(it) == stem(own));
    let copies = loaded.iter().filter(|own| !theirs.contains(own));
    let copies: Vec<_> = copies.filter_map(|own| Some((own, other_copy(own)?))).collect();
    let Some(first) = copies.first() else { return Ok(()) };

    let preloads = machine.variables.list("LD_PRELOAD").into_iter();
    let preloads: Vec<_> = preloads.chain(copies.iter().map(|(own, _)| own.as_os_str())).collect();
    let options = options.with([("LD_PRELOAD", preloads.join(":".as_ref()))]);
    let retried = examine(Scope::Summary, &options)?.together;
    for driver in machine.drivers.iter_mut().filter(|it| it.load_failure_together.is_none()) {
        driver.library_clash = retried.load_failure(driver.library()).cloned().map(|failure| {
            let is_named = |own| stem(own).is_some_and(|stem| failure.to_string().contains(stem));
            let &(loaded, needed) = copies.iter().find(|(own, _)| is_named(own)).unwrap_or(first);
            LibraryClash { loaded: loaded.clone(), needed: needed.clone(), failure }
        });
    }
    Ok(())
}

fn closed_folders(machine: &Machine, search: &Search) -> BTreeMap<OsString, PathBuf> {
    let mut closed = BTreeMap::new();
    let mut look_up = |name: &OsStr, places: &[PathBuf]| {
        let folder = places.iter().find_map(|path| system::closed_folder(path));
        closed.extend(folder.map(|folder| (name.to_owned(), folder)));
    };
    let icd_files = machine.drivers.iter().filter_map(|driver| driver.registration.file());
    for path in icd_files.chain(machine.folder.iter().map(|folder| &*folder.path)) {
        look_up(path.as_os_str(), &[path.to_owned()]);
    }
    for driver in &machine.drivers {
        look_up(driver.library(), &search.places(driver.library()));
        if let Some(LibraryFile { content: Content::Native { run_path, .. }, missing, .. }) =
            &driver.file
        {
            for Dependency { name, .. } in missing {
                let beside = run_path.iter().map(|folder| folder.join(name));
                look_up(name, &beside.chain(search.places(name)).collect::<Vec<_>>());
            }
        }
    }
    closed
}

fn loaders(together: &Session, search: &Search) -> Loaders {
    let describe = |path: PathBuf| Loader { rules: Rules::of(&path), path };
    let active = together.loader_file.clone().map(describe);
    let mut others: Vec<Loader> = Vec::new();
    for path in search.candidates("libOpenCL.so.1".as_ref()) {
        let is_known = active.iter().chain(&others).any(|known| is_same_file(&known.path, &path));
        if !is_known && libraries::is_native(&path) {
            others.push(describe(path));
        }
    }
    let failure = together.snapshot.failures.first().filter(|_| active.is_none());
    Loaders {
        active,
        error: failure.map(|failure| failure.detail.clone()),
        others,
        has_unversioned_name: search.resolve("libOpenCL.so".as_ref()).is_some(),
    }
}

fn add_drivers(machine: &mut Machine, rules: &Rules, results: &ProbeResults, search: &Search) {
    let registry = rules.registry(&machine.variables);
    let system_wide = rules.read_folder(Path::new(SYSTEM_FOLDER), None).entries;

    let names_product =
        |entry: &Registration, product| Product::of(entry.intended_library()) == Some(product);
    let registered = || registry.entries.iter().chain(&system_wide);
    machine.unregistered = Product::ALL
        .into_iter()
        .filter(|&product| !registered().any(|entry| names_product(entry, product)))
        .filter_map(|product| installed(product, search))
        .collect();

    let files = registry.entries.iter().filter_map(|entry| entry.file()?.parent());
    let files = files.chain(machine.layer_files.iter().filter_map(|file| file.parent()));
    let folders = files.chain(registry.folder.iter().map(|folder| &*folder.path));
    machine.writable_folders =
        folders.filter(|it| system::can_write_in(it)).map(Into::into).collect();

    let is_tried =
        |entry: &Registration| registry.entries.iter().any(|it| it.library == entry.library);
    machine.hidden = system_wide.into_iter().filter(|entry| !is_tried(entry)).collect();
    machine.hidden.retain(|entry| !entry.library.is_empty());
    machine.drivers = registry.entries.into_iter().map(|it| driver(it, results, search)).collect();
    machine.folder = registry.folder;
}

/// Vendors' drivers may live anywhere. A copy of the others off the search path is some program's own.
fn installed(product: Product, search: &Search) -> Option<PathBuf> {
    let name = OsStr::new(product.file_names().0);
    match product {
        Product::Nvidia | Product::Rocm | Product::IntelGpu => search.find_anywhere(name),
        _ => search.resolve(name).filter(|path| libraries::is_native(path)),
    }
}

fn driver(registration: Registration, results: &ProbeResults, search: &Search) -> Driver {
    let library = &registration.library;
    let alone = results.session_of(library).map(|it| trial(it, Some(library))).unwrap_or_default();
    let file = search.resolve(library).map(|path| library_file(path, &alone, search));
    let is_usable = matches!(file, Some(LibraryFile { content: Content::Native { .. }, .. }));
    let release = match (Product::of(library), &file) {
        (Some(Product::Nvidia), Some(file)) => nvidia_release(&file.path),
        (Some(Product::IntelGpu), Some(file)) => {
            intel_release(&fs::read(&file.path).unwrap_or_default())
        }
        _ => None,
    };
    Driver {
        elsewhere: if is_usable { None } else { search.find_anywhere(library) },
        load_failure_together: results.together.load_failure(library).cloned(),
        registration,
        file,
        release,
        alone,
        debug_output: String::new(),
        library_clash: None,
    }
}

fn library_file(path: PathBuf, alone: &Trial, search: &Search) -> LibraryFile {
    let content = libraries::inspect(&path);
    let mut names = search.missing_dependencies(&content);
    // The linker names only the first that it misses, but that may be a dependency's dependency.
    if let Some(LoadFailure::NotLoaded(error)) = &alone.load_failure {
        let named = libraries::named_as_missing(error).map(OsString::from);
        names.extend(named.filter(|name| !names.contains(name)));
    }
    let dependency = |name: OsString| Dependency { elsewhere: search.find_anywhere(&name), name };
    LibraryFile {
        path: fs::canonicalize(&path).unwrap_or(path),
        content,
        missing: names.into_iter().map(dependency).collect(),
    }
}

/// The real file is named as in `libnvidia-opencl.so.550.54.14`.
fn nvidia_release(file: &Path) -> Option<String> {
    let (_, release) = file.file_name()?.to_str()?.split_once(".so.")?;
    release.contains('.').then(|| release.to_owned())
}

/// The library holds its release as a string such as `24.35.30872`: year, week and build.
fn intel_release(image: &[u8]) -> Option<String> {
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let strings = image.split(|&byte| byte == 0).filter(|text| (11..=16).contains(&text.len()));
    let release = strings.filter_map(|text| str::from_utf8(text).ok()).find(|text| {
        let lengths: Vec<usize> = text.split('.').map(str::len).collect();
        matches!(lengths[..], [2, 2, 5 | 6, ..]) && text.split('.').all(is_number)
    });
    release.map(str::to_owned)
}

fn trial(session: &Session, library: Option<&OsStr>) -> Trial {
    let mut checks = session.kernels.iter().map(|(_, check)| check);
    Trial {
        load_failure: library.and_then(|library| session.load_failure(library)).cloned(),
        failures: session.failures.clone(),
        output: session.output.clone(),
        mapped_libraries: session.mapped_libraries.clone(),
        passed_all_kernels: !session.kernels.is_empty()
            && checks.all(|it| *it == KernelCheck::Passed),
    }
}

fn platform(indexed: &IndexedPlatform) -> Platform {
    let platform = indexed.platform;
    let device = |device: &clscope_snapshot::Device| {
        let number = |property| device.answers.value(property).and_then(Value::as_u64);
        let kind = DeviceType::from_raw(number(info::device::Type.property()).unwrap_or(0));
        let vendor = Vendor::from_id(number(info::device::VendorId.property()).unwrap_or(0));
        Device {
            index: format!("{}:{}", indexed.index, device.index),
            name: DeviceRef { platform, device }.name().to_owned(),
            gpu_vendor: kind.intersects(DeviceType::GPU).then_some(vendor),
            kernel: indexed.session.kernel(platform.index, device.index).cloned(),
        }
    };
    Platform {
        name: platform.name().to_owned(),
        library: indexed.library.map(OsStr::to_owned),
        isolated: indexed.isolated,
        devices: platform.devices.iter().map(device).collect(),
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

#[cfg(test)]
mod tests {
    use super::{intel_release, nvidia_release};

    #[test]
    fn releases_are_read_from_the_libraries() {
        let image = ["OpenCL 3.0 NEO", "10.20.30.400", "22.43.24595", ""].join("\0");
        assert_eq!(intel_release(image.as_bytes()).as_deref(), Some("22.43.24595"));
        assert_eq!(nvidia_release("/lib/libnvidia-opencl.so.550.67".as_ref()).unwrap(), "550.67");
        assert_eq!(nvidia_release("/lib/libnvidia-opencl.so.1".as_ref()), None);
    }
}
