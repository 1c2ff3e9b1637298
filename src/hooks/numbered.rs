//! Numbers for the answers that are too large to pack into a link.

use std::hash::Hash;

use crate::table::Numbering;

/// How many answers keep their numbers. The rest share one more number, which is good until the next takes it.
const LASTING: usize = 1 << 14;

/// The number of an answer. Clears `lasts` if that number will be given to another answer.
pub fn number<T: Eq + Hash>(answers: &mut Numbering<T>, answer: T, lasts: &mut bool) -> usize {
    answers.truncate(LASTING);
    let number = answers.insert_full(answer).0;
    *lasts &= number < LASTING;
    number
}
