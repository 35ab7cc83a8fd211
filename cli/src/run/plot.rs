//! A run as a picture: its speed over time, and its path from above.

use std::ops::Range;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use strafix::{Event, Events, Player, Rules};

use super::series::{Sample, Span, Thinned, sample, samples_of};
use crate::rules::describe;

const SIZE: (u32, u32) = (960, 400);
const SPEED_WIDTH: u32 = 560;
const LINE: RGBColor = RGBColor(31, 105, 180);
const MARK: RGBColor = RGBColor(215, 85, 20);
const GRID: RGBColor = RGBColor(228, 228, 228);
const MOST_SPANS: usize = 1024;
const MOST_MARKS: usize = 128;
/// The share of the time axis that a jump's label takes up.
const LABEL_WIDTH: f64 = 0.08;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(super) struct Plot {
    rules: Rules,
    start: Sample,
    spans: Thinned<Span>,
    jumps: Thinned<Sample>,
}

impl Plot {
    pub fn new(rules: &Rules, start: &Player) -> Self {
        let (spans, jumps) =
            (Thinned::new(MOST_SPANS, Span::then), Thinned::new(MOST_MARKS, |first, _| first));
        Self { rules: *rules, start: sample(0.0, start), spans, jumps }
    }

    pub fn add(&mut self, player: &Player, events: &Events) {
        let seconds = (self.spans.count + 1) as f64 * self.rules.tick_ms.to_num::<f64>() / 1000.0;
        let (sample, mut warped) = (sample(seconds, player), false);
        for event in events {
            match *event {
                Event::Jumped { speed } => {
                    self.jumps.push(Sample { speed: speed.to_num(), ..sample })
                }
                Event::Teleported { .. } | Event::Respawned { .. } => warped = true,
                _ => {}
            }
        }
        self.spans.push(Span::of(sample, warped));
    }

    pub fn to_svg(&self) -> Result<String> {
        let spans = [&[Span::of(self.start, false)], &self.spans.items[..]].concat();
        let mut svg = String::new();
        {
            let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
            page.fill(&WHITE)?;
            let (left, right) = page.split_horizontally(SPEED_WIDTH);
            self.draw_speed(&left, &spans)?;
            self.draw_path(&right, &spans)?;
            page.present()?;
        }
        Ok(svg)
    }

    fn draw_speed(&self, area: &Area<'_>, spans: &[Span]) -> Result<()> {
        let samples = samples_of(spans);
        let all = || samples.iter().chain(&self.jumps.items);
        let end = all().map(|sample| sample.seconds).fold(0.1, f64::max);
        let top = all().map(|sample| sample.speed).fold(10.0, f64::max);
        let marked = match self.jumps.stride {
            1 => "jumps marked".into(),
            stride => format!("1 jump in {stride} marked"),
        };
        let title = format!("Speed under {}, {marked}", title_of(&self.rules));
        let ranges = [0.0..end * 1.02, 0.0..top * 1.12];
        let mut chart = chart(area, &title, ranges, ["seconds", "units per second"])?;
        let point = |sample: &Sample| (sample.seconds, sample.speed);
        chart.draw_series(LineSeries::new(samples.iter().map(point), LINE.stroke_width(2)))?;
        self.mark_jumps(&mut chart, point)?;
        self.label_jumps(&mut chart, LABEL_WIDTH * end)
    }

    /// Writes each take-off's speed above it, where there is room.
    fn label_jumps(&self, chart: &mut Chart<'_, '_>, spacing: f64) -> Result<()> {
        let corner = Pos::new(HPos::Right, VPos::Bottom);
        let style = ("sans-serif", 15).into_font().color(&MARK).pos(corner);
        let mut free_from = 0.6 * spacing;
        for &Sample { seconds, speed, .. } in &self.jumps.items {
            if seconds >= free_from {
                let label = Text::new(format!("{speed:.0}"), (0, -6), &style);
                chart.draw_series([EmptyElement::at((seconds, speed)) + label])?;
                free_from = seconds + spacing;
            }
        }
        Ok(())
    }

    fn draw_path(&self, area: &Area<'_>, spans: &[Span]) -> Result<()> {
        let samples = samples_of(spans);
        let extent = |axis: fn(&Sample) -> f64| {
            let (min, max) = (f64::INFINITY, f64::NEG_INFINITY);
            samples.iter().map(axis).fold((min, max), |(min, max), at| (min.min(at), max.max(at)))
        };
        let extents = [extent(|sample| sample.place.0), extent(|sample| sample.place.1)];
        // Both axes cover the same distance, so that angles look true.
        let half = extents.iter().map(|(min, max)| 0.55 * (max - min)).fold(32.0, f64::max);
        let ranges = extents.map(|(min, max)| (min + max) / 2.0 - half..(min + max) / 2.0 + half);
        let mut chart = chart(area, "Path from above, starting at the ring", ranges, ["x", "y"])?;
        for piece in spans.chunk_by(|_, next| !next.warped) {
            // Only the end of a piece's first span is sure to come after the teleport.
            let samples = std::iter::once(piece[0].last).chain(samples_of(&piece[1..]));
            let places = samples.map(|sample| sample.place);
            chart.draw_series(LineSeries::new(places, LINE.stroke_width(2)))?;
        }
        chart.draw_series([Circle::new(self.start.place, 6, BLACK)])?;
        self.mark_jumps(&mut chart, |sample| sample.place)
    }

    fn mark_jumps(
        &self,
        chart: &mut Chart<'_, '_>,
        point: fn(&Sample) -> (f64, f64),
    ) -> Result<()> {
        let marks = self.jumps.items.iter().map(|jump| Circle::new(point(jump), 3, MARK.filled()));
        chart.draw_series(marks)?;
        Ok(())
    }
}

/// The rules' description, cut to fit.
fn title_of(rules: &Rules) -> String {
    let description = describe(rules);
    match description.split_once(' ') {
        Some((preset, changes)) if changes.len() > 30 => format!("a changed {preset}"),
        _ => description,
    }
}

fn chart<'a, 'b>(
    area: &'a Area<'b>,
    title: &str,
    [x, y]: [Range<f64>; 2],
    [x_name, y_name]: [&str; 2],
) -> Result<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 18))
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(64)
        .build_cartesian_2d(x, y)?;
    let plain = |value: &f64| ((value * 1000.0).round() / 1000.0 + 0.0).to_string();
    (chart.configure_mesh())
        .x_desc(x_name)
        .y_desc(y_name)
        .x_labels(6)
        .y_labels(6)
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .label_style(("sans-serif", 15))
        .max_light_lines(0)
        .bold_line_style(GRID)
        .draw()?;
    Ok(chart)
}
