//! Writes `main.c`, which calls the helpers in `support.h`.

use std::fmt::Write;

use anyhow::{Result, anyhow};
use clscope_spec::enums::{AddressingMode, ChannelOrder, ChannelType, FilterMode, MemType};
use clscope_spec::flags::MemFlags;

use super::literal::{comment, constant, string, value};
use super::{BINARY_FILE, MODULE_FILE, after_file, before_file, source_file};
use crate::Changes;
use crate::code::Code;
use crate::compare::{Allowance, Lane, Output, Tolerance};
use crate::file::{Capture, SavedLaunch};
use crate::records::{Argument, Constant, Launch, MemoryKind};
use crate::replay::DeviceName;

/// The body of `main`, so far.
struct Body<'a> {
    text: String,
    saved: &'a SavedLaunch,
    has_svm: bool,
}

/// Adds a line to a body.
macro_rules! line {
    ($body:expr, $($text:tt)*) => {
        writeln!($body.text, "    {}", format_args!($($text)*)).expect("a string takes all")
    };
}

/// `states` are the launch's memory before it and, if that was saved, after it.
pub(super) fn write(
    capture: &Capture,
    saved: &SavedLaunch,
    code: &Code,
    states: [Option<&[Vec<u8>]>; 2],
    changes: &Changes,
    tolerance: Option<f64>,
) -> Result<String> {
    let has_svm = saved.launch.memory.iter().any(|it| matches!(it.kind, MemoryKind::Svm { .. }));
    let mut body = Body { text: String::new(), saved, has_svm };
    line!(body, "open_device(argc > 1 ? argv[1] : \"\");");
    body.build(code);
    line!(body, "cl_kernel kernel = create_kernel(program, {});\n", string(&saved.kernel.name));
    body.create_memory();
    body.set_arguments();
    let refusal = |why| anyhow!("launch {} cannot be exported: {why}", saved.entry.key.index);
    body.launch(changes.local_size_of(&saved.launch).map_err(refusal)?);
    match states {
        [Some(before), Some(after)] => body.compare(before, after, tolerance),
        _ => {
            line!(body, "return puts(\"it ran; the capture has no results to compare with\") < 0;")
        }
    }
    let place = capture.place(saved)?.location().map(|it| format!(", from {}", comment(it)));
    Ok(format!(
        "/* Launch {} of kernel `{}`{}.\n \
         * The expected results are those of {}.\n \
         *\n \
         *     cc main.c -lOpenCL && ./a.out [part of a device's or a platform's name]\n \
         *\n \
         * It exits with 1 if the results differ, and with 2 if it cannot run. */\n\n\
         #include \"support.h\"\n\nint main(int argc, char **argv) {{\n{}}}\n",
        saved.entry.key.index,
        comment(&saved.kernel.name),
        place.unwrap_or_default(),
        comment(DeviceName::captured(capture, &saved.entry)?),
        body.text,
    ))
}

fn list(numbers: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(numbers.into_iter().map(|it| it.to_string())).join(", ")
}

