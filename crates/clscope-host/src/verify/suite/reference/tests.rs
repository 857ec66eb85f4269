//! The reference, against values that are plain to see from the specification.

use clscope::ImageFormat;
use clscope::enums::{ChannelOrder as Order, ChannelType as Type};
use clscope_spec::ImageType;
use fastrand::Rng;

use super::{Addressing, Allowed, Color, Coordinates, Filter, Layout, Sampler, Scalar, Texture};

fn layout(order: Order, data_type: Type) -> Layout {
    Layout::of(ImageFormat::new(order, data_type)).unwrap()
}

fn read(order: Order, data_type: Type, pixel: u128) -> Color<Allowed> {
    let layout = layout(order, data_type);
    layout.read(pixel, layout.scalar(), false)
}

fn written(order: Order, data_type: Type, value: f64) -> Allowed {
    layout(order, data_type).channels[0].unwrap().written(value, 0.0)
}

fn values(color: Color<Allowed>) -> Color {
    color.map(|allowed| allowed.value)
}

fn sampler(coordinates: Coordinates, addressing: Addressing, filter: Filter) -> Sampler {
    Sampler { coordinates, addressing, filter, is_constant: false }
}

/// Its pixels are 1, 2, 3 and so on.
fn counting(image_type: ImageType, size: [usize; 3]) -> Texture {
    let pixels = (1..=size.iter().product()).map(|count: usize| (count as f32).to_bits().into());
    Texture { image_type, layout: layout(Order::R, Type::FLOAT), size, pixels: pixels.collect() }
}

fn red(texture: &Texture, sampler: Sampler, at: [f64; 3]) -> Allowed {
    texture.decoded(Scalar::Float, false).sample(sampler, at)[0]
}

#[test]
fn each_order_puts_its_channels_in_their_components() {
    for (order, expected) in [
        (Order::R, [1, 0, 0, 1]),
        (Order::A, [0, 0, 0, 1]),
        (Order::RG, [1, 2, 0, 1]),
        (Order::RA, [1, 0, 0, 2]),
        (Order::RGBX, [1, 2, 3, 1]),
        (Order::RGBA, [1, 2, 3, 4]),
        (Order::BGRA, [3, 2, 1, 4]),
        (Order::ARGB, [2, 3, 4, 1]),
        (Order::ABGR, [4, 3, 2, 1]),
    ] {
        let color = read(order, Type::UNSIGNED_INT8, 0x0403_0201);
        assert_eq!(values(color), expected.map(f64::from), "{order}");
    }
    assert_eq!(values(read(Order::LUMINANCE, Type::UNORM_INT8, 51)), [0.2, 0.2, 0.2, 1.0]);
    assert_eq!(values(read(Order::INTENSITY, Type::UNORM_INT8, 51)), [0.2; 4]);
}

#[test]
fn packed_formats_have_red_in_their_highest_bits() {
    for (order, data_type, pixel, expected) in [
        (Order::RGB, Type::UNORM_SHORT_565, 0xf800, [1.0, 0.0, 0.0, 1.0]),
        (Order::RGB, Type::UNORM_SHORT_565, 0x07e0, [0.0, 1.0, 0.0, 1.0]),
        (Order::RGBX, Type::UNORM_SHORT_555, 0xfc1f, [1.0, 0.0, 1.0, 1.0]),
        (Order::RGB, Type::UNORM_INT_101010, 0xfff0_0000, [1.0, 0.0, 0.0, 1.0]),
        (Order::RGBA, Type::UNORM_INT_101010_2, 0xffc0_0001, [1.0, 0.0, 0.0, 1.0 / 3.0]),
    ] {
        assert_eq!(values(read(order, data_type, pixel)), expected, "{data_type}");
    }
}

#[test]
fn a_read_may_be_an_ulp_off_but_not_at_the_ends_of_its_range() {
    let fifth = read(Order::R, Type::UNORM_INT8, 51)[0];
    assert!(fifth.admits(0.2f32.next_up().into()));
    assert!(!fifth.admits(0.2f32.next_up().next_up().into()));
    assert!(!fifth.admits(f64::NAN));
    assert_eq!(read(Order::R, Type::UNORM_INT16, 0xffff)[0], Allowed::exactly(1.0));
    assert_eq!(read(Order::R, Type::SNORM_INT8, 0x80)[0], Allowed::exactly(-1.0));
    assert_eq!(read(Order::R, Type::SIGNED_INT16, 0xfffe)[0], Allowed::exactly(-2.0));
    assert_eq!(read(Order::R, Type::HALF_FLOAT, 0xbe00)[0], Allowed::exactly(-1.5));
}

#[test]
fn srgb_is_decoded_in_all_but_alpha() {
    let [red, _, _, alpha] = read(Order::SRGBA, Type::UNORM_INT8, 0xbc00_00bc);
    assert!(red.admits(0.5029) && !red.admits(0.4969), "{red:?}");
    assert_eq!(alpha.value, 188.0 / 255.0);
    assert_eq!(written(Order::SRGBA, Type::UNORM_INT8, 0.5029).value, 188.0);
}

