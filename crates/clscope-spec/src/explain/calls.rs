//! Which calls a cause applies to.

use crate::function::Signature;

/// Some of the API's calls.
#[derive(Debug)]
pub(super) enum Calls {
    /// Every call that reports a status.
    Any,
    /// Every such call that has a parameter of this name.
    Taking { parameter: &'static str, title: &'static str },
    /// The calls with these names, which blanks separate, and their [`VARIANTS`].
    Named(&'static str),
    /// The calls of any of these.
    Either(&'static [Calls]),
    /// The calls of the first that are not in the second.
    Except(&'static Calls, &'static Calls),
}

/// A call that fails in all the ways of another, and that other call.
pub(super) const VARIANTS: &[(&str, &str)] = &[
    ("clCreateBufferWithProperties", "clCreateBuffer"),
    ("clCreateBufferWithPropertiesINTEL", "clCreateBuffer"),
    ("clCreateImageWithProperties", "clCreateImage"),
    ("clCreateCommandQueueWithPropertiesKHR", "clCreateCommandQueueWithProperties"),
    ("clCreateProgramWithILKHR", "clCreateProgramWithIL"),
    ("clGetKernelSubGroupInfoKHR", "clGetKernelSubGroupInfo"),
    ("clGetKernelSuggestedLocalWorkSizeKHR", "clGetKernelSuggestedLocalWorkSize"),
    ("clCreateFromGLTexture2D", "clCreateFromGLTexture"),
    ("clCreateFromGLTexture3D", "clCreateFromGLTexture"),
    ("clRetainDeviceEXT", "clRetainDevice"),
    ("clReleaseDeviceEXT", "clReleaseDevice"),
    ("clEnqueueMigrateMemObjectEXT", "clEnqueueMigrateMemObjects"),
    ("clSetMemObjectDestructorAPPLE", "clSetMemObjectDestructorCallback"),
    ("clEnqueueSVMFreeARM", "clEnqueueSVMFree"),
    ("clEnqueueSVMMapARM", "clEnqueueSVMMap"),
    ("clEnqueueSVMMemcpyARM", "clEnqueueSVMMemcpy"),
    ("clEnqueueSVMMemFillARM", "clEnqueueSVMMemFill"),
    ("clEnqueueSVMUnmapARM", "clEnqueueSVMUnmap"),
    ("clSetKernelArgSVMPointerARM", "clSetKernelArgSVMPointer"),
    ("clSetKernelExecInfoARM", "clSetKernelExecInfo"),
    ("clCommandCopyBufferKHR", "clEnqueueCopyBuffer"),
    ("clCommandCopyBufferRectKHR", "clEnqueueCopyBufferRect"),
    ("clCommandCopyBufferToImageKHR", "clEnqueueCopyBufferToImage"),
    ("clCommandCopyImageKHR", "clEnqueueCopyImage"),
    ("clCommandCopyImageToBufferKHR", "clEnqueueCopyImageToBuffer"),
    ("clCommandFillBufferKHR", "clEnqueueFillBuffer"),
    ("clCommandFillImageKHR", "clEnqueueFillImage"),
    ("clCommandNDRangeKernelKHR", "clEnqueueNDRangeKernel"),
    ("clCommandSVMMemcpyKHR", "clEnqueueSVMMemcpy"),
    ("clCommandSVMMemFillKHR", "clEnqueueSVMMemFill"),
    ("clUpdateMutableCommandsKHR", "clEnqueueNDRangeKernel"),
    ("clUpdateMutableCommandsKHR", "clSetKernelArg"),
    ("clUpdateMutableCommandsKHR", "clSetKernelArgSVMPointer"),
    ("clUpdateMutableCommandsKHR", "clSetKernelExecInfo"),
];

impl Calls {
    pub(super) fn contains(&self, call: &Signature) -> bool {
        match self {
            Self::Any => reports_status(call),
            Self::Taking { parameter, .. } => reports_status(call) && takes(call, parameter),
            Self::Named(names) => names
                .split_ascii_whitespace()
                .any(|name| name == call.name || VARIANTS.contains(&(call.name, name))),
            Self::Either(parts) => parts.iter().any(|part| part.contains(call)),
            Self::Except(calls, exceptions) => calls.contains(call) && !exceptions.contains(call),
        }
    }

    /// The names of the calls, with one phrase for all that a rule selects. No variants.
    pub(super) fn outline(&self) -> Vec<&'static str> {
        match self {
            Self::Any => vec!["almost any call"],
            Self::Taking { title, .. } => vec![title],
            Self::Named(names) => names.split_ascii_whitespace().collect(),
            Self::Either(parts) => parts.iter().flat_map(Self::outline).collect(),
            Self::Except(calls, _) => calls.outline(),
        }
    }
}

fn reports_status(call: &Signature) -> bool {
    call.returns == "cl_int" || takes(call, "errcode_ret")
}

fn takes(call: &Signature, name: &str) -> bool {
    call.parameters.iter().any(|parameter| parameter.name == name)
}
