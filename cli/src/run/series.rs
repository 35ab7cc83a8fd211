//! What a plot remembers of a run, however long it is.

use strafix::Player;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub seconds: f64,
    pub speed: f64,
    pub place: (f64, f64),
}

/// Some ticks in a row. Their extremes are kept, so that thinning hides no spike.
#[derive(Clone, Copy)]
pub(super) struct Span {
    slowest: Sample,
    fastest: Sample,
    pub last: Sample,
    /// The player was teleported, so the path is broken.
    pub warped: bool,
}

impl Span {
    pub fn of(sample: Sample, warped: bool) -> Self {
        Self { slowest: sample, fastest: sample, last: sample, warped }
    }

    pub fn then(self, later: Self) -> Self {
        let lower = later.slowest.speed < self.slowest.speed;
        let higher = later.fastest.speed > self.fastest.speed;
        Self {
            slowest: if lower { later.slowest } else { self.slowest },
            fastest: if higher { later.fastest } else { self.fastest },
            last: later.last,
            warped: self.warped || later.warped,
        }
    }

    /// In the order that they came.
    fn samples(&self) -> impl Iterator<Item = Sample> + use<> {
        let mut samples = [self.slowest, self.fastest, self.last];
        samples.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        samples.into_iter()
    }
}

/// A series of any length in bounded memory: when it is full, neighbours are merged.
pub(super) struct Thinned<T> {
    pub items: Vec<T>,
    capacity: usize,
    merge: fn(T, T) -> T,
    pub stride: u64,
    pub count: u64,
}

impl<T: Copy> Thinned<T> {
    pub fn new(capacity: usize, merge: fn(T, T) -> T) -> Self {
        Self { items: Vec::new(), capacity, merge, stride: 1, count: 0 }
    }

    pub fn push(&mut self, item: T) {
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

pub(super) fn samples_of(spans: &[Span]) -> Vec<Sample> {
    let mut samples: Vec<_> = spans.iter().flat_map(Span::samples).collect();
    samples.dedup_by_key(|sample| sample.seconds);
    samples
}

pub(super) fn sample(seconds: f64, player: &Player) -> Sample {
    let [x, y, _] = player.position.to_f64();
    Sample { seconds, speed: player.speed().to_num(), place: (x, y) }
}
