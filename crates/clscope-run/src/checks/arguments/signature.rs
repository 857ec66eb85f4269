//! Learns what a kernel declares: from the driver, from the source, or from a copy of the program
//! that is built for the purpose. The program's own objects are never changed.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use clscope_clc::Options;
use clscope_protocol::Operand;
use clscope_protocol::programs::Source;
use clscope_protocol::{Handle, Id};
use clscope_spec::Version;
use clscope_spec::argument::{Declaration, Kind};
use clscope_spec::enums::BuildStatus;
use clscope_spec::function::Function;
use clscope_spec::info::{arg, build, device, kernel, program, work_group};

use super::scan::Scan;
use crate::checks::case::Case;
use crate::driver::{Driver, text, word};
use crate::emulation::EmulatedDevices;

const SIZE_KERNEL: &str = "clscope_size_of";

/// A declaration, and what it takes.
pub(super) struct Parameter {
    pub(super) declaration: Declaration,
    /// With the size of a struct or a typedef, if that could be learned.
    pub(super) kind: Kind,
}

impl Parameter {
    pub(super) fn is_built_in(&self) -> bool {
        self.kind == self.declaration.kind()
    }

    pub(super) fn is_understood(&self) -> bool {
        known_kind(&self.declaration).is_some() || !self.is_built_in()
    }
}

/// None for a typedef, which may be of anything: PoCL calls a sampler's a pointer.
fn known_kind(declaration: &Declaration) -> Option<Kind> {
    match declaration.kind() {
        Kind::Value { size: None, .. } => None,
        Kind::Buffer if !declaration.type_name.contains('*') => None,
        kind => Some(kind),
    }
}

/// What has been learned, by process, program and build.
#[derive(Default)]
pub(in crate::checks) struct Signatures(RefCell<HashMap<(u32, Id, u32), Rc<Build>>>);

#[derive(Default)]
struct Build {
    scan: OnceCell<Scan>,
    /// What a copy has told of each kernel.
    declarations: RefCell<HashMap<String, Option<Vec<Declaration>>>>,
    /// What a copy has told of each type.
    sizes: RefCell<HashMap<String, Option<usize>>>,
}

impl Build {
    fn scan(&self, case: &Case, kernel: Handle) -> &Scan {
        self.scan.get_or_init(|| {
            let original = Original::of(case, kernel);
            original.and_then(|original| original.scan(case.process.pid)).unwrap_or_default()
        })
    }
}

impl Signatures {
    pub(in crate::checks) fn forget(&self, process: u32) {
        self.0.borrow_mut().retain(|(owner, ..), _| *owner != process);
    }

    /// None unless the program has source that can be built again.
    fn build(&self, case: &Case, kernel: Handle) -> Option<Rc<Build>> {
        let objects = &case.process.objects;
        let program = objects.by_id(objects.get(kernel)?.parent?)?;
        let key = (case.process.number, program.id, program.builds);
        let has_source = program.made.function == Function::CreateProgramWithSource;
        let mut builds = self.0.borrow_mut();
        // Before the table would grow, the builds that no kernel can come from make room.
        if builds.len() == builds.capacity() {
            builds.retain(|&(process, id, count), _| {
                let is_current =
                    objects.by_id(id).is_some_and(|it| it.is_needed() && it.builds == count);
                is_current || process != case.process.number
            });
            let kept = builds.len();
            builds.reserve(kept);
        }
        has_source.then(|| Rc::clone(builds.entry(key).or_default()))
    }

    /// How a parameter is probably declared. This builds nothing.
    pub(super) fn likely(&self, case: &Case, kernel: Handle, index: u32) -> Option<Parameter> {
        let declaration =
            ask(case.driver, kernel.address, index).or_else(|| self.read(case, kernel, index))?;
        let size = || self.build(case, kernel)?.scan(case, kernel).size_of(&declaration.type_name);
        let own =
            || known_kind(&declaration).filter(|_| !self.is_shadowed(case, kernel, &declaration));
        let kind = own().or_else(|| size().map(value_of))?;
        Some(Parameter { declaration, kind })
    }

