//! A comparison as a page, with a column for each group of reports.

use std::iter;

use clscope_report::Document;
use clscope_report::document::{Span, Tone};
use clscope_report::page::{self, Column, Page};
use clscope_spec::Property;
use clscope_spec::text::counted;
use maud::html;

use super::pairing::{self, Pair};
use super::{Change, Comparison, Depth, Group, Identity, Members, Part, view};
use crate::views::{Labels, Marks, format_matrix, listed_formats, property_sheet};
use crate::{Answers, DeviceRef, Platform};

/// Smaller groups get a list of their differences in the place of a column.
const MOST_COLUMNS: usize = 8;

/// One device or platform in each group that has it, with the group's position.
type Line<T> = Vec<(usize, T)>;

impl Comparison {
    /// As a page.
    pub fn to_page(&self, depth: Depth) -> Page {
        let mut page = Page::new("OpenCL reports compared");
        let tone = if self.is_same() && !self.is_partial { Tone::Good } else { Tone::Warning };
        page.lead(page::verdict(&tone.of(self.outcome())));
        let (shown, rest) = self.groups.split_at(self.groups.len().min(MOST_COLUMNS));
        if !self.is_same() {
            page.open_with_differences();
            page.lead(self.overview(shown, depth));
        }
        self.add_sheets(&mut page, shown);

        let mut others = Document::new();
        for (group, number) in rest.iter().zip(MOST_COLUMNS + 1..) {
            view::add_group(&mut others, number, group, depth);
        }
        if !rest.is_empty() {
            page.section(counted(rest.len(), "more group"), html! { div.differs { (others) } });
        }
        page
    }

    fn outcome(&self) -> String {
        match &self.groups[..] {
            [before, after] if self.reports() == 2 => {
                format!("{} and {} differ.", before.reports[0], after.reports[0])
            }
            _ => self.headline(),
        }
    }

    /// What no sheet shows: who is in each group, and what has come or gone.
    fn overview(&self, groups: &[Group], depth: Depth) -> Document {
        let mut fields = Vec::new();
        for (position, group) in groups.iter().enumerate() {
            let members =
                (group.reports.len() > 1).then(|| view::cut(&group.reports, depth).into());
            let lines = members.into_iter().chain(comings_and_goings(group));
            let labels = iter::once(self.label(position)).chain(iter::repeat(String::new()));
            fields.extend(labels.zip(lines));
        }
        let mut document = Document::new();
        document.fields(fields);
        document
    }

    fn label(&self, position: usize) -> String {
        match &self.groups[position].reports[..] {
            [only] => only.clone(),
            reports => view::group_title(position + 1, reports),
        }
    }

    fn add_sheets(&self, page: &mut Page, groups: &[Group]) {
        let Some(first) = groups.first().map(|group| &group.snapshot) else { return };
        let (mut devices, mut platforms) = (Vec::new(), Vec::new());
        devices.extend(first.devices().map(|device| vec![(0, device)]));
        platforms.extend(first.platforms.iter().map(|platform| vec![(0, platform)]));
        for (position, Group { snapshot, .. }) in groups.iter().enumerate().skip(1) {
            let pairs = pairing::devices(first, snapshot);
            line_up(&mut platforms, position, &pairing::platforms(first, snapshot, &pairs));
            line_up(&mut devices, position, &pairs);
        }
        devices.iter().for_each(|line| self.add_device(page, line));
        platforms.iter().for_each(|line| self.add_platform(page, line));

        let loaders = groups.iter().map(|group| &group.snapshot.loader).enumerate();
        let loaders = loaders.filter(|(_, loader)| !loader.answers.is_empty());
        let columns = loaders.map(|(position, loader)| {
            let name = loader.path.clone().unwrap_or_else(|| "Loader".into());
            (Column { place: self.label(position), name }, &loader.answers)
        });
        self.add_properties(page, "Loader".into(), columns.collect(), Part::Loader, None);
    }

    fn add_device(&self, page: &mut Page, line: &Line<DeviceRef>) {
        let title = self.title("Device", line);
        let columns = line.iter().map(|&(at, it)| (self.column(at, it), &it.device.answers));
        self.add_properties(page, title.clone(), columns.collect(), Part::Device, origin(line));

        let formats = |&(at, device)| Some((self.column(at, device), listed_formats(device)?));
        let columns: Vec<_> = line.iter().filter_map(formats).collect();
        if !columns.is_empty() {
            page.section(format!("{title}, image formats"), format_matrix(columns));
        }
    }

    fn add_platform(&self, page: &mut Page, line: &Line<&Platform>) {
        let columns = line.iter().map(|&(at, it)| (self.column(at, it), &it.answers)).collect();
        self.add_properties(
            page,
            self.title("Platform", line),
            columns,
            Part::Platform,
            origin(line),
        );
    }

    /// Marks only what the comparison counts as a change to that part of the first group.
    fn add_properties(
        &self,
        page: &mut Page,
        title: String,
        columns: Vec<(Column, &Answers)>,
        part: Part,
        origin: Option<Identity>,
    ) {
        let differences = self.groups.iter().flat_map(|group| &group.differences);
        let own = differences.filter(|it| it.part == part && it.before == origin);
        let changed: Vec<_> = own.flat_map(|it| &it.changes).filter_map(property).collect();
        if !columns.is_empty() {
            page.section(title, property_sheet(columns, Labels::Words, Marks::Changed(&changed)));
        }
    }

    fn title<T: Copy + Into<Identity>>(&self, noun: &str, line: &Line<T>) -> String {
        match line[0] {
            (0, first) => format!("{noun} {}", first.into().index),
            (position, new) => format!("{noun} {} of {}", new.into().index, self.label(position)),
        }
    }

    fn column(&self, position: usize, part: impl Into<Identity>) -> Column {
        let Identity { index, name } = part.into();
        Column { place: format!("{} · {index}", self.label(position)), name }
    }
}

/// The devices, platforms and failed drivers that only this group or only the first one has.
fn comings_and_goings(group: &Group) -> Vec<Span> {
    let mut lines = Vec::new();
    for difference in &group.differences {
        match &difference.changes[..] {
            [] => lines.push(Tone::Warning.of(view::subject(difference))),
            [Change::Members { of: Members::FailedDrivers, lost, gained }] => {
                lines.extend(lost.iter().map(|it| Tone::Good.of(format!("Failure gone: {it}"))));
                lines.extend(gained.iter().map(|it| Tone::Bad.of(format!("New failure: {it}"))));
            }
            _ => {}
        }
    }
    lines
}

/// Puts each part of a group in line with its partner in the first group. One that has no partner
/// starts a line.
fn line_up<T: Copy + Into<Identity>>(lines: &mut Vec<Line<T>>, position: usize, pairs: &[Pair<T>]) {
    for &[before, after] in pairs {
        let Some(after) = after else { continue };
        let partner = before.map(Into::into);
        match lines.iter_mut().find(|line| partner.is_some() && origin(line) == partner) {
            Some(line) => line.push((position, after)),
            None => lines.push(vec![(position, after)]),
        }
    }
}

/// Which part of the first group a line follows, if any.
fn origin<T: Copy + Into<Identity>>(line: &Line<T>) -> Option<Identity> {
    let (position, part) = line[0];
    (position == 0).then(|| part.into())
}

fn property(change: &Change) -> Option<&'static Property> {
    match change {
        Change::Answer(property, ..) | Change::Members { of: Members::Property(property), .. } => {
            Some(property)
        }
        Change::Members { .. } => None,
    }
}
