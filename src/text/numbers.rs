//! Numbers as people type and read them.

/// A number such as `0.75` or `5/6`.
pub fn fraction(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let above: f64 = above.trim().parse().ok()?;
    let below: f64 = below.trim().parse().ok()?;
    let number = above / below;
    number.is_finite().then_some(number)
}

/// As in `0` or `+3`.
pub fn signed(count: impl Into<f64>) -> String {
    match count.into() {
        0.0 => "0".to_owned(),
        count => format!("{count:+}"),
    }
}

/// A count as it is typed, as in `-2`, `+1.5`, `1½` or `- 1 1/2`.
pub fn typed_count(text: &str) -> Option<f64> {
    let half = text.strip_suffix("1/2").filter(|whole| !whole.ends_with(|c: char| c.is_ascii_digit()));
    let text = half.map_or(text.to_owned(), |whole| format!("{}½", whole.trim_end()));
    let text = ["+", "-", "−"].iter().fold(text, |text, sign| text.replacen(&format!("{sign} "), sign, 1));
    let is_plain = text.chars().all(|c| c.is_ascii_digit() || "+-−.½".contains(c));
    if !is_plain {
        return None;
    }
    text.replace('½', ".5").replace('−', "-").parse().ok()
}

/// The share that a percentage above 0 is, as in `0.005%`.
pub fn percentage(text: &str) -> Option<f64> {
    let percent = fraction(text.trim().strip_suffix('%')?)?;
    (percent > 0.0).then_some(percent / 100.0)
}

/// A count such as `5000`, `1,000,000`, `100k`, `2.5M` or `1G`.
pub fn rounds(text: &str) -> Result<u64, String> {
    const MOST: f64 = 1e15;
    let text = text.trim().to_lowercase().replace('_', "");
    let scales = [('k', 1e3), ('m', 1e6), ('g', 1e9)];
    let (digits, scale) = scales
        .iter()
        .find_map(|&(suffix, scale)| Some((text.strip_suffix(suffix)?, scale)))
        .unwrap_or((&text, 1.0));
    // `1,5M` is one and a half million to some, so a comma may only set off thousands.
    let commas_are_plain = digits.split(',').skip(1).all(|group| group.len() == 3);
    let count = digits.replace(',', "").parse::<f64>().ok().map(|number| number * scale);
    let is_whole = |count: f64| (1.0..=MOST).contains(&count) && (count - count.round()).abs() < 1e-4;
    match count {
        Some(count) if commas_are_plain && is_whole(count) => Ok(count.round() as u64),
        _ => Err("give a whole number above 0, as in 5000, 100k, 10M or 1G".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_of_rounds_may_have_a_suffix() {
        for (text, count) in [
            ("7", 7),
            ("100k", 100_000),
            ("2.5M", 2_500_000),
            ("1g", 1_000_000_000),
            ("1,000", 1000),
            ("1e6", 1_000_000),
        ] {
            assert_eq!(rounds(text), Ok(count));
        }
        for text in ["", "0", "-5", "1.5", "1,5M", "ten", "10X", "nan", "inf", "1e30"] {
            assert!(rounds(text).is_err(), "{text}");
        }
    }
}
