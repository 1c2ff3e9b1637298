//! Puts all the stills of a drawing into one piece of HTML.
//!
//! What stays the same is written once. What changes is written once for each value, within an element that says from
//! which still it is shown, and until which. So the script has only to show and hide those elements in turn.

use maud::{Markup, html};

use super::replay::Still;

/// Draws one thing through the stills. `value` gives nothing while the thing is not there. `draw` is given each value,
/// and the value that it follows.
pub(super) fn over_time<'a, T: PartialEq>(
    stills: &'a [Still],
    value: impl Fn(&'a Still) -> Option<T>,
    draw: impl Fn(&T, Option<&T>) -> Markup,
) -> Markup {
    let values: Vec<Option<T>> = stills.iter().map(value).collect();
    let mut drawn = Vec::new();
    let mut from = 0;
    for run in values.chunk_by(PartialEq::eq) {
        let until = from + run.len();
        if let Some(value) = &run[0] {
            let before = values[..from].last().and_then(Option::as_ref);
            drawn.push(during(
                (from > 0).then_some(from),
                (until < stills.len()).then_some(until),
                draw(value, before),
            ));
        }
        from = until;
    }
    html! { @for each in drawn { (each) } }
}

/// Shows something with the last still, and not before.
pub(super) fn at_last(stills: &[Still], content: Markup) -> Markup {
    during((stills.len() > 1).then(|| stills.len() - 1), None, content)
}

fn during(from: Option<usize>, until: Option<usize>, content: Markup) -> Markup {
    if from.is_none() && until.is_none() {
        return content;
    }
    html! { div.when data-from=[from] data-until=[until] { (content) } }
}
