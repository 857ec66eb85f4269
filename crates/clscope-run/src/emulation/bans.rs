//! The calls that a real device takes and an emulated one does not.

use clscope_protocol::emulation::{Ban, Condition};
use clscope_snapshot::emulation::{Emulation, Sheet};
use clscope_spec::flags::{ExecCapabilities, MemFlags, QueueProperties, SvmCapabilities};
use clscope_spec::function::{Function, Param};
use clscope_spec::info::{device, platform};
use clscope_spec::{ErrorCode, Object, Property, Provider, Version};

/// A property, a part of the names of the core functions that need it, and their code without it.
const NEEDS: [(&Property, &str, ErrorCode); 9] = [
    (device::Available.property(), "CreateContext", ErrorCode::DEVICE_NOT_AVAILABLE),
    (device::CompilerAvailable.property(), "BuildProgram", ErrorCode::COMPILER_NOT_AVAILABLE),
    (device::CompilerAvailable.property(), "CompileProgram", ErrorCode::COMPILER_NOT_AVAILABLE),
    (device::LinkerAvailable.property(), "LinkProgram", ErrorCode::LINKER_NOT_AVAILABLE),
    (device::SvmCapabilities.property(), "SVM", ErrorCode::INVALID_OPERATION),
    (device::PipeSupport.property(), "CreatePipe", ErrorCode::INVALID_OPERATION),
    (device::MaxPipeArgs.property(), "CreatePipe", ErrorCode::INVALID_OPERATION),
    (device::IlVersion.property(), "WithIL", ErrorCode::INVALID_OPERATION),
    (device::PartitionProperties.property(), "CreateSubDevices", ErrorCode::INVALID_VALUE),
];

/// A bit of a property, and a part of the names of the functions that need it. They need it only
/// with `flag`, unless that is 0.
struct Capability {
    property: &'static Property,
    bit: u64,
    functions: &'static str,
    flag: u64,
    code: ErrorCode,
}

const CAPABILITIES: [Capability; 5] = [
    of_svm(SvmCapabilities::FINE_GRAIN_BUFFER, MemFlags::SVM_FINE_GRAIN_BUFFER),
    of_svm(SvmCapabilities::ATOMICS, MemFlags::SVM_ATOMICS),
    of_queues(QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE),
    of_queues(QueueProperties::PROFILING_ENABLE),
    Capability {
        property: device::ExecutionCapabilities.property(),
        bit: ExecCapabilities::NATIVE_KERNEL.raw(),
        functions: "EnqueueNativeKernel",
        flag: 0,
        code: ErrorCode::INVALID_OPERATION,
    },
];

const fn of_svm(capability: SvmCapabilities, flag: MemFlags) -> Capability {
    Capability {
        property: device::SvmCapabilities.property(),
        bit: capability.raw(),
        functions: "SVMAlloc",
        flag: flag.raw(),
        code: ErrorCode::INVALID_VALUE,
    }
}

const fn of_queues(property: QueueProperties) -> Capability {
    Capability {
        property: device::QueueOnHostProperties.property(),
        bit: property.raw(),
        functions: "CreateCommandQueue",
        flag: property.raw(),
        code: ErrorCode::INVALID_QUEUE_PROPERTIES,
    }
}

/// Of several that a call meets, the first counts.
pub(super) fn of(devices: &[Emulation]) -> Vec<Ban> {
    let mut bans = Vec::new();
    for emulation in devices {
        let all = functions(emulation).chain(queries(emulation)).chain(empty_ranges(emulation));
        let all = all.chain(declarations(emulation));
        for ban in all.chain(abilities(emulation)).chain(capabilities(emulation)) {
            if !bans.contains(&ban) {
                bans.push(ban);
            }
        }
    }
    bans
}

fn ban(function: Function, condition: Condition, property: &Property, code: ErrorCode) -> Ban {
    Ban { function, condition, code: code.raw(), property: property.code().into() }
}

