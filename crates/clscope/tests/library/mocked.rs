//! What no real driver at hand does: OpenCL 1.0, OpenGL sharing, and unlike devices in one context.

use clscope::enums::{AddressingMode, CommandType, FilterMode, GlObjectType};
use clscope::flags::{MemFlags, MigrationFlags, QueueProperties};
use clscope::{
    Buffer, Color, Context, Coordinates, Device, ErrorKind, Image, ImageShape, Partition, Pipe,
    Program, Queue, Rect, Sampler, UserEvent, info,
};
use clscope_testkit::{Driver, Stack, compile_library, in_child, root, test_on};

use crate::rig::{RGBA8, Rig, assert_fails, on_rig};

const FLAGS: MemFlags = MemFlags::READ_WRITE;
const V1_0: &[&str] = &["-DVERSION=10"];
const V1_2: &[&str] = &["-DVERSION=12"];
const V2_0: &[&str] = &["-DVERSION=20"];

const GL_TEXTURE_2D: u32 = 0x0DE1;
const GL_TEXTURE_3D: u32 = 0x806F;

/// Runs `test` on the three devices of `mock/objects.c`, compiled with each set of flags.
#[track_caller]
fn on_object_mocks(builds: &[&[&str]], test: impl FnOnce(Vec<Device>)) {
    let stack = |flags: &&[&str]| {
        let source = root().join("crates/clscope/tests/library/mock/objects.c");
        Stack::empty().with_library(&compile_library(&source, flags).display().to_string())
    };
    in_child(|| builds.iter().map(stack), || test(clscope::devices().unwrap()));
}

#[test]
fn opencl_1_0_counts_a_contexts_devices_by_their_list() {
    on_object_mocks(&[V1_0], |devices| {
        let context = Context::with_devices(&devices[..2]).unwrap();
        assert_eq!(context.get(info::context::NumDevices).unwrap(), 2);
        let json = serde_json::to_value(context.describe()).unwrap();
        assert_eq!(json["properties"]["CL_CONTEXT_NUM_DEVICES"], 2);
        assert_eq!(json["errors"], serde_json::json!({}));
    });
}

#[test]
fn opencl_1_0_gets_the_older_calls() {
    on_object_mocks(&[V1_0], |devices| {
        let rig = Rig::new(devices[0].clone());
        let Rig { context, queue, .. } = &rig;
        assert_eq!(queue.get(info::queue::Properties).unwrap(), QueueProperties::PROFILING_ENABLE);

        let (repeat, linear) = (AddressingMode::REPEAT, FilterMode::LINEAR);
        let sampler = Sampler::new(context, Coordinates::Normalized, repeat, linear).unwrap();
        assert_eq!(sampler.get(info::sampler::AddressingMode).unwrap(), repeat);

        let size =
            |shape| Image::new(context, FLAGS, RGBA8, shape).unwrap().region().unwrap().size();
        assert_eq!(size(ImageShape::Image2d { width: 4, height: 3 }), [4, 3, 1]);
        assert_eq!(size(ImageShape::Image3d { width: 4, height: 3, depth: 2 }), [4, 3, 2]);

        let buffer = rig.buffer(&[1u32; 4]);
        let filled = queue.fill(&buffer, 1..3, 7, &[&queue.marker(&[]).unwrap()]).unwrap();
        queue.barrier(&[&filled]).unwrap().wait().unwrap();
        assert_eq!(rig.contents(&buffer), [1, 7, 7, 1]);
        assert!(!filled.describe().to_string().contains("Context"));
    });
}

