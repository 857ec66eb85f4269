//! Has the driver compile and link programs of our own, as they are.

use std::ffi::CString;

use clscope_protocol::programs::{File, Recipe, Site, Source};
use clscope_spec::cl;

use crate::call::args::{BuildProgram, CompileProgram, CreateProgramWithSource, LinkProgram};
use crate::call::{Callback, ClResult, Context, Device, HostPtr, List, Object, Program, Text};
use crate::chain::{Next, Owned};

/// What a source is made into.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Product {
    Executable,
    Object,
}

pub(super) fn devices(site: &Site) -> &[Device] {
    bytemuck::cast_slice(&site.devices)
}

pub(super) fn create(site: &Site, text: &[u8], next: Next) -> ClResult<Owned<Program>> {
    let text = c_string(text);
    // SAFETY: without lengths the driver reads up to the NUL, and only during the call.
    let strings = [unsafe { HostPtr::new(text.as_ptr() as u64) }];
    let (context, strings) = (Context::from_address(site.context), strings[..].into());
    let program = next.invoke(CreateProgramWithSource { context, strings, lengths: List::NULL })?;
    Ok(next.own(program))
}

/// Builds or compiles a program with the options and the headers of `source`.
pub(super) fn compile(
    program: Program,
    product: Product,
    site: &Site,
    source: &Source,
    next: Next,
) -> ClResult<()> {
    let options = c_string(&source.options);
    let (options, device_list) = (text_or_null(&options), devices(site).into());
    let (pfn_notify, user_data) = (Callback::NULL, HostPtr::NULL);
    if product == Product::Executable {
        return next.invoke(BuildProgram { program, device_list, options, pfn_notify, user_data });
    }
    let create = |file: &File| create(site, &file.text, next);
    let headers = source.headers.iter().map(create).collect::<ClResult<Vec<_>>>()?;
    let handles = Vec::from_iter(headers.iter().map(Owned::handle));
    let names = Vec::from_iter(source.headers.iter().map(|file| c_string(&file.name)));
    let names = Vec::from_iter(names.iter().map(|name| Text::from(name.as_c_str())));
    next.invoke(CompileProgram {
        program,
        device_list,
        options,
        input_headers: handles[..].into(),
        header_include_names: names[..].into(),
        pfn_notify,
        user_data,
    })
}

/// A new program from `source`, if it compiles.
pub(super) fn from_source(
    product: Product,
    site: &Site,
    source: &Source,
    next: Next,
) -> Option<Owned<Program>> {
    let program = create(site, &source.text, next).ok()?;
    compile(program.handle(), product, site, source, next).ok().map(|()| program)
}

pub(super) fn link(
    site: &Site,
    options: &[u8],
    inputs: &[Program],
    next: Next,
) -> Option<Owned<Program>> {
    let options = c_string(options);
    let result = next.invoke_for_result(LinkProgram {
        context: Context::from_address(site.context),
        device_list: devices(site).into(),
        options: text_or_null(&options),
        input_programs: inputs.into(),
        pfn_notify: Callback::NULL,
        user_data: HostPtr::NULL,
    });
    // A link that fails may still give a program, which must be released.
    let program = (result.value != 0).then(|| next.own(Program::from_address(result.value)));
    program.filter(|_| result.code == cl::SUCCESS)
}

/// The program as the driver would have made it without clscope, if it can.
pub(super) fn original(site: &Site, recipe: &Recipe, next: Next) -> Option<Owned<Program>> {
    match recipe {
        Recipe::Build(source) => from_source(Product::Executable, site, source, next),
        Recipe::Compile(source) => from_source(Product::Object, site, source, next),
        Recipe::Link { inputs, options } => {
            let inputs = inputs.iter().map(|input| original(site, input, next));
            let inputs = inputs.collect::<Option<Vec<_>>>()?;
            link(site, options, &Vec::from_iter(inputs.iter().map(Owned::handle)), next)
        }
    }
}

/// PoCL keeps kernels' declarations for NULL options, and not for empty ones.
fn text_or_null(text: &CString) -> Text<'_> {
    if text.is_empty() { Text::NULL } else { text.as_c_str().into() }
}

/// Leaves out any NUL, which some drivers keep between the strings of a source.
fn c_string(bytes: &[u8]) -> CString {
    let bytes = Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != 0));
    CString::new(bytes).expect("it has no NUL")
}