    /// Whether the type has a built-in one's name, but may be the program's own. That is allowed for
    /// the types of a later version, such as `queue_t`, or of an extension that the device lacks.
    fn is_shadowed(&self, case: &Case, kernel: Handle, declaration: &Declaration) -> bool {
        let name = declaration.type_name.trim();
        let build = self.build(case, kernel);
        let has_typedef =
            || build.as_ref().is_some_and(|it| it.scan(case, kernel).has_typedef(name));
        if name == "queue_t" {
            let built = Original::of(case, kernel).and_then(Original::built);
            return match built.map(|(_, options)| Options::parse(&options).language().major()) {
                Some(2) => false,
                // Device queues are optional again in OpenCL C 3.0.
                Some(3..) => build.is_none() || has_typedef(),
                _ => true,
            };
        }
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        stem != name && matches!(stem, "half" | "double") && has_typedef()
    }

    /// What the source says.
    fn read(&self, case: &Case, kernel: Handle, index: u32) -> Option<Declaration> {
        let (build, count) =
            (self.build(case, kernel)?, case.driver.get(kernel.address, kernel::NumArgs)?);
        build.scan(case, kernel).parameter(&case.kernel_name(kernel), count, index)
    }

    pub(in crate::checks) fn declared(
        &self,
        case: &Case,
        kernel: Handle,
        index: u32,
    ) -> Option<Declaration> {
        if let Some(told) = ask(case.driver, kernel.address, index) {
            return Some(told);
        }
        let build = self.build(case, kernel)?;
        let mut known = build.declarations.borrow_mut();
        let declarations = known.entry(case.kernel_name(kernel)).or_insert_with_key(|name| {
            Original::of(case, kernel)?.with_copy(DECLARING, name, |copy, _| {
                let count = case.driver.get(copy, kernel::NumArgs)?;
                (0..count).map(|index| ask(case.driver, copy, index)).collect()
            })
        });
        declarations.as_ref()?.get(index as usize).cloned()
    }

    /// NVIDIA cannot build a declaring copy if any kernel has no parameters. Then the source tells.
    pub(in crate::checks) fn name(
        &self,
        case: &Case,
        kernel: Handle,
        index: u32,
    ) -> Option<String> {
        Some(self.declared(case, kernel, index).or_else(|| self.read(case, kernel, index))?.name)
    }

    /// What a compiler vouches for.
    pub(super) fn exact(&self, case: &Case, kernel: Handle, index: u32) -> Option<Parameter> {
        let declaration = self.declared(case, kernel, index)?;
        let size = || self.size_of(case, kernel, &declaration.type_name).map(value_of);
        let kind = match declaration.kind() {
            hidden @ Kind::Value { size: None, .. } => size().unwrap_or(hidden),
            _ if self.is_shadowed(case, kernel, &declaration) => size()?,
            kind => kind,
        };
        Some(Parameter { declaration, kind })
    }

    /// A required work-group size is the one constant that can be read without running a kernel.
    fn size_of(&self, case: &Case, kernel: Handle, type_name: &str) -> Option<usize> {
        let build = self.build(case, kernel)?;
        let mut sizes = build.sizes.borrow_mut();
        *sizes.entry(type_name.to_owned()).or_insert_with(|| {
            // Naming the type in a struct fails for a typedef of a sampler or an image.
            let probe = format!(
                "\nstruct {SIZE_KERNEL}_t {{ {type_name} member; }};\n\
                 __kernel __attribute__((reqd_work_group_size(sizeof({type_name}), 1, 1)))\n\
                 void {SIZE_KERNEL}(__global int *unused) {{}}\n"
            );
            let additions = Additions { source: &probe, options: "" };
            Original::of(case, kernel)?.with_copy(additions, SIZE_KERNEL, |copy, device| {
                let [size, ..] = case.driver.get_for(copy, device, work_group::CompileSize)?;
                Some(size).filter(|&size| size > 0)
            })
        })
    }
}

fn value_of(size: usize) -> Kind {
    Kind::Value { size: Some(size), number: None }
}

/// None if the driver withholds it.
fn ask(driver: &Driver, kernel: u64, index: u32) -> Option<Declaration> {
    let index = index.into();
    Some(Declaration {
        type_name: driver.get_for(kernel, index, arg::TypeName).filter(|name| !name.is_empty())?,
        name: driver.get_for(kernel, index, arg::Name)?,
        address: driver.get_for(kernel, index, arg::AddressQualifier)?,
        access: driver.get_for(kernel, index, arg::AccessQualifier)?,
        qualifiers: driver.get_for(kernel, index, arg::TypeQualifier)?,
    })
}

