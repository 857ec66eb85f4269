//! Images and samplers, on real drivers.

use clscope::enums::{AddressingMode, ChannelOrder, ChannelType, FilterMode, MemType};
use clscope::flags::{MapFlags, MemFlags};
use clscope::{Color, Coordinates, Image, ImageFormat, ImageShape, Region, Sampler, info};
use clscope_testkit::{Driver, test_on};

use crate::rig::{RGBA8, Rig, assert_fails, on_rig};

const FLAGS: MemFlags = MemFlags::READ_WRITE;
const PLANE: ImageShape = ImageShape::Image2d { width: 3, height: 2 };

/// An image of each type, with its size, whose pixels count from 0.
fn each_type(rig: &Rig) -> Vec<(MemType, [usize; 3], Image)> {
    let (width, height, depth, layers) = (5, 3, 2, 4);
    let shapes = [
        (MemType::IMAGE1D, [5, 1, 1], ImageShape::Image1d { width }),
        (MemType::IMAGE1D_ARRAY, [5, 4, 1], ImageShape::Image1dArray { width, layers }),
        (MemType::IMAGE2D, [5, 3, 1], ImageShape::Image2d { width, height }),
        (MemType::IMAGE2D_ARRAY, [5, 3, 4], ImageShape::Image2dArray { width, height, layers }),
        (MemType::IMAGE3D, [5, 3, 2], ImageShape::Image3d { width, height, depth }),
    ];
    let make = |(kind, size, shape)| {
        (kind, size, Image::from_slice(&rig.context, FLAGS, RGBA8, shape, &counting(size)).unwrap())
    };
    let mut images = Vec::from(shapes.map(make));
    let buffer = rig.buffer(&counting([8, 1, 1]));
    let over_buffer = Image::from_buffer(&rig.context, FLAGS, RGBA8, width, &buffer).unwrap();
    assert_eq!(over_buffer.get(info::image::Buffer).unwrap().as_ref(), Some(&*buffer));
    images.push((MemType::IMAGE1D_BUFFER, [5, 1, 1], over_buffer));
    images
}

fn counting(size: [usize; 3]) -> Vec<u32> {
    (0..size.iter().product::<usize>() as u32).collect()
}

fn pixels(rig: &Rig, image: &Image) -> Vec<u32> {
    let mut pixels = vec![u32::MAX; image.region().unwrap().size().iter().product()];
    rig.queue.read_image(image, None, &mut pixels, &[]).unwrap();
    pixels
}

#[test_on(all)]
fn all_six_types_keep_their_shape_and_their_pixels(driver: Driver) {
    on_rig(driver, |rig| {
        for (kind, size, image) in each_type(&rig) {
            assert_eq!(image.get(info::memory::Type).unwrap(), kind);
            assert_eq!(image.get(info::image::Format).unwrap(), RGBA8, "{kind}");
            assert_eq!(image.get_by_name("element-size").unwrap().value().as_u64(), Some(4));
            assert_eq!(image.get_by_name("map-count").unwrap().value().as_u64(), Some(0));
            assert_eq!(image.region().unwrap().size(), size, "{kind}");
            assert_eq!(pixels(&rig, &image), counting(size), "{kind}");
        }
    });
}

#[test_on(all)]
fn mapped_rows_follow_the_pitches_of_each_type(driver: Driver) {
    on_rig(driver, |rig| {
        for (kind, size @ [_, rows, slices], image) in each_type(&rig) {
            if kind == MemType::IMAGE1D_BUFFER
                && rig.has_bug(&["rusticl"], "it maps such an image as zeros")
            {
                continue;
            }
            let flags = MapFlags::READ | MapFlags::WRITE;
            // SAFETY: nothing else uses the image.
            let mut mapping =
                unsafe { rig.queue.map_image::<u32>(&image, None, flags, &[]) }.unwrap();
            let places = (0..slices).flat_map(|z| (0..rows).map(move |y| (y, z)));
            let mapped: Vec<_> = places.flat_map(|(y, z)| mapping.row(y, z).to_vec()).collect();
            assert_eq!(mapped, counting(size), "{kind}");

            mapping.row_mut(rows - 1, slices - 1)[4] = 99;
            mapping.unmap(&[]).unwrap().wait().unwrap();
            assert_eq!(pixels(&rig, &image).last(), Some(&99), "{kind}");
        }
    });
}

#[test_on(all)]
fn transfers_move_just_their_regions(driver: Driver) {
    on_rig(driver, |rig| {
        let blank = || Image::from_slice(&rig.context, FLAGS, RGBA8, PLANE, &[0u32; 6]).unwrap();
        let (source, target, queue) = (blank(), blank(), &rig.queue);
        let column = |x| Some(Region::new([x, 0], [1, 2]));

        queue.write_image(&source, column(0), &[1u32, 2], &[]).unwrap();
        queue.fill_image(&source, column(1), Color::Unsigned([3, 0, 0, 0]), &[]).unwrap();
        queue.copy_buffer_to_image(&rig.buffer(&[0u32, 4, 5]), 1, &source, column(2), &[]).unwrap();
        assert_eq!(pixels(&rig, &source), [1, 3, 4, 2, 3, 5]);

        let pair = Some(Region::new([1, 1], [2, 1]));
        queue.copy_image(&source, pair, &target, [0; 3], &[]).unwrap();
        let mut copied = [9u32; 6];
        queue
            .scope(|scope| {
                scope.write_image(&target, column(2), &[6u32, 7], &[])?;
                scope.read_image(&target, None, &mut copied, &[])
            })
            .unwrap();
        assert_eq!(copied, [3, 5, 6, 0, 0, 7]);

        let buffer = rig.buffer(&[9u32; 3]);
        queue.copy_image_to_buffer(&source, column(0), &buffer, 1, &[]).unwrap();
        assert_eq!(rig.contents(&buffer), [9, 1, 2]);
    });
}

