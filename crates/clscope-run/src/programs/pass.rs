//! What a pass implements, and how passes follow one another.

use std::iter;

use clscope_clc::Cache;
use clscope_protocol::Envelope;
use clscope_protocol::programs::{Annotations, CheckLink, Code, Draft, Site};

use crate::driver::Driver;
use crate::finding::Finding;

/// One way of changing programs.
pub(crate) trait Pass {
    /// The forms of `draft` to try building, the best first. The next is tried if one fails, and
    /// the program gets the failure of the last. So a pass that may be left out ends with `draft`.
    ///
    /// A new text must keep the original's places with `#line`, and new parameters go last.
    fn rewrite(&self, draft: Draft, target: &Target) -> Vec<Draft>;

    /// Hears of a program that cannot be rewritten. It may leave a note, or report it.
    fn without_source(&self, _: &Code, _: &mut Annotations) -> Option<Finding> {
        None
    }

    /// Why programs with these annotations must not be linked, if so.
    fn check_link(&self, _: &Annotations) -> Option<Finding> {
        None
    }

    /// The hint with which the parts of a link must be compiled again to fit together, if they must.
    fn hint_for_link(&self, _: &CheckLink) -> Option<Envelope<'static>> {
        None
    }

    /// What must be added to a device's name to tell its compiler from others, under this pass.
    fn compiler_identity(&self) -> String {
        String::new()
    }

    /// False if it would leave every program of this run as it is.
    fn changes_programs(&self) -> bool {
        true
    }
}

/// What a pass is writing for: the passes after it, and then the devices.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) site: &'a Site,
    pub(crate) driver: &'a Driver,
    /// Where to keep what has been learned of a compiler.
    pub(crate) cache: &'a Cache,
    /// The program is only compiled, and will be linked with others.
    pub(crate) is_part: bool,
    pub(super) passes: &'a [Box<dyn Pass>],
}

impl<'a> Target<'a> {
    pub(crate) fn new(
        site: &'a Site,
        driver: &'a Driver,
        cache: &'a Cache,
        passes: &'a [Box<dyn Pass>],
    ) -> Self {
        Self { site, driver, cache, is_part: false, passes }
    }

    /// All that the passes make of a draft, the best first. Later ones are made only on demand.
    pub(super) fn drafts(self, draft: Draft) -> Box<dyn Iterator<Item = Draft> + 'a> {
        let Some((pass, passes)) = self.passes.split_first() else {
            return Box::new(iter::once(draft));
        };
        let rest = Self { passes, ..self };
        Box::new(pass.rewrite(draft, &rest).into_iter().flat_map(move |draft| rest.drafts(draft)))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use clscope_clc::Cache;
    use clscope_protocol::programs::{Annotations, Declaration, Draft, Signature, Site};

    use super::{Driver, Pass, Target};

    /// Offers the text with each of these endings, and counts its runs.
    struct Append(&'static [&'static str], Rc<Cell<usize>>);

    impl Pass for Append {
        fn rewrite(&self, draft: Draft, _: &Target) -> Vec<Draft> {
            self.1.set(self.1.get() + 1);
            let with = |ending: &&str| {
                let mut draft = draft.clone();
                draft.source.text.extend(ending.bytes());
                draft
            };
            self.0.iter().map(with).collect()
        }
    }

    fn texts(passes: &[Box<dyn Pass>], count: usize) -> Vec<String> {
        let (site, driver, cache) = (Site::default(), Driver::default(), Cache::default());
        let drafts = Target::new(&site, &driver, &cache, passes).drafts(Draft::default());
        drafts.take(count).map(|draft| String::from_utf8(draft.source.text).unwrap()).collect()
    }

    #[test]
    fn a_later_pass_gives_way_first_and_runs_again_only_on_demand() {
        let runs = Rc::new(Cell::new(0));
        let passes: [Box<dyn Pass>; 2] = [
            Box::new(Append(&["a", ""], Rc::default())),
            Box::new(Append(&["x", "y"], Rc::clone(&runs))),
        ];
        assert_eq!((texts(&passes, 2), runs.get()), (vec!["ax".into(), "ay".into()], 1));
        assert_eq!(texts(&passes, 9), ["ax", "ay", "x", "y"]);
    }

    #[test]
    fn a_pass_with_nothing_to_offer_ends_the_attempts() {
        assert!(texts(&[Box::new(Append(&[], Rc::default()))], 9).is_empty());
        assert_eq!(texts(&[], 9), [""]);
    }

    #[test]
    fn the_parameters_that_an_earlier_pass_has_added_stay_hidden() {
        let declaration =
            Declaration { index: 0, type_name: "image2d_t".into(), access: 0, qualifiers: 0 };
        let kernel = |arity, retyped| Signature { name: "k".into(), arity, retyped };
        let mut annotations = Annotations::default();
        annotations.add_kernel(kernel(2, Vec::new()));
        annotations.add_kernel(kernel(3, vec![declaration.clone()]));
        assert_eq!(annotations.kernels, [kernel(2, vec![declaration])]);
    }
}
