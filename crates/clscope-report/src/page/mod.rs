//! A report as one HTML file that needs no network, and reads without JavaScript.
//!
//! `maud` escapes whatever is put into markup. Only the style and the scripts go in as they are,
//! and the page's policy lets nothing else run or load.

mod sheet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use clscope_spec::enums::{ChannelOrder, ChannelType};
use clscope_spec::text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};
use sha2::{Digest, Sha256};

pub use sheet::{Cell, Column, Group, Row, Sheet};

use crate::document::Span;
pub use crate::document::html::{lines, sentence};
use crate::{Document, home};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// A title, a lead, and sections.
///
/// Within the sections, the search shows or hides each element of the class `item`.
pub struct Page {
    title: String,
    lead: Vec<Markup>,
    sections: Vec<Section>,
    scripts: Vec<&'static str>,
    opens_with_differences: bool,
}

struct Section {
    title: String,
    body: Markup,
}

impl Page {
    /// An empty one.
    pub fn new(title: impl ToString) -> Self {
        Self {
            title: printable(&title.to_string()).into_owned(),
            lead: Vec::new(),
            sections: Vec::new(),
            scripts: vec![SCRIPT],
            opens_with_differences: false,
        }
    }

    /// Adds to what stands before the sections.
    pub fn lead(&mut self, content: impl Render) {
        self.lead.push(content.render());
    }

    /// Adds a section, which the bar at the top links to.
    pub fn section(&mut self, title: impl ToString, body: impl Render) {
        let title = printable(&title.to_string()).into_owned();
        self.sections.push(Section { title, body: body.render() });
    }

    /// Adds a section for each title of `document`. What comes before the first joins the lead.
    pub fn add(&mut self, document: &Document) {
        for (title, body) in document.to_parts() {
            match title {
                Some(title) => self.section(title, body),
                None => self.lead(body),
            }
        }
    }

    /// Puts at the top each warning of `document` that the page does not show yet.
    pub fn with_warnings_of(mut self, document: &Document) -> Self {
        let bodies = || self.lead.iter().chain(self.sections.iter().map(|section| &section.body));
        let is_shown = |warning: &Span| bodies().any(|body| body.0.contains(&warning.words().0));
        let missing: Vec<_> = document.warnings().filter(|warning| !is_shown(warning)).collect();
        if !missing.is_empty() {
            self.lead.insert(0, html! { ul.warnings { @for text in missing { li { (text) } } } });
        }
        self
    }

    /// Adds a JavaScript module. It runs after those that were added before it.
    pub fn script(&mut self, source: &'static str) {
        self.scripts.push(source);
    }

    /// Sets the switch that hides what does not differ.
    pub fn open_with_differences(&mut self) {
        self.opens_with_differences = true;
    }

    /// The whole file, with `~` for the home folder.
    pub fn to_html(&self) -> String {
        let shortened = |markup: Markup| PreEscaped(home::shorten_in_html(&markup.0));
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(self.policy());
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (home::shorten(&self.title)) " · clscope" }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    (shortened(self.bar()))
                    main { (shortened(self.content())) }
                    footer { "Made by clscope " (env!("CARGO_PKG_VERSION")) }
                    @for script in &self.scripts {
                        script type="module" { (PreEscaped(script)) }
                    }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn policy(&self) -> String {
        let scripts: Vec<_> = self.scripts.iter().copied().map(hash).collect();
        format!(
            "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src {}; script-src {}",
            hash(STYLE),
            scripts.join(" ")
        )
    }

    /// The controls are hidden until the script has made them work.
    fn bar(&self) -> Markup {
        html! {
            header.bar {
                span.brand { "clscope" }
                nav aria-label="Sections" {
                    @for (section, number) in self.sections.iter().zip(1..) {
                        a href={ "#section-" (number) } { (section.title) }
                    }
                }
                div.controls {
                    output #matches for="search" {}
                    input #search type="search" placeholder="Search (/)" aria-label="Search"
                        data-format-names=(format_names()) hidden;
                    label #switch hidden {
                        input #differences type="checkbox" role="switch"
                            checked[self.opens_with_differences];
                        "Differences only"
                    }
                    button #theme type="button" hidden {}
                }
            }
        }
    }

    fn content(&self) -> Markup {
        html! {
            h1 { (self.title) }
            @for content in &self.lead { (content) }
            p #no-match role="status" hidden {}
            @for (section, number) in self.sections.iter().zip(1..) {
                section id={ "section-" (number) } {
                    h2 { (section.title) }
                    (section.body)
                }
            }
        }
    }
}

/// The channel orders and data types, which the search matches only as whole names.
fn format_names() -> String {
    let sets = [ChannelOrder::SET, ChannelType::SET];
    let names: Vec<_> = sets.iter().flat_map(|set| set.members).map(|member| member.name).collect();
    names.join(" ")
}

/// How a policy names a style or a script. A browser has dropped carriage returns by then, which
/// a checkout on Windows may have added.
fn hash(source: &str) -> String {
    format!("'sha256-{}'", BASE64.encode(Sha256::digest(source.replace("\r\n", "\n"))))
}

/// The outcome of a whole report, in its tone.
pub fn verdict(text: &Span) -> Markup {
    html! { p.verdict.(text.class()) { (text) } }
}

/// A few labelled values, side by side.
pub fn tiles(tiles: impl IntoIterator<Item = (impl Render, impl Render)>) -> Markup {
    html! {
        dl.tiles { @for (label, value) in tiles { div { dt { (label) } dd { (value) } } } }
    }
}

#[cfg(test)]
mod tests {
    use super::{Page, sentence};
    use crate::Document;
    use crate::document::Span;

    #[test]
    fn each_title_of_a_document_opens_a_section() {
        let mut document = Document::new();
        document.paragraph(Span::prose("Pass `a<b`."));
        document.title("<One>");
        document.verbatim("</pre>\x1b");
        let mut page = Page::new("</title>");
        page.add(&document);
        let expected = "<h1>&lt;/title&gt;</h1><p>Pass <code>a&lt;b</code>.</p>\
                        <p id=\"no-match\" role=\"status\" hidden></p>\
                        <section id=\"section-1\"><h2>&lt;One&gt;</h2>\
                        <pre tabindex=\"0\">&lt;/pre&gt;\\x1b</pre></section>";
        assert_eq!(page.content().into_string(), expected);
    }

    #[test]
    fn a_lone_backtick_opens_no_code() {
        assert_eq!(sentence("a`b<").into_string(), "a`b&lt;");
        assert!(sentence("a `b`").into_string().starts_with("a <code>"));
    }
}
