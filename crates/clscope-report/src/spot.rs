//! A place in a file that another tool can open, whether it is in a kernel or in the host's code.

use crate::{Finding, KernelLocation, Location, Related};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot<'a> {
    /// Without debug information, this is the executable or the library.
    pub(crate) file: &'a str,
    pub(crate) line: Option<u32>,
    pub(crate) columns: Option<Columns>,
    pub(crate) function: Option<&'a str>,
}

/// Each counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    /// Where it starts, in bytes, as compilers count.
    pub(crate) byte: u32,
    /// Where it starts and ends, in UTF-16 code units, as SARIF counts.
    pub(crate) start: usize,
    pub(crate) end: Option<usize>,
}

impl<'a> Spot<'a> {
    /// Where a finding is best shown: in its kernel's file, or else at the string in the program
    /// that holds the kernel's line, or else at the call.
    pub(crate) fn of(finding: &'a Finding) -> Option<Self> {
        let string = finding.related.iter().find(|it| it.label == Related::KERNEL_LINE);
        let in_kernel = finding.kernel_location.as_deref().and_then(Self::in_kernel);
        in_kernel
            .or_else(|| Self::of_related(string?))
            .or_else(|| Self::in_host(finding.location.as_ref()?))
    }

    pub(crate) fn of_related(related: &'a Related) -> Option<Self> {
        let in_kernel = related.kernel_location.as_ref().and_then(Self::in_kernel);
        in_kernel.or_else(|| Self::in_host(related.location.as_ref()?))
    }

    pub(crate) fn whole_file(file: &'a str) -> Self {
        Self { file, line: None, columns: None, function: None }
    }

    pub(crate) fn in_host(place: &'a Location) -> Option<Self> {
        Some(Self {
            line: place.line.filter(|line| *line > 0 && place.file.is_some()),
            function: place.function.as_deref(),
            ..Self::whole_file(place.file.as_ref().or(place.module.as_ref())?)
        })
    }

    fn in_kernel(place: &'a KernelLocation) -> Option<Self> {
        let units = |column: u32| {
            let before = place.source.as_ref().and_then(|line| line.get(..column as usize - 1));
            before.map_or(column as usize, |before| before.encode_utf16().count() + 1)
        };
        let columns = (place.column > 0).then(|| Columns {
            byte: place.column,
            start: units(place.column),
            end: place.end_column.filter(|end| *end > place.column).map(units),
        });
        Some(Self {
            file: place.file.as_deref()?,
            line: Some(place.line).filter(|line| *line > 0),
            columns,
            function: place.function.as_deref(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Columns, Spot};
    use crate::KernelLocation;

    #[test]
    fn columns_are_counted_both_in_bytes_and_in_utf16() {
        let place = KernelLocation {
            file: Some("k.cl".into()),
            source: Some("/*é😀*/ v[i] = 0;".into()),
            column: 12,
            end_column: Some(16),
            ..KernelLocation::default()
        };
        let columns = Spot::in_kernel(&place).unwrap().columns;
        assert_eq!(columns, Some(Columns { byte: 12, start: 9, end: Some(13) }));
    }
}
