//! Draws what a kernel should have read from an image, what it did read, and the difference.

use std::collections::BTreeMap;

use super::suite::Picture;
use maud::{Markup, html};

type Pixel = [Option<f64>; 4];
type Colour = [u8; 3];

const NOT_A_NUMBER: Colour = [255, 0, 255];
const RIGHT: Colour = [40, 46, 56];
const ALPHA: usize = 3;

pub(super) fn of(picture: &Picture) -> Markup {
    let Picture { expected, actual, wrong, range: [low, high], .. } = picture;
    let [colours, alphas] = [[0, 1, 2], [ALPHA; 3]]
        .map(|channels| [expected, actual].map(|pixels| paint(pixels, channels, picture.range)));
    let differ_at = |[expected, actual]: &[Vec<Colour>; 2], at| expected.get(at) != actual.get(at);
    let needs_alpha = wrong.iter().any(|&at| differ_at(&alphas, at) && !differ_at(&colours, at));
    let count = format!("Difference: {} of {} reads are wrong", wrong.len(), expected.len());
    html! {
        div.pictures {
            (figure("Expected", picture.width, &colours[0]))
            (figure("Actual", picture.width, &colours[1]))
            (figure(&count, picture.width, &difference(picture)))
            @if needs_alpha {
                (figure("Expected alpha", picture.width, &alphas[0]))
                (figure("Actual alpha", picture.width, &alphas[1]))
            }
        }
        p.hint {
            "Each square is one read, with x to the right and y down. A channel is black at "
            (low) " and brightest at " (high) ". Wrong reads go from yellow to red as the error grows."
            @if actual.iter().flatten().any(Option::is_none) { " What is no finite number is magenta." }
        }
    }
}

/// Shows three of each pixel's channels as red, green and blue.
fn paint(pixels: &[Pixel], channels: [usize; 3], [low, high]: [f64; 2]) -> Vec<Colour> {
    let colour = |pixel: &Pixel| {
        let [red, green, blue] = channels.map(|channel| pixel[channel]);
        Some([red?, green?, blue?].map(|value| level((value - low) / (high - low))))
    };
    pixels.iter().map(|pixel| colour(pixel).unwrap_or(NOT_A_NUMBER)).collect()
}

/// From 0 to 1, and the nearer of those for what lies outside.
fn level(share: f64) -> u8 {
    (share * 255.0).round() as u8
}

fn difference(
    Picture { expected, actual, wrong, range: [low, high], .. }: &Picture,
) -> Vec<Colour> {
    let colour = |(index, (expected, actual)): (usize, (&Pixel, &Pixel))| {
        if wrong.binary_search(&index).is_err() {
            return RIGHT;
        }
        let errors = expected.iter().zip(actual).map(|pair| match pair {
            (Some(expected), Some(actual)) => (expected - actual).abs() / (high - low),
            _ => 1.0,
        });
        [255, level(0.9 - 0.7 * errors.fold(0.0, f64::max).min(1.0)), 60]
    };
    expected.iter().zip(actual).enumerate().map(colour).collect()
}

/// All squares of one colour are one path.
fn figure(caption: &str, width: usize, colours: &[Colour]) -> Markup {
    let width = width.max(1);
    let mut paths: BTreeMap<_, String> = BTreeMap::new();
    for (index, colour) in colours.iter().enumerate() {
        *paths.entry(colour).or_default() += &format!("M{} {}.5h1", index % width, index / width);
    }
    html! {
        figure {
            figcaption { (caption) }
            svg role="img" aria-label=(caption) shape-rendering="crispEdges" preserveAspectRatio="none"
                viewBox={ "0 0 " (width) " " (colours.len().div_ceil(width)) }
            {
                @for ([red, green, blue], squares) in paths {
                    path stroke=(format!("#{red:02x}{green:02x}{blue:02x}")) d=(squares) {}
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::verify::suite::Picture;

    fn picture(actual: super::Pixel) -> String {
        let right = [-1.0, 0.0, 1.0, 1.0].map(Some);
        let (expected, actual) = (vec![right; 4], vec![right, right, right, actual]);
        super::of(&Picture { width: 2, range: [-1.0, 1.0], expected, actual, wrong: vec![3] }).0
    }

    #[test]
    fn a_wrong_pixel_is_drawn_in_its_place() {
        let markup = picture([9.0, -9.0, 1.0, 1.0].map(Some));
        assert!(markup.contains(r##""#0080ff" d="M0 0.5h1M1 0.5h1M0 1.5h1M1 1.5h1""##), "{markup}");
        assert!(markup.contains(r##""#ff00ff" d="M1 1.5h1""##), "{markup}");
        assert!(markup.contains(r##""#ff333c" d="M1 1.5h1""##), "{markup}");
        assert!(!markup.contains("Actual alpha"));
    }

    #[test]
    fn alpha_is_drawn_where_the_colours_hide_the_fault() {
        assert!(picture([Some(-1.0), Some(0.0), Some(1.0), None]).contains("Actual alpha"));
    }
}
