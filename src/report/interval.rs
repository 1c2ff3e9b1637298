//! Figures with their 95% intervals, and no more digits than those have earned.

use super::section::percent;
use crate::sim::Z95;
use crate::text::grouped;

/// The decimal place of a margin's second digit: 2 for 0.45, and −1 for 450.
fn second_digit(margin: f64) -> i32 {
    if margin > 0.0 { 1 - margin.log10().floor() as i32 } else { 0 }
}

/// How many decimals a percentage with this standard error is given to.
pub fn decimals(se: f64) -> usize {
    second_digit(100.0 * Z95 * se).clamp(3, 6) as usize
}

/// A share and its standard error, as in `-0.429% ± 0.072%`.
pub fn share([value, se]: [f64; 2]) -> String {
    format!("{} ± {:.*}%", percent(value, decimals(se)), decimals(se), 100.0 * Z95 * se)
}

/// A value, rounded to the second digit of the margin that this standard error gives.
pub fn rounded(value: f64, se: f64) -> String {
    let place = second_digit(Z95 * se).min(6);
    let size = (value.abs() * 10_f64.powi(place)).round() / 10_f64.powi(place);
    let sign = if value < 0.0 && size > 0.0 { "-" } else { "" };
    if place > 0 {
        format!("{sign}{size:.*}", place as usize)
    } else {
        format!("{sign}{}", grouped(size.round() as u64))
    }
}

/// As in `47.2 ± 1.4` or `21,200 ± 1,300`.
pub fn amount([value, se]: [f64; 2]) -> String {
    format!("{} ± {}", rounded(value, se), rounded(Z95 * se, se))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_ends_at_the_second_digit_of_its_margin() {
        for (value, margin, text) in [
            (47.236, 1.42, "47.2 ± 1.4"),
            (21_234.0, 1_310.0, "21,200 ± 1,300"),
            (-0.04, 12.0, "0 ± 12"),
            (3.0, 0.0, "3 ± 0"),
        ] {
            assert_eq!(amount([value, margin / Z95]), text);
        }
        assert_eq!(share([-0.004_312_3, 0.000_004_9 / Z95]), "-0.43123% ± 0.00049%");
    }
}
