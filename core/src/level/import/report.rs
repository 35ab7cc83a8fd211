//! What baking made, and what it left out.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::Format;
use crate::{Bounds, Kind, World};

/// Past this many different remarks of a kind, the rest are only counted.
const MOST_REMARKS: usize = 200;

/// What baking made, and what it left out. It displays as a few lines for the user.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// What the file was.
    pub format: Format,
    /// Brushes that block, ladders among them.
    pub solids: usize,
    /// Brushes that can be climbed.
    pub ladders: usize,
    /// Brushes that can be swum in.
    pub liquids: usize,
    /// Triangles read from meshes and patches, before they were merged into brushes.
    pub triangles: usize,
    /// Triggers and zones, each of one or more brushes.
    pub triggers: usize,
    /// Platforms and conveyors.
    pub platforms: usize,
    /// Places to start.
    pub spawns: usize,
    /// The box around every solid.
    pub bounds: Bounds,
    /// What is left out, and why.
    pub skipped: Vec<Remark>,
    /// What was decided for the user.
    pub notes: Vec<Remark>,
}

/// Something that the user should know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// What, and why.
    pub text: String,
    /// How often it applied.
    pub count: usize,
    /// Where it first applied, if the file has lines.
    pub line: Option<usize>,
    /// The file is at fault, so the world may not be what its author meant.
    pub is_fault: bool,
}

impl Report {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            solids: 0,
            ladders: 0,
            liquids: 0,
            triangles: 0,
            triggers: 0,
            platforms: 0,
            spawns: 0,
            bounds: Bounds::default(),
            skipped: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The remarks that a user should see even when baking was not what they asked for.
    pub fn faults(&self) -> impl Iterator<Item = &Remark> {
        self.skipped.iter().chain(&self.notes).filter(|remark| remark.is_fault)
    }

    pub(super) fn count(&mut self, world: &World<'_>) {
        for kind in world.brushes(0).map(|brush| brush.surface.kind) {
            self.solids += usize::from(kind.blocks());
            self.ladders += usize::from(kind == Kind::Ladder);
            self.liquids += usize::from(kind == Kind::Water);
        }
        let solids = world.brushes(0).filter(|brush| brush.surface.kind.blocks());
        let boxes = solids.map(|brush| brush.bounds);
        self.bounds = boxes.reduce(|all, next| all.union(&next)).unwrap_or_default();
        self.triggers = world.actions().count();
        self.platforms = world.body_count();
        self.spawns = world.spawns().len();
    }
}

impl Remark {
    pub(super) fn new(line: Option<usize>, text: impl Into<String>) -> Self {
        Self { text: text.into(), count: 1, line, is_fault: false }
    }

    pub(super) fn fault(line: Option<usize>, text: impl Into<String>) -> Self {
        Self { is_fault: true, ..Self::new(line, text) }
    }

    pub(super) fn add_to(mut self, remarks: &mut Vec<Self>) {
        if remarks.len() >= MOST_REMARKS && remarks.iter().all(|other| other.text != self.text) {
            self.text = if self.is_fault { "further faults" } else { "others" }.into();
        }
        match remarks.iter_mut().find(|other| other.text == self.text) {
            Some(other) => other.count += self.count,
            None => remarks.push(self),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)?;
        match (self.count, self.line) {
            (1, None) => Ok(()),
            (1, Some(line)) => write!(out, " (line {line})"),
            (count, None) => write!(out, " ({count} times)"),
            (count, Some(line)) => write!(out, " ({count} times, first at line {line})"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(out, "made     {} solid{}", self.solids, plural(self.solids))?;
        if self.triangles > 0 {
            write!(out, " (read {} triangle{})", self.triangles, plural(self.triangles))?;
        }
        let others = [
            (self.ladders, "ladder"),
            (self.liquids, "liquid"),
            (self.triggers, "trigger"),
            (self.platforms, "platform"),
            (self.spawns, "spawn"),
        ];
        for (count, noun) in others.into_iter().filter(|&(count, _)| count > 0) {
            write!(out, ", {count} {noun}{}", plural(count))?;
        }
        let [low, high] = [self.bounds.min, self.bounds.max].map(|corner| corner.to_f64());
        let [x, y, z] = [0, 1, 2].map(|axis| high[axis] - low[axis]);
        write!(out, "\nsize     {x:.0} x {y:.0} units, {z:.0} high")?;
        self.skipped.iter().try_for_each(|remark| write!(out, "\nskipped  {remark}"))?;
        self.notes.iter().try_for_each(|remark| write!(out, "\nnote     {remark}"))
    }
}