/// The platform's version counts, as AMD's 2.0 platforms show with their 1.2 devices.
fn has_any(sheet: &Sheet, providers: &[Provider]) -> bool {
    let lists = [device::Extensions.property(), platform::Extensions.property()];
    providers.iter().any(|provider| match provider {
        Provider::Core(since) => *since <= sheet.version().max(sheet.platform_version()),
        Provider::Extension(name) => {
            lists.iter().any(|list| sheet.lists(*list, name) == Some(true))
        }
        _ => true,
    })
}

fn is_lost(emulation: &Emulation, providers: &[Provider]) -> bool {
    has_any(&emulation.real, providers) && !has_any(&emulation.emulated, providers)
}

/// Those of a version or an extension that the emulated device lacks.
fn functions(emulation: &Emulation) -> impl Iterator<Item = Ban> {
    // That one is the loader's own.
    let functions =
        Function::ALL.iter().filter(|it| **it != Function::GetExtensionFunctionAddressForPlatform);
    functions.filter_map(|&function| {
        let known = Some(function.signature()).filter(|it| is_lost(emulation, it.providers))?;
        let property = match known.since() {
            Some(_) => device::Version.property(),
            None => device::Extensions.property(),
        };
        Some(ban(function, Condition::Always, property, ErrorCode::INVALID_OPERATION))
    })
}

/// The properties of later versions, for objects whose answers are not emulated.
fn queries(emulation: &Emulation) -> impl Iterator<Item = Ban> {
    let objects = Object::ALL.iter().filter(|it| !matches!(it, Object::Platform | Object::Device));
    let properties = objects.flat_map(|object| object.properties()).filter(|property| {
        let is_core = property.providers().iter().any(|it| matches!(it, Provider::Core(_)));
        is_core && is_lost(emulation, property.providers())
    });
    properties.filter_map(|property| {
        let function = Function::from_name(property.object().function())?;
        let is_plain_query =
            function.position(Param::param_name)? + 4 == function.parameters().len();
        let condition = Condition::Query { name: property.code().into() };
        let version = device::Version.property();
        is_plain_query.then(|| ban(function, condition, version, ErrorCode::INVALID_VALUE))
    })
}

fn empty_ranges(emulation: &Emulation) -> Option<Ban> {
    let allows = |sheet: &Sheet| sheet.version() >= Version::new(2, 1);
    let (version, code) = (device::Version.property(), ErrorCode::INVALID_GLOBAL_WORK_SIZE);
    (allows(&emulation.real) && !allows(&emulation.emulated))
        .then(|| ban(Function::EnqueueNDRangeKernel, Condition::EmptyRange, version, code))
}

/// The interposer asks the compiler for them, which must not show. With `--set` alone it does,
/// because it is not known whether the real driver would have given them anyway.
fn declarations(emulation: &Emulation) -> Option<Ban> {
    emulation.saved_index.as_ref().map(|_| Ban {
        function: Function::GetKernelArgInfo,
        condition: Condition::Undeclared,
        code: ErrorCode::KERNEL_ARG_INFO_NOT_AVAILABLE.raw(),
        property: 0,
    })
}

fn abilities(emulation: &Emulation) -> impl Iterator<Item = Ban> {
    let lost = NEEDS.into_iter().filter(|(property, ..)| emulation.loses(property));
    lost.flat_map(|(property, functions, code)| {
        // A binary is built without a compiler.
        let is_compiler = property == device::CompilerAvailable.property();
        let condition = if is_compiler { Condition::Source } else { Condition::Always };
        core_functions(functions).map(move |function| ban(function, condition, property, code))
    })
}

fn capabilities(emulation: &Emulation) -> impl Iterator<Item = Ban> {
    let lost = CAPABILITIES.into_iter().filter(|it| {
        emulation
            .numbers(it.property)
            .is_some_and(|(emulated, real)| real & !emulated & it.bit != 0)
    });
    lost.flat_map(|Capability { property, functions, flag, code, .. }| {
        let condition = if flag == 0 { Condition::Always } else { Condition::Flags { bits: flag } };
        core_functions(functions).map(move |function| ban(function, condition, property, code))
    })
}

fn core_functions(part_of_name: &str) -> impl Iterator<Item = Function> {
    Function::core().filter(move |function| function.name().contains(part_of_name))
}