impl Body<'_> {
    fn build(&mut self, code: &Code) {
        let options = match code {
            Code::Source { parts, headers, link_options } => {
                let folder = if headers.is_empty() { "" } else { " -I ." };
                let literal = |options: &str| string(format!("{options}{folder}").trim_start());
                let options = |index: usize| {
                    let own = literal(&parts[index].options);
                    match parts[index].portable_options() {
                        Some(portable) => format!("if_accepted({own}, {})", literal(&portable)),
                        None => own,
                    }
                };
                if let Some(link_options) = link_options {
                    line!(self, "cl_program parts[] = {{");
                    for index in 0..parts.len() {
                        line!(self, "    compile(\"{}\", {}),", source_file(index), options(index));
                    }
                    line!(self, "}};");
                    return line!(
                        self,
                        "cl_program program = link_parts(parts, {}, {});",
                        parts.len(),
                        string(link_options)
                    );
                }
                line!(self, "cl_program program = from_source(\"{}\");", source_file(0));
                options(0)
            }
            Code::Il { options, constants, .. } => {
                line!(self, "cl_program program = from_il(\"{MODULE_FILE}\");");
                for Constant { id, value: bytes } in constants {
                    line!(
                        self,
                        "CHECK(clSetProgramSpecializationConstant(program, {id}, {}, ({})));",
                        bytes.len(),
                        value(bytes, None)
                    );
                }
                string(options)
            }
            Code::Binary { options, .. } => {
                line!(self, "cl_program program = from_binary(\"{BINARY_FILE}\");");
                string(options)
            }
        };
        line!(self, "build(program, {options});");
    }

    fn create_memory(&mut self) {
        let all = || self.saved.launch.memory.iter().enumerate();
        // All allocations exist before any data is loaded, since that may point into them.
        for (index, memory) in all() {
            if let MemoryKind::Svm { address } = memory.kind {
                line!(self, "char *memory{index} = allocate_svm({}, {address:#x});", memory.size);
            }
        }
        for (index, memory) in all() {
            let (flags, file) =
                (constant(MemFlags::SET, memory.flags().raw() as u32), before_file(index));
            match memory.kind {
                MemoryKind::Svm { .. } => line!(self, "load_svm(memory{index}, \"{file}\");"),
                MemoryKind::Buffer => {
                    line!(self, "cl_mem memory{index} = load_buffer({flags}, \"{file}\");")
                }
                MemoryKind::Image(image) => {
                    let format =
                        [(ChannelOrder::SET, image.order), (ChannelType::SET, image.data_type)];
                    let (image_type, format) = (
                        constant(MemType::SET, image.image_type),
                        format.map(|(set, it)| constant(set, it)),
                    );
                    line!(
                        self,
                        "cl_mem memory{index} = load_image({flags}, {image_type}, {},",
                        list(image.extent)
                    );
                    line!(self, "                            {}, \"{file}\");", list(format));
                }
            }
        }
    }

    fn set_arguments(&mut self) {
        let SavedLaunch { launch, kernel, .. } = self.saved;
        for (at, argument) in launch.arguments.iter().enumerate() {
            let call = match *argument {
                Argument::Value(ref bytes) => {
                    let element =
                        kernel.signature.parameters.get(at).and_then(|it| it.element.as_ref());
                    format!("set_value(kernel, {at}, {}, {})", bytes.len(), value(bytes, element))
                }
                Argument::Null(size) => format!("set_value(kernel, {at}, {size}, NULL)"),
                Argument::Memory { index, offset, size } => match launch.memory[index].kind {
                    MemoryKind::Svm { .. } => {
                        format!("set_pointer(kernel, {at}, memory{index} + {offset})")
                    }
                    _ if size == launch.memory[index].size => {
                        format!("set_memory(kernel, {at}, memory{index})")
                    }
                    _ => format!(
                        "set_memory(kernel, {at}, sub_buffer(memory{index}, {offset}, {size}))"
                    ),
                },
                Argument::Sampler { is_normalized, addressing, filter } => {
                    let (addressing, filter) = (
                        constant(AddressingMode::SET, addressing),
                        constant(FilterMode::SET, filter),
                    );
                    let normalized = if is_normalized { "CL_TRUE" } else { "CL_FALSE" };
                    format!("set_sampler(kernel, {at}, {normalized}, {addressing}, {filter})")
                }
            };
            line!(self, "{call}; /* {} */", comment(self.saved.parameter_name(at)));
        }
        if self.has_svm {
            line!(self, "declare_svm(kernel);");
        }
    }

    fn launch(&mut self, local_size: &[u64]) {
        let Launch { global_offset, global_size, .. } = &self.saved.launch;
        let dimensions = global_size.len();
        self.text.push('\n');
        let names =
            [("offset", &global_offset[..]), ("global", global_size), ("local", local_size)].map(
                |(name, sizes)| {
                    if sizes.is_empty() {
                        return "NULL";
                    }
                    line!(
                        self,
                        "size_t {name}[] = {{{}}};",
                        list(sizes.iter().chain(&[1; 2]).take(dimensions))
                    );
                    name
                },
            );
        line!(
            self,
            "CHECK(clEnqueueNDRangeKernel(queue, kernel, {dimensions}, {}, 0, NULL, NULL));",
            list(names)
        );
        line!(self, "CHECK(clFinish(queue));\n");
    }

    fn compare(&mut self, before: &[Vec<u8>], after: &[Vec<u8>], tolerance: Option<f64>) {
        line!(self, "size_t wrong = 0;");
        let is_compared = |it: &Output| !it.is_input || before[it.memory] != after[it.memory];
        for (number, output) in Output::all(self.saved).into_iter().filter(is_compared).enumerate()
        {
            let (index, states) =
                (output.memory, [&before[output.memory][..], &after[output.memory]]);
            let allowances = output.allowances(states, Tolerance::of(self.saved, tolerance));
            line!(self, "struct field fields{number}[] = {{");
            for (lane, Allowance { relative, absolute }) in output.lanes.iter().zip(allowances) {
                let Lane { name, number, first_bit, bits, count, .. } = lane;
                let (number, absolute) =
                    (format!("{number:?}").to_uppercase(), absolute.min(f64::MAX));
                line!(
                    self,
                    "    {{{}, {number}, {first_bit}, {bits}, {count}, {relative:e}, {absolute:.6e}}},",
                    string(name)
                );
            }
            line!(self, "    {{0}},");
            line!(self, "}};");
            let memory = &self.saved.launch.memory[index];
            let actual = match memory.kind {
                MemoryKind::Buffer => format!("read_buffer(memory{index}, {})", memory.size),
                MemoryKind::Svm { .. } => format!("read_svm(memory{index}, {})", memory.size),
                MemoryKind::Image(image) => {
                    format!("read_image(memory{index}, {}, {})", memory.size, list(image.extent))
                }
            };
            let expected =
                if states[0] == states[1] { before_file(index) } else { after_file(index) };
            line!(self, "wrong += compare({}, \"{expected}\", {actual},", string(&output.name));
            line!(
                self,
                "                 {}, {}, {}, fields{number});",
                output.bytes.start,
                output.bytes.end,
                output.element_size
            );
        }
        line!(self, "puts(wrong ? \"the results differ\" : \"the results agree\");");
        line!(self, "return wrong > 0;");
    }
}
