//! The answers and the refusals that the interposer needs for a play.

use clscope_layer::command::Command;
use clscope_layer::wire::{self, Ban, Fact, Images, Limit, UnevenGroups};
use clscope_report::Fault;
use clscope_report::play::{Role, Sheet};
use clscope_spec::flags::{ExecCapabilities, MemFlags, QueueProperties, SvmCapabilities};
use clscope_spec::info::{device, platform};
use clscope_spec::{ErrorCode, Object, Property, Provider, Section, Value, registry};

use super::Play;

/// The upper limits that the interposer can enforce.
const LIMITS: [&Property; 19] = [
    device::MaxWorkGroupSize.property(),
    device::MaxWorkItemDimensions.property(),
    device::LocalMemSize.property(),
    device::MaxParameterSize.property(),
    device::MaxConstantBufferSize.property(),
    device::MaxConstantArgs.property(),
    device::MaxMemAllocSize.property(),
    device::GlobalMemSize.property(),
    device::Image2dMaxWidth.property(),
    device::Image2dMaxHeight.property(),
    device::Image3dMaxWidth.property(),
    device::Image3dMaxHeight.property(),
    device::Image3dMaxDepth.property(),
    device::ImageMaxBufferSize.property(),
    device::ImageMaxArraySize.property(),
    device::MaxReadImageArgs.property(),
    device::MaxWriteImageArgs.property(),
    device::MaxReadWriteImageArgs.property(),
    device::MaxSamplers.property(),
];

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

pub(super) fn of(play: &Play, images: Images) -> wire::Play {
    let roles = &play.roles;
    let lacks_images = roles.iter().any(|role| loses(role, device::ImageSupport.property()));
    // Software images have limits of their own.
    let has_own_images = !lacks_images && images != Images::Software;
    let enforced =
        LIMITS.into_iter().filter(|it| has_own_images || it.section() != Section::Images);
    let bans = Command::ALL.iter().flat_map(|&command| bans(roles, command));
    let formats = roles.iter().flat_map(|role| &role.withheld_formats).map(|one| wire::Format {
        image_type: one.image_type.raw().into(),
        order: one.format.order.raw(),
        data_type: one.format.data_type.raw(),
        access: one.access.raw(),
    });
    wire::Play {
        roles: roles.iter().map(role).collect(),
        hides_others: play.hides_others,
        limits: enforced.filter_map(|it| limit(roles, it)).chain(alignment(roles)).collect(),
        work_item_sizes: roles.iter().find_map(work_item_sizes).unwrap_or_default(),
        uneven_groups: roles.iter().find_map(uneven_groups).unwrap_or_default(),
        bans: bans.collect(),
        lacks_images,
        withheld_formats: formats.collect(),
        compiler: play.compiler.clone(),
    }
}

fn role(role: &Role) -> wire::Role {
    let facts = |object| {
        let changes = role.changes().filter(|(property, _)| property.object() == object);
        changes.filter_map(|(property, answer)| fact(property, answer)).collect()
    };
    let text = |key| role.real.text(key).unwrap_or_default().to_owned();
    wire::Role {
        platform_name: text(platform::Name),
        platform_version: text(platform::Version),
        device_name: role.real.name().to_owned(),
        rank: role.rank,
        platform_facts: facts(Object::Platform),
        device_facts: facts(Object::Device),
        work_group_facts: facts(Object::WorkGroup),
    }
}

fn fact(property: &Property, answer: &Result<Value, Fault>) -> Option<Fact> {
    let (code, bytes) = match answer {
        Ok(value) => (ErrorCode::SUCCESS, property.kind().encode(value)?),
        Err(Fault::Code(code)) => (*code, Vec::new()),
        Err(Fault::Other(_)) => return None,
    };
    Some(Fact { property: property.code().into(), code: code.raw(), bytes })
}

/// The played and the real value.
fn numbers(role: &Role, property: &'static Property) -> Option<(u64, u64)> {
    role.played.number(property).zip(role.real.number(property))
}

fn limit(roles: &[Role], property: &'static Property) -> Option<Limit> {
    let pairs = || roles.iter().filter_map(|role| numbers(role, property));
    let mut value = pairs().filter(|(played, real)| played < real).max()?.0;
    // It is not known which device will hold a buffer.
    if property == device::GlobalMemSize.property() {
        value = pairs().map(|(played, _)| played).fold(0, u64::saturating_add);
    }
    Some(Limit { property: property.code().into(), value })
}

fn alignment(roles: &[Role]) -> Option<Limit> {
    let property = device::MemBaseAddrAlign.property();
    let mut pairs = roles.iter().filter_map(|role| numbers(role, property));
    let (value, _) = pairs.find(|(played, real)| played > real)?;
    Some(Limit { property: property.code().into(), value })
}

