//! A replay's page, with pictures of what differs.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use clscope_report::Document;
use clscope_report::page::{self, Page};
use maud::{Markup, html};

use super::Replay;
use crate::compare::picture::Pictures;

impl Replay {
    /// The report as a page.
    pub fn to_page(&self) -> Page {
        let mut page = Page::new("Replay");
        page.lead(page::verdict(&self.totals()));
        let mut devices = Document::new();
        devices.fields(self.devices());
        page.add(&devices);
        let problems = self.problems();
        if !problems.is_empty() {
            let cards = problems.iter().map(|(finding, launch)| {
                finding.to_card(
                    html! { @if let Some(pictures) = &launch.pictures { (figures(pictures)) } },
                )
            });
            page.section("Differences", html! { @for card in cards { (card) } });
        }
        if self.findings().next().is_some() {
            page.section(
                "Findings",
                html! { @for finding in self.findings() { (finding.to_card("")) } },
            );
        }
        let mut table = Document::new();
        table.title("Launches");
        self.add_table(&mut table);
        page.add(&table);
        page
    }
}

fn figures(pictures: &Pictures) -> Markup {
    let Pictures { argument, row_length, range: [low, high], expected, actual, difference, .. } =
        pictures;
    html! {
        div.pictures {
            @for (caption, colours) in [("Expected", expected), ("Actual", actual), ("Difference", difference)] {
                @if let Ok(png) = to_png(pictures, colours) {
                    figure {
                        figcaption { (caption) }
                        img alt=(caption) src={ "data:image/png;base64," (BASE64.encode(png)) };
                    }
                }
            }
        }
        p.hint {
            (page::sentence(&format!("This is `{argument}`, in rows of {row_length}.")))
            " A square shows the worst of its elements. Values are black at " (*low as f32)
            " and brightest at " (*high as f32) ", and magenta if they are not finite. Differences go \
            from yellow to red as they grow, and rounding is blue."
        }
    }
}

fn to_png(pictures: &Pictures, colours: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pictures.width, pictures.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(colours)?;
    writer.finish()?;
    Ok(file)
}
