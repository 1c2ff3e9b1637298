//! The plots of a simulation, as SVG.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::jobs::Simulation;
use crate::request::Matchup;
use crate::sim::{Counting, Estimate, Histogram, Totals, Z95};
use crate::text::grouped;

const INK: RGBColor = RGBColor(38, 102, 170);
const BARS: usize = 41;

type Drawn = Result<(), Box<dyn std::error::Error>>;
type Axes<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// A caption, and an SVG document.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plot {
    pub caption: String,
    pub svg: String,
}

/// The usual width of a plot, in pixels. A narrower plot keeps the size of its labels, and has fewer of them.
pub const PLOT_WIDTH: u32 = 760;

pub fn plots(simulation: &Simulation, totals: &Totals, matchups: &[Matchup], width: u32) -> Vec<Plot> {
    let mut figures = Vec::new();
    let mut add = |caption: String, svg: Option<String>| figures.extend(svg.map(|svg| Plot { caption, svg }));
    if matchups.len() > 1 {
        add(
            "Mean net of a round, with its 95% interval".to_owned(),
            comparison(&simulation.results, matchups, width),
        );
    }
    for ((estimate, sheet), matchup) in simulation.results.iter().zip(&totals.sheets).zip(matchups) {
        let label = &matchup.label;
        let sketch = &sheet.sketch;
        let start = estimate.trips.as_ref().map_or(0.0, |trips| trips.bankroll);
        add(
            format!("{label}: the bankroll through each of the first trips"),
            paths(&sketch.paths, start, width),
        );
        if estimate.trips.as_ref().is_some_and(|trips| trips.count >= 30) {
            add(format!("{label}: the spread of final bankrolls"), spread(&sheet.final_bankrolls, width));
        } else {
            add(
                format!("{label}: the spread of results over {} rounds", grouped(sketch.stretch)),
                spread(&sketch.spread, width),
            );
        }
        add(
            format!("{label}: the edge by count, with 95% intervals"),
            estimate.counting.as_ref().and_then(|counting| by_count(counting, width)),
        );
    }
    figures
}

/// A little more than the values cover, and never empty.
fn around(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let margin = if high > low { 0.05 * (high - low) } else { 1.0 };
    if high < low { 0.0..1.0 } else { low - margin..high + margin }
}

fn short(value: &f64) -> String {
    format!("{}", (value * 1000.0).round() / 1000.0 + 0.0)
}

/// A y axis with no name has no scale either. A plot that cannot be drawn is left out.
fn plot(
    width: u32,
    x: (&str, Range<f64>),
    y: (&str, Range<f64>),
    draw: impl FnOnce(&mut Axes) -> Drawn,
) -> Option<String> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (width, 240 + width / 10)).into_drawing_area();
        let mut axes = ChartBuilder::on(&area)
            .margin(14)
            .margin_right(32)
            .x_label_area_size(44)
            .y_label_area_size(if y.0.is_empty() { 10 } else { 70 })
            .build_cartesian_2d(x.1, y.1)
            .ok()?;
        let mut mesh = axes.configure_mesh();
        mesh.max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style(("sans-serif", 15))
            .x_desc(x.0)
            .y_desc(y.0);
        mesh.x_labels(width as usize / 90)
            .x_label_formatter(&short)
            .y_label_formatter(&short)
            .y_labels(if y.0.is_empty() { 0 } else { 8 })
            .draw()
            .ok()?;
        draw(&mut axes).ok()?;
        area.present().ok()?;
    }
    Some(svg)
}

fn line(axes: &mut Axes, points: impl IntoIterator<Item = (f64, f64)>, style: ShapeStyle) -> Drawn {
    axes.draw_series(LineSeries::new(points, style))?;
    Ok(())
}

fn paths(paths: &[Vec<(u64, f64)>], start: f64, width: u32) -> Option<String> {
    let points = || paths.iter().flatten();
    let rounds = points().map(|point| point.0).max()?.max(1) as f64;
    plot(width, ("rounds", 0.0..rounds), ("units", around(points().map(|point| start + point.1))), |axes| {
        line(axes, [(0.0, start), (rounds, start)], BLACK.into())?;
        for path in paths {
            line(axes, path.iter().map(|&(round, net)| (round as f64, start + net)), INK.mix(0.6).into())?;
        }
        Ok(())
    })
}

fn spread(histogram: &Histogram, pixels: u32) -> Option<String> {
    let all = histogram.len() as f64;
    if all == 0.0 {
        return None;
    }
    let low = histogram.quantile(0.001).floor();
    let high = histogram.quantile(0.999);
    // Nets are often all even, so a bar that is an odd number wide would draw a comb.
    let width = 2.0 * ((high - low + 1.0) / (2 * BARS) as f64).ceil();
    let mut shares = [0.0; BARS];
    for (amount, count) in histogram.bins().filter(|bin| (low..=high).contains(&bin.0)) {
        shares[(((amount - low) / width) as usize).min(BARS - 1)] += 100.0 * count as f64 / all;
    }
    let tallest = shares.iter().copied().fold(1.0, f64::max);
    plot(pixels, ("units", low - width..high + 2.0 * width), ("% of all", 0.0..1.05 * tallest), |axes| {
        let bar = |(index, &share): (usize, &f64)| {
            Rectangle::new(
                [(low + width * index as f64, 0.0), (low + width * (index as f64 + 0.9), share)],
                INK.filled(),
            )
        };
        axes.draw_series(shares.iter().enumerate().filter(|bar| *bar.1 > 0.0).map(bar))?;
        Ok(())
    })
}

fn by_count(counting: &Counting, width: u32) -> Option<String> {
    let points: Vec<[f64; 3]> = counting
        .by_count
        .iter()
        .map(|row| [row.count.into(), 100.0 * row.ev, 100.0 * Z95 * row.se])
        .collect();
    let counts = around(points.iter().map(|point| point[0]));
    let edges = around(points.iter().flat_map(|&[_, edge, error]| [edge - error, edge + error, 0.0]));
    plot(width, ("betting count", counts.clone()), ("edge, % of the bet", edges), |axes| {
        line(axes, [(counts.start, 0.0), (counts.end, 0.0)], BLACK.into())?;
        line(axes, points.iter().map(|&[count, edge, _]| (count, edge)), INK.into())?;
        let bars = points.iter().map(|&[count, edge, error]| {
            ErrorBar::new_vertical(count, edge - error, edge, edge + error, INK.filled(), 7)
        });
        axes.draw_series(bars)?;
        Ok(())
    })
}

fn comparison(results: &[Estimate], matchups: &[Matchup], width: u32) -> Option<String> {
    let intervals: Vec<[f64; 3]> = results
        .iter()
        .map(|each| each.leading()[0])
        .map(|[ev, se]| [ev - Z95 * se, ev, ev + Z95 * se].map(|share| 100.0 * share))
        .collect();
    let nets = around(intervals.iter().flatten().copied());
    plot(width, ("% of a unit", nets.clone()), ("", -(results.len() as f64)..0.0), |axes| {
        for (index, (&[low, mean, high], matchup)) in intervals.iter().zip(matchups).enumerate() {
            let height = -(index as f64);
            axes.draw_series([ErrorBar::new_horizontal(height - 0.7, low, mean, high, INK.filled(), 9)])?;
            axes.draw_series([Text::new(
                format!(" {}", crate::text::printable(&matchup.label)),
                (nets.start, height - 0.25),
                ("sans-serif", 16),
            )])?;
        }
        Ok(())
    })
}