/// Those that were wanted, since each driver cuts them down by itself.
fn work_item_sizes(role: &Role) -> Option<Vec<u64>> {
    let key = device::MaxWorkItemSizes;
    let sizes =
        role.wanted.value(key).filter(|_| role.played.value(key) != role.real.value(key))?;
    sizes.as_list()?.iter().map(Value::as_u64).collect()
}

fn uneven_groups(role: &Role) -> Option<UnevenGroups> {
    let is_saved = role.saved_index.is_some();
    match (role.played.has_uneven_groups(), role.real.has_uneven_groups()) {
        (true, _) => is_saved.then_some(UnevenGroups::ByLanguage),
        (false, has_real) => (is_saved || has_real).then_some(UnevenGroups::Never),
    }
}

/// Whether the real device has something, and the played one says that it has not.
fn loses(role: &Role, property: &'static Property) -> bool {
    role.real.has(property) && role.played.value(property).is_some() && !role.played.has(property)
}

fn bans(roles: &[Role], command: Command) -> Vec<Ban> {
    let ban = |property: &Property, code: ErrorCode, bits| Ban {
        command,
        bits,
        code: code.raw(),
        property: property.code().into(),
    };
    let Some(known) = registry::command(command.name()) else { return Vec::new() };
    let is_lost =
        |role: &Role| has_function(&role.real, known) && !has_function(&role.played, known);
    if roles.iter().any(is_lost) {
        let is_core = known.since().is_some();
        let property =
            if is_core { device::Version.property() } else { device::Extensions.property() };
        return vec![ban(property, ErrorCode::INVALID_OPERATION, 0)];
    }
    let needs = NEEDS.into_iter().filter(|(property, part, _)| {
        let needs_it = known.since().is_some() && command.name().contains(part);
        needs_it && roles.iter().any(|role| loses(role, property))
    });
    let by_flags = flags_of(command).into_iter().filter_map(|flagged| {
        let lost_bits = |role| numbers(role, flagged.property).map(|(played, real)| real & !played);
        let is_lost = roles.iter().filter_map(lost_bits).any(|bits| bits & flagged.capability != 0);
        is_lost.then(|| ban(flagged.property, flagged.code, flagged.flag))
    });
    needs.map(|(property, _, code)| ban(property, code, 0)).chain(by_flags).collect()
}

/// The platform's version counts, as AMD's 2.0 platforms show with their 1.2 devices. Functions
/// that give addresses are the loader's own.
fn has_function(sheet: &Sheet, command: &registry::Command) -> bool {
    let lists = [device::Extensions.property(), platform::Extensions.property()];
    command.name.starts_with("clGetExtensionFunctionAddress")
        || command.providers.iter().any(|provider| match provider {
            Provider::Core(since) => *since <= sheet.version().max(sheet.platform_version()),
            Provider::Extension(name) => {
                lists.iter().any(|it| sheet.lists(*it, name) == Some(true))
            }
            _ => true,
        })
}

/// A flag that a call may have only if one bit of a property is set.
struct Flagged {
    property: &'static Property,
    capability: u64,
    /// 0 if every such call needs the capability.
    flag: u64,
    code: ErrorCode,
}

fn flags_of(command: Command) -> Vec<Flagged> {
    let svm = |capability: SvmCapabilities, flag: MemFlags| Flagged {
        property: device::SvmCapabilities.property(),
        capability: capability.raw(),
        flag: flag.raw(),
        code: ErrorCode::INVALID_VALUE,
    };
    let queue = |property: QueueProperties| Flagged {
        property: device::QueueOnHostProperties.property(),
        capability: property.raw(),
        flag: property.raw(),
        code: ErrorCode::INVALID_QUEUE_PROPERTIES,
    };
    match command {
        Command::SVMAlloc => vec![
            svm(SvmCapabilities::FINE_GRAIN_BUFFER, MemFlags::SVM_FINE_GRAIN_BUFFER),
            svm(SvmCapabilities::ATOMICS, MemFlags::SVM_ATOMICS),
        ],
        Command::EnqueueNativeKernel => vec![Flagged {
            property: device::ExecutionCapabilities.property(),
            capability: ExecCapabilities::NATIVE_KERNEL.raw(),
            flag: 0,
            code: ErrorCode::INVALID_OPERATION,
        }],
        _ if command.creates_queue() => vec![
            queue(QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE),
            queue(QueueProperties::PROFILING_ENABLE),
        ],
        _ => Vec::new(),
    }
}