#[test_on(all)]
fn an_image_over_host_memory_shows_just_that_memory(driver: Driver) {
    on_rig(driver, |rig| {
        let mut host = counting([3, 2, 1]);
        // SAFETY: `host` outlives the image, and nothing writes to it.
        unsafe {
            let image =
                Image::over_host_memory(&rig.context, FLAGS, RGBA8, PLANE, host.as_mut_slice());
            let expected = counting([3, 2, 1]);
            assert_eq!(image.unwrap().host_bytes().unwrap(), Some(bytemuck::cast_slice(&expected)));
        }
    });
}

#[test_on(all)]
fn mistakes_name_their_values(driver: Driver) {
    on_rig(driver, |rig| {
        let Rig { context, queue, .. } = &rig;
        let image = Image::new(context, FLAGS, RGBA8, PLANE).unwrap();
        let short = "3x2x1 pixels take 24 bytes, and the slice has 20";
        assert_fails(Image::from_slice(context, FLAGS, RGBA8, PLANE, &[0u32; 5]), short);
        assert_fails(queue.read_image(&image, None, &mut [0u32; 5], &[]), short);
        assert_fails(queue.write_image(&image, None, &[0u32; 5], &[]), short);

        let outside = Some(Region::new([2, 0], [2, 1]));
        assert_fails(
            queue.write_image(&image, outside, &[0u32; 2], &[]),
            "2x1x1 pixels from (2, 0, 0) are not within an image of 3x2x1 pixels",
        );
        assert_fails(queue.copy_image(&image, None, &image, [usize::MAX, 0, 0], &[]), "not within");
        let small = rig.buffer(&[0u32; 5]);
        assert_fails(
            queue.copy_image_to_buffer(&image, None, &small, 0, &[]),
            "0..6 is not within",
        );
        assert_fails(Image::from_buffer(context, FLAGS, RGBA8, 6, &small), "the buffer has 20");
        assert_fails(
            queue.fill_image(&image, None, Color::Float([0.0; 4]), &[]),
            "`Color::Unsigned`",
        );

        if rig.has_bug(&["Oclgrind", "NVIDIA"], "it makes images beyond its sizes and formats") {
            return;
        }
        let width = rig.device.get(info::device::Image2dMaxWidth).unwrap() + 1;
        let wide = Image::new(context, FLAGS, RGBA8, ImageShape::Image2d { width, height: 1 });
        assert_fails(wide, "CL_DEVICE_IMAGE2D_MAX_WIDTH is");
        let odd = ImageFormat::new(ChannelOrder::RGB, ChannelType::FLOAT);
        assert_fails(Image::new(context, FLAGS, odd, PLANE), "CL_FLOAT works with ");
    });
}

#[test_on(all)]
fn a_sampler_keeps_its_modes_and_a_kernel_reads_by_them(driver: Driver) {
    on_rig(driver, |rig| {
        let (edge, nearest) = (AddressingMode::CLAMP_TO_EDGE, FilterMode::NEAREST);
        let sampler = Sampler::new(&rig.context, Coordinates::Pixels, edge, nearest).unwrap();
        assert!(!sampler.get(info::sampler::NormalizedCoords).unwrap());
        assert_eq!(sampler.get(info::sampler::AddressingMode).unwrap(), edge);
        assert_eq!(sampler.get(info::sampler::FilterMode).unwrap(), nearest);

        let image = Image::from_slice(&rig.context, FLAGS, RGBA8, PLANE, &counting([3, 2, 1]));
        let out = rig.buffer(&[0u32]);
        let mut kernel = rig.kernel(
            "kernel void corner(read_only image2d_t image, sampler_t sampler, global uint *out) {
                *out = read_imageui(image, sampler, (int2)(50, 50)).x;
            }",
        );
        // The kernel is left as the only owner of both.
        kernel.set_arg("image", &image.unwrap()).unwrap();
        kernel.set_arg("sampler", &{ sampler }).unwrap();
        kernel.set_arg("out", &out).unwrap();
        rig.run_once(&kernel);
        assert_eq!(rig.contents(&out), [5]);
    });
}

#[test_on(all)]
fn an_image_whose_size_overflows_never_reaches_the_driver(driver: Driver) {
    on_rig(driver, |rig| {
        let shape = ImageShape::Image2d { width: 4, height: usize::MAX / 16 + 2 };
        let made = Image::new(&rig.context, MemFlags::READ_WRITE, RGBA8, shape);
        assert_fails(made, "an image cannot have 4x");
    });
}