/// The macros that follow from a device's properties, as lines of source.
fn usual_macros(driver: &Driver, device: u64, options: &str) -> String {
    let number = |version: Version| 100 * version.major() + 10 * version.minor();
    let version = driver.get(device, device::Version).and_then(|text| Version::from_text(&text));
    let language = Options::parse(options).language();
    let mut lines = format!(
        "#define __OPENCL_VERSION__ {}\n#define __OPENCL_C_VERSION__ {}\n",
        number(version.unwrap_or(language)),
        number(language)
    );
    for (major, minor) in [(1, 0), (1, 1), (1, 2), (2, 0), (3, 0)] {
        lines += &format!("#define CL_VERSION_{major}_{minor} {major}{minor}0\n");
    }
    let extensions = driver.get(device, device::Extensions);
    let images =
        driver.get(device, device::ImageSupport).filter(|&has| has).map(|_| "__IMAGE_SUPPORT__");
    for name in extensions.iter().flat_map(|names| names.iter()).chain(images) {
        lines += &format!("#define {name} 1\n");
    }
    lines
}

/// What a copy has after the original's source and options.
struct Additions<'a> {
    source: &'a str,
    options: &'a str,
}

const DECLARING: Additions = Additions { source: "", options: " -cl-kernel-arg-info" };

/// The program that a kernel belongs to.
#[derive(Clone, Copy)]
struct Original<'a> {
    driver: &'a Driver,
    emulated: Option<&'a EmulatedDevices>,
    program: u64,
}

impl<'a> Original<'a> {
    fn of(case: &Case<'a>, kernel: Handle) -> Option<Self> {
        let &Case { driver, emulated, .. } = case;
        Some(Self { driver, emulated, program: driver.follow(kernel.address, kernel::Program)? })
    }

    /// The first device that it has been built for, and the options of that build.
    fn built(self) -> Option<(u64, String)> {
        let Self { driver, program, .. } = self;
        let is_built = |&device: &u64| {
            driver.get_for(program, device, build::Status) == Some(BuildStatus::SUCCESS)
        };
        let device = driver.linked(program, program::Devices).into_iter().find(is_built)?;
        Some((device, driver.get_for(program, device, build::Options)?))
    }

    /// That device, and what its compiler is to be given.
    fn source(self, additions: Additions) -> Option<(u64, Source)> {
        let (device, options) = self.built()?;
        let options = options + " -w" + additions.options;
        let whole = [self.driver.source(self.program)?, additions.source.into()].concat();
        let mut source = Source { text: whole, options: options.into(), ..Source::default() };
        // Its types may depend on the emulated device's macros.
        if let Some(emulated) = self.emulated {
            emulated.compiler.apply(&mut source, None);
        }
        Some((device, source))
    }

    /// Includes are found from the working folder of the process `pid`.
    fn scan(self, pid: u32) -> Option<Scan> {
        let (device, given) = self.source(Additions { source: "", options: "" })?;
        let options = String::from_utf8_lossy(&given.options);
        let mut source = clscope_clc::Source::new(given.text).with_options(options);
        source.directory = format!("/proc/{pid}/cwd").into();
        let is_64_bit = self.driver.get(device, device::AddressBits) != Some(32);
        Some(Scan::of(&source, &usual_macros(self.driver, device, &source.options), is_64_bit))
    }

    /// Builds a copy, and lends its kernel `name` and the device.
    fn with_copy<T>(
        self,
        additions: Additions,
        name: &str,
        work: impl FnOnce(u64, u64) -> Option<T>,
    ) -> Option<T> {
        let Self { driver, program, .. } = self;
        let (device, Source { text: source, options, .. }) = self.source(additions)?;
        let context = driver.follow(program, program::Context)?;
        let source = Operand::Array { items: vec![text(source)] };
        let copy = driver
            .call(Function::CreateProgramWithSource, vec![word(context), word(1), source])?
            .value;
        let devices = Operand::Array { items: vec![word(device)] };
        let built =
            driver.call(Function::BuildProgram, vec![word(copy), word(1), devices, text(options)]);
        let kernel =
            built.and_then(|_| driver.call(Function::CreateKernel, vec![word(copy), text(name)]));
        let result = kernel.and_then(|kernel| {
            let result = work(kernel.value, device);
            driver.call(Function::ReleaseKernel, vec![word(kernel.value)]);
            result
        });
        driver.call(Function::ReleaseProgram, vec![word(copy)]);
        result
    }
}