#[test]
fn a_write_rounds_and_saturates() {
    let codes = |data_type, value| {
        let allowed = written(Order::R, data_type, value);
        (-300..300).filter(|&code| allowed.admits(code.into())).collect::<Vec<_>>()
    };
    assert_eq!(codes(Type::UNORM_INT8, 100.7 / 255.0), [101]);
    assert_eq!(codes(Type::UNORM_INT8, 100.55 / 255.0), [100, 101]);
    assert_eq!(codes(Type::UNORM_INT8, 1.2), [255]);
    assert_eq!(codes(Type::SNORM_INT8, -1.2), [-128, -127]);
    assert_eq!(codes(Type::SIGNED_INT8, 200.0), [127]);
    assert_eq!(codes(Type::UNSIGNED_INT8, 299.0), [255]);

    let half = written(Order::R, Type::HALF_FLOAT, 1.0 + 0.75 / 1024.0);
    assert_eq!((half.low, half.high), (1.0, 1.0 + 1.0 / 1024.0));
}

#[test]
fn writing_what_was_read_may_give_the_same_pixel() {
    let mut rng = Rng::with_seed(1);
    let types = (0x10d0..=0x10e0).map(Type::from_raw);
    let formats =
        types.flat_map(|it| (0x10b0..=0x10c3).map(move |order| (Order::from_raw(order), it)));
    let layouts: Vec<_> =
        formats.filter_map(|(order, it)| Layout::of(ImageFormat::new(order, it))).collect();
    assert!(layouts.len() > 200);
    for layout in layouts {
        let pixel = layout.random_pixel(&mut rng);
        let color = values(layout.read(pixel, layout.scalar(), false));
        for (index, channel) in layout.distinct() {
            let (allowed, stored) = (channel.written(color[index], 0.0), channel.stored(pixel));
            // The least code of a normalized type reads as the one above it.
            assert!(allowed.admits(stored) || color[index] == -1.0, "{}", layout.format);
        }
    }
}

#[test]
fn each_addressing_mode_continues_the_image_in_its_way() {
    let texture = counting(ImageType::Image1d, [3, 1, 1]);
    for (addressing, expected) in [
        (Addressing::ClampToEdge, "11111233333"),
        (Addressing::Clamp, "00001230000"),
        (Addressing::Repeat, "31231231231"),
        (Addressing::MirroredRepeat, "33211233211"),
    ] {
        let sampler = sampler(Coordinates::Normalized, addressing, Filter::Nearest);
        let pixel = |x| red(&texture, sampler, [(f64::from(x) + 0.5) / 3.0, 0.0, 0.0]).value;
        assert_eq!((-4..7).map(|x| pixel(x).to_string()).collect::<String>(), expected);
    }
    let repeat = sampler(Coordinates::Normalized, Addressing::Repeat, Filter::Nearest);
    assert_eq!(red(&texture, repeat, [-1e-10, 0.0, 0.0]).value, 1.0);
}

#[test]
fn a_linear_filter_mixes_across_the_edge() {
    let texture = counting(ImageType::Image1d, [4, 1, 1]);
    for (addressing, expected) in [
        (Addressing::ClampToEdge, 1.0),
        (Addressing::Clamp, 0.75),
        (Addressing::Repeat, 1.75),
        (Addressing::MirroredRepeat, 1.0),
    ] {
        let sampler = sampler(Coordinates::Normalized, addressing, Filter::Linear);
        assert_eq!(red(&texture, sampler, [0.25 / 4.0, 0.0, 0.0]).value, expected, "{sampler}");
    }
}

#[test]
fn a_linear_filter_may_round_its_weights_but_not_shift() {
    let linear = sampler(Coordinates::Unnormalized, Addressing::ClampToEdge, Filter::Linear);
    let centre = red(&counting(ImageType::Image3d, [2, 2, 2]), linear, [1.0; 3]);
    assert_eq!(centre.value, 4.5);
    assert!(centre.admits(4.5 + 7.0 / 256.0));
    assert!(!centre.admits(4.75));
}

#[test]
fn a_layer_is_rounded_and_clamped_under_any_sampler() {
    let texture = counting(ImageType::Image1dArray, [1, 3, 1]);
    let sampler = sampler(Coordinates::Normalized, Addressing::Repeat, Filter::Linear);
    let layers =
        [-2.0, 0.75, 1.5, 9.0].map(|layer| red(&texture, sampler, [0.5, layer, 0.0]).value);
    assert_eq!(layers, [1.0, 2.0, 3.0, 3.0]);
}

#[test]
fn the_border_is_opaque_only_where_a_format_has_neither_alpha_nor_padding() {
    let alpha = |order| layout(order, Type::UNORM_INT8).border()[3].value;
    assert_eq!([Order::R, Order::RG, Order::LUMINANCE].map(alpha), [1.0; 3]);
    assert_eq!([Order::RX, Order::A, Order::INTENSITY, Order::BGRA].map(alpha), [0.0; 4]);
}