#[test]
fn opencl_1_0_is_never_asked_for_a_newer_function() {
    on_object_mocks(&[V1_0], |devices| {
        let rig = Rig::new(devices[0].clone());
        let Rig { context, queue, device } = &rig;
        let image = Image::new(context, FLAGS, RGBA8, ImageShape::Image2d { width: 1, height: 1 });
        let program = Program::build(context, "", "-DA").unwrap();
        assert_eq!(program.build_on(device).unwrap().get(info::build::Options).unwrap(), "-DA");
        let kernel = program.kernel("any").unwrap();

        assert_fails(
            UserEvent::new(context),
            "clCreateUserEvent needs OpenCL 1.1, and the platform has 1.0",
        );
        let errors = [
            rig.buffer(&[0]).sub_buffer(FLAGS, ..).err(),
            Image::new(context, FLAGS, RGBA8, ImageShape::Image1d { width: 1 }).err(),
            Pipe::new(context, 1, 1).err(),
            Queue::on_device(context, device, QueueProperties::empty(), 1).err(),
            queue.fill_image(&image.unwrap(), None, Color::Unsigned([0; 4]), &[]).err(),
            Program::compile(context, "", &[], "").err(),
            Program::link(context, &[&program], "").err(),
            // SAFETY: the driver is never given the module.
            unsafe { Program::build_il(context, b"il", "") }.err(),
            kernel.arg(0).err(),
            kernel.sub_groups(device).err(),
            queue.read_rect(&rig.buffer(&[0]), Rect::new([1], [0], [1]), &mut [0], &[]).err(),
            queue.migrate(&[&rig.buffer(&[0])], MigrationFlags::HOST, &[]).err(),
            device.partition(&Partition::Equally(1)).err(),
        ];
        assert_eq!(errors.map(|error| error.map(|e| e.kind())), [Some(ErrorKind::Unsupported); 13]);
    });
}

#[test]
fn undeclared_parameters_take_no_number_for_a_handle() {
    on_object_mocks(&[V1_0], |devices| {
        let rig = Rig::new(devices[0].clone());
        let mut kernel = Program::build(&rig.context, "", "").unwrap().kernel("put").unwrap();
        assert_fails(
            kernel.set_arg(0, 8u64),
            "argument 0 takes a handle but was given a value of 8 bytes",
        );
        assert_fails(
            kernel.set_arg(1, 8u32),
            "(-51): kernel `put`: argument 1 was given a value of 4",
        );
        assert_fails(
            kernel.set_arg("out", 8),
            "does not tell which argument is `out`; use its index",
        );
        kernel.set_arg(0, &rig.buffer(&[0])).unwrap();
        kernel.set_arg(1, 8u64).unwrap();
    });
}

#[test]
fn extensions_stand_in_for_opencl_2_1() {
    on_object_mocks(&[V2_0], |devices| {
        // SAFETY: the mock does not read the module.
        let program = unsafe { Program::build_il(&Context::new(&devices[0]).unwrap(), b"il", "") };
        let program = program.unwrap();
        assert_eq!(*program.get(info::program::Il).unwrap(), *b"il");

        let kernel = program.kernel("any").unwrap();
        let groups = kernel.sub_groups(&devices[0]).unwrap().with_local_size(&[20]);
        assert_eq!(groups.get(info::sub_group::CountForNdrange).unwrap(), 3);
    });
}

fn binaries(devices: &[Device]) -> Vec<Option<String>> {
    let program = Program::build(&Context::with_devices(devices).unwrap(), "", "").unwrap();
    let (owners, binaries): (Vec<_>, Vec<_>) = program.binaries().unwrap().into_iter().unzip();
    assert_eq!(owners, devices);
    assert_eq!(program.build_on(&devices[2]).unwrap().binary().unwrap(), binaries[2]);
    binaries.into_iter().map(|binary| Some(String::from_utf8(binary?).unwrap())).collect()
}

#[test]
fn each_device_has_a_binary_of_its_own_size_or_none() {
    on_object_mocks(&[V1_2], |devices| {
        let expected = [Some("short".into()), None, Some("a much longer binary".into())];
        assert_eq!(binaries(&devices), expected);
    });
}

#[test]
fn devices_without_a_binary_size_have_no_binary() {
    on_object_mocks(&[&["-DVERSION=12", "-DFEW_SIZES"]], |devices| {
        assert_eq!(binaries(&devices), [Some("short".into()), None, None]);
    });
}

