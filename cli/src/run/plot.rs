//! A run as a picture: its speed over time, and its path from above.

use std::ops::Range;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use strafix::{Event, Events, Player, Rules};

use crate::rules::describe;

const SIZE: (u32, u32) = (960, 400);
const SPEED_WIDTH: u32 = 560;
const LINE: RGBColor = RGBColor(31, 105, 180);
const MARK: RGBColor = RGBColor(215, 85, 20);
const GRID: RGBColor = RGBColor(228, 228, 228);
const MOST_SPANS: usize = 1024;
const MOST_MARKS: usize = 128;
const MOST_LABELS: usize = 12;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

#[derive(Clone, Copy)]
struct Sample {
    seconds: f64,
    speed: f64,
    place: (f64, f64),
}

/// Some ticks in a row. Their extremes are kept, so that thinning hides no spike.
#[derive(Clone, Copy)]
struct Span {
    slowest: Sample,
    fastest: Sample,
    last: Sample,
    /// The player was teleported, so the path is broken.
    warped: bool,
}

impl Span {
    fn of(sample: Sample, warped: bool) -> Self {
        Self { slowest: sample, fastest: sample, last: sample, warped }
    }

    fn then(self, later: Self) -> Self {
        let lower = later.slowest.speed < self.slowest.speed;
        let higher = later.fastest.speed > self.fastest.speed;
        Self {
            slowest: if lower { later.slowest } else { self.slowest },
            fastest: if higher { later.fastest } else { self.fastest },
            last: later.last,
            warped: self.warped || later.warped,
        }
    }
}

/// A series of any length in bounded memory: when it is full, neighbours are merged.
struct Thinned<T> {
    items: Vec<T>,
    capacity: usize,
    merge: fn(T, T) -> T,
    stride: u64,
    count: u64,
}

impl<T: Copy> Thinned<T> {
    fn new(capacity: usize, merge: fn(T, T) -> T) -> Self {
        Self { items: Vec::new(), capacity, merge, stride: 1, count: 0 }
    }

    fn push(&mut self, item: T) {
        if self.count == self.stride * self.capacity as u64 {
            self.items = self.items.chunks(2).map(|pair| (self.merge)(pair[0], pair[1])).collect();
            self.stride *= 2;
        }
        match self.items.last_mut() {
            Some(last) if !self.count.is_multiple_of(self.stride) => {
                *last = (self.merge)(*last, item)
            }
            _ => self.items.push(item),
        }
        self.count += 1;
    }
}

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
        let mut samples: Vec<_> = spans.iter().flat_map(|it| [it.slowest, it.fastest]).collect();
        samples.extend(spans.last().map(|span| span.last));
        samples.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        samples.dedup_by_key(|sample| sample.seconds);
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
        let style =
            ("sans-serif", 15).into_font().color(&MARK).pos(Pos::new(HPos::Right, VPos::Bottom));
        let labelled = self.jumps.items.iter().filter(|_| self.jumps.items.len() <= MOST_LABELS);
        chart.draw_series(labelled.map(|jump| {
            EmptyElement::at(point(jump)) + Text::new(format!("{:.0}", jump.speed), (0, -6), &style)
        }))?;
        Ok(())
    }

    fn draw_path(&self, area: &Area<'_>, spans: &[Span]) -> Result<()> {
        let extent = |axis: fn(&Span) -> f64| {
            let (min, max) = (f64::INFINITY, f64::NEG_INFINITY);
            spans.iter().map(axis).fold((min, max), |(min, max), at| (min.min(at), max.max(at)))
        };
        let extents = [extent(|span| span.last.place.0), extent(|span| span.last.place.1)];
        // Both axes cover the same distance, so that angles look true.
        let half = extents.iter().map(|(min, max)| 0.55 * (max - min)).fold(32.0, f64::max);
        let ranges = extents.map(|(min, max)| (min + max) / 2.0 - half..(min + max) / 2.0 + half);
        let mut chart = chart(area, "Path from above, starting at the ring", ranges, ["x", "y"])?;
        for piece in spans.chunk_by(|_, next| !next.warped) {
            let places = piece.iter().map(|span| span.last.place);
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

fn sample(seconds: f64, player: &Player) -> Sample {
    let [x, y, _] = player.position.to_f64();
    Sample { seconds, speed: player.speed().to_num(), place: (x, y) }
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
