//! Learns what a kernel declares: from the driver, from the source, or from a copy of the program
//! that is built for the purpose. The program's own objects are never changed.

mod original;
mod scan;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use clscope_clc::Options;
use clscope_protocol::{Handle, Id};
use clscope_spec::argument::{Declaration, Kind};
use clscope_spec::function::Function;
use clscope_spec::info::{arg, kernel, work_group};

use self::original::Original;
use self::scan::Scan;
use crate::driver::Driver;
use crate::emulation::EmulatedDevices;
use crate::model::Process;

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
pub(super) struct Signatures(RefCell<HashMap<(u32, Id, u32), Rc<Build>>>);

#[derive(Default)]
struct Build {
    scan: OnceCell<Scan>,
    /// What a copy has told of each kernel.
    declarations: RefCell<HashMap<String, Option<Vec<Declaration>>>>,
    /// What a copy has told of each type.
    sizes: RefCell<HashMap<String, Option<usize>>>,
}

impl Signatures {
    pub(super) fn forget(&self, process: u32) {
        self.0.borrow_mut().retain(|(owner, ..), _| *owner != process);
    }

    /// None unless the program has source that can be built again.
    fn build(&self, process: &Process, kernel: Handle) -> Option<Rc<Build>> {
        let objects = &process.objects;
        let program = objects.by_id(objects.get(kernel)?.parent?)?;
        let key = (process.number, program.id, program.builds);
        let has_source = program.made.function == Function::CreateProgramWithSource;
        let mut builds = self.0.borrow_mut();
        // Before the table would grow, the builds that no kernel can come from make room.
        if builds.len() == builds.capacity() {
            builds.retain(|&(owner, id, count), _| {
                let is_current =
                    objects.by_id(id).is_some_and(|it| it.is_needed() && it.builds == count);
                is_current || owner != process.number
            });
            let kept = builds.len();
            builds.reserve(kept);
        }
        has_source.then(|| Rc::clone(builds.entry(key).or_default()))
    }
}

/// The parameters of one kernel.
pub(super) struct Signature<'a> {
    pub(super) kernel: Handle,
    pub(super) name: String,
    pub(super) process: &'a Process,
    pub(super) driver: &'a Driver,
    pub(super) emulated: Option<&'a EmulatedDevices>,
    pub(super) known: &'a Signatures,
}

impl Signature<'_> {
    /// How a parameter is probably declared. This builds nothing.
    pub(super) fn likely(&self, index: u32) -> Option<Parameter> {
        let told = ask(self.driver, self.kernel.address, index);
        let declaration = told.or_else(|| self.in_source(index))?;
        let size = || self.with_scan(|scan| scan.size_of(&declaration.type_name));
        let own = known_kind(&declaration).filter(|_| !self.is_shadowed(&declaration));
        let kind = own.or_else(|| size().map(value_of))?;
        Some(Parameter { declaration, kind })
    }

    /// How a compiler says that a parameter is declared, with the size of its type.
    pub(super) fn exact(&self, index: u32) -> Option<Parameter> {
        let declaration = self.declared(index)?;
        let size = || self.size_of(&declaration.type_name).map(value_of);
        let kind = match declaration.kind() {
            hidden @ Kind::Value { size: None, .. } => size().unwrap_or(hidden),
            _ if self.is_shadowed(&declaration) => size()?,
            kind => kind,
        };
        Some(Parameter { declaration, kind })
    }

    /// What the driver says of a parameter, if need be of a copy's.
    pub(super) fn declared(&self, index: u32) -> Option<Declaration> {
        if let Some(told) = ask(self.driver, self.kernel.address, index) {
            return Some(told);
        }
        let build = self.build()?;
        let mut known = build.declarations.borrow_mut();
        let declarations = known.entry(self.name.clone()).or_insert_with(|| {
            self.original()?.with_copy("", " -cl-kernel-arg-info", &self.name, |copy| {
                let count = self.driver.get(copy, kernel::NumArgs)?;
                (0..count).map(|index| ask(self.driver, copy, index)).collect()
            })
        });
        declarations.as_ref()?.get(index as usize).cloned()
    }

    /// NVIDIA cannot build a declaring copy if any kernel has no parameters. Then the source tells.
    pub(super) fn parameter_name(&self, index: u32) -> Option<String> {
        Some(self.declared(index).or_else(|| self.in_source(index))?.name)
    }

    fn build(&self) -> Option<Rc<Build>> {
        self.known.build(self.process, self.kernel)
    }

    fn original(&self) -> Option<Original<'_>> {
        Original::of(self.kernel.address, self.driver, self.emulated)
    }

    fn with_scan<T>(&self, read: impl FnOnce(&Scan) -> Option<T>) -> Option<T> {
        let scan = || self.original()?.scan(self.process.working_folder());
        read(self.build()?.scan.get_or_init(|| scan().unwrap_or_default()))
    }

    fn in_source(&self, index: u32) -> Option<Declaration> {
        let count = self.driver.get(self.kernel.address, kernel::NumArgs)?;
        self.with_scan(|scan| scan.parameter(&self.name, count, index))
    }

    /// Whether the type has a built-in one's name, but may be the program's own. That is allowed for
    /// the types of a later version, such as `queue_t`, or of an extension that the device lacks.
    fn is_shadowed(&self, declaration: &Declaration) -> bool {
        let name = declaration.type_name.trim();
        let has_typedef = || self.with_scan(|scan| Some(scan.has_typedef(name)));
        if name == "queue_t" {
            return match self.original().map(|it| Options::parse(&it.options).language().major()) {
                Some(2) => false,
                // Device queues are optional again in OpenCL C 3.0.
                Some(3..) => has_typedef().unwrap_or(true),
                _ => true,
            };
        }
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        stem != name && matches!(stem, "half" | "double") && has_typedef() == Some(true)
    }

    /// A required work-group size is the one constant that can be read without running a kernel.
    fn size_of(&self, type_name: &str) -> Option<usize> {
        let build = self.build()?;
        let mut sizes = build.sizes.borrow_mut();
        *sizes.entry(type_name.to_owned()).or_insert_with(|| {
            // Naming the type in a struct fails for a typedef of a sampler or an image.
            let probe = format!(
                "\nstruct {SIZE_KERNEL}_t {{ {type_name} member; }};\n\
                 __kernel __attribute__((reqd_work_group_size(sizeof({type_name}), 1, 1)))\n\
                 void {SIZE_KERNEL}(__global int *unused) {{}}\n"
            );
            let original = self.original()?;
            original.with_copy(&probe, "", SIZE_KERNEL, |copy| {
                let [size, ..] =
                    self.driver.get_for(copy, original.device, work_group::CompileSize)?;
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
