//! `get_image_width` and the other image queries, on one kernel whose images change between launches.

use clscope::enums::{ChannelOrder, ChannelType};
use clscope::{ImageFormat, Kernel, Result};
use clscope_spec::ImageType;

use super::IMAGE_SIZE;
use crate::verify::suite::capabilities::Access;
use crate::verify::suite::harness::Harness;
use crate::verify::suite::kernels::Query;
use crate::verify::suite::reference::{Layout, Texture};
use crate::verify::suite::tally::Tally;

pub(super) fn check(
    harness: &Harness,
    mut kernel: Kernel,
    image_type: ImageType,
    bindings: &[(Access, Vec<Layout>)],
) -> Result<Tally> {
    let queries = Query::all(image_type);
    let launches = bindings.iter().map(|(_, formats)| formats.len()).fold(2, usize::max);
    let mut tally = Tally::default();
    for launch in 0..launches {
        let results = harness.results::<u32>(bindings.len() * queries.len())?;
        kernel.set_arg(0, &results)?;
        let mut bound = Vec::new();
        for (argument, (access, formats)) in (1..).zip(bindings) {
            let texture = nth_texture(image_type, formats, launch + argument as usize);
            let uploaded = harness.image(&texture, access.flags())?;
            kernel.set_arg(argument, &uploaded.image)?;
            bound.push((access, texture, uploaded));
        }
        // SAFETY: one work-item writes an answer for each query of each image.
        unsafe { harness.queue.launch(&kernel, 1, &[]) }?;
        let answers = harness.read(&results)?;
        for ((access, texture, _), answers) in bound.iter().zip(answers.chunks(queries.len())) {
            for (&query, &answer) in queries.iter().zip(answers) {
                let [expected, actual] = in_words(query, texture, answer);
                tally.about(query.function()).equal(expected, actual, || {
                    let image = format!("{} {image_type}", access.qualifier());
                    query.expression().replace("(image)", &format!("({image})"))
                });
            }
        }
    }
    Ok(tally)
}

/// It differs in format and size from those before and after it.
fn nth_texture(image_type: ImageType, formats: &[Layout], nth: usize) -> Texture {
    let layout = formats[nth % formats.len()];
    Texture::random(image_type, layout, IMAGE_SIZE.map(|length| length + nth % 4), 1)
}

/// The right answer and the device's.
fn in_words(query: Query, texture: &Texture, answer: u32) -> [String; 2] {
    let ImageFormat { order, data_type } = texture.layout.format;
    match query {
        Query::Size(_, axis) => [texture.size[axis].to_string(), answer.cast_signed().to_string()],
        Query::Zero => [0, answer.cast_signed()].map(|it| it.to_string()),
        Query::ChannelOrder => [order, ChannelOrder::from_raw(answer)].map(|it| it.to_string()),
        Query::DataType => [data_type, ChannelType::from_raw(answer)].map(|it| it.to_string()),
    }
}