#[test]
fn a_log_of_no_known_form_is_shown_whole_for_the_device_that_failed() {
    on_object_mocks(&[V1_2], |devices| {
        let context = Context::with_devices(&devices).unwrap();
        let error = Program::build(&context, "", "-DFAIL").unwrap_err();
        let [log] = error.build_logs() else { panic!("{error}") };
        assert_eq!(log.device(), &devices[2]);
        assert!(error.to_string().ends_with("\n\non Mock device:\nout of registers"), "{error}");
    });
}

#[test]
fn the_option_that_clscope_adds_never_costs_a_build() {
    on_object_mocks(&[V1_2], |devices| {
        let context = Context::with_devices(&devices).unwrap();
        let options = |given| {
            Program::build(&context, "", given)?.build_on(&devices[0])?.get(info::build::Options)
        };
        assert_eq!(options("-DA").unwrap(), "-DA -cl-kernel-arg-info");
        assert_eq!(options("-DNO_PARAMETERS").unwrap(), "-DNO_PARAMETERS");
        assert_fails(options("-DNO_PARAMETERS -cl-kernel-arg-info"), "CL_BUILD_PROGRAM_FAILURE");
    });
}

#[test]
fn shared_objects_tell_their_opengl_side() {
    const CL_GL_CONTEXT_KHR: isize = 0x2008;

    // SAFETY: the mock has no OpenGL to misuse.
    on_object_mocks(&[V1_0, V1_2], |devices| unsafe {
        let context = Context::with_properties(&devices, &[(CL_GL_CONTEXT_KHR, 77)]).unwrap();
        assert_eq!(
            context.get(info::context::Properties).unwrap()[2..],
            [CL_GL_CONTEXT_KHR, 77, 0]
        );

        let buffer = Buffer::<u32>::from_gl_buffer(&context, FLAGS, 1).unwrap();
        let plane = Image::from_gl_texture(&context, FLAGS, GL_TEXTURE_2D, 5, 2).unwrap();
        let volume = Image::from_gl_texture(&context, FLAGS, GL_TEXTURE_3D, 0, 3).unwrap();
        let target = Image::from_gl_renderbuffer(&context, FLAGS, 4).unwrap();
        let objects = [&*buffer, &plane, &volume, &target];
        let sides = objects.map(|memory| memory.gl_object().unwrap().map(|gl| (gl.kind, gl.name)));
        use GlObjectType as Gl;
        let expected =
            [(Gl::BUFFER, 1), (Gl::TEXTURE2D, 2), (Gl::TEXTURE3D, 3), (Gl::RENDERBUFFER, 4)];
        assert_eq!(sides, expected.map(Some));
        assert_eq!(plane.get(info::gl_texture::TextureTarget).unwrap(), GL_TEXTURE_2D);
        let json = serde_json::to_value(plane.describe()).unwrap();
        assert_eq!(json["properties"]["CL_GL_MIPMAP_LEVEL"], 5);
        assert_eq!(json["properties"]["gl_object_name"], 2);

        let queue = Queue::new(&context, &devices[0]).unwrap();
        let acquired = queue.acquire_gl(&objects, &[]).unwrap();
        let released = queue.release_gl(&objects, &[&acquired]).unwrap();
        let commands =
            [acquired, released].map(|event| event.get(info::event::CommandType).unwrap());
        assert_eq!(commands, [CommandType::ACQUIRE_GL_OBJECTS, CommandType::RELEASE_GL_OBJECTS]);

        let plain = Buffer::<u8>::new(&context, FLAGS, 1).unwrap();
        assert_eq!(plain.gl_object().unwrap(), None);
        assert_fails(queue.acquire_gl(&[&plain], &[]), "CL_INVALID_GL_OBJECT");
    });
}

#[test_on(all)]
fn drivers_without_sharing_are_not_asked_about_it(driver: Driver) {
    on_rig(driver, |rig| {
        let shape = ImageShape::Image2d { width: 1, height: 1 };
        let image = Image::new(&rig.context, FLAGS, RGBA8, shape).unwrap();
        assert_eq!(image.gl_object().unwrap(), None);
        assert_fails(
            image.get(info::gl_texture::MipmapLevel),
            "needs a device with cl_khr_gl_sharing",
        );
    });
}
