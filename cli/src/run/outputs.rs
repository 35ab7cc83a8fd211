//! Everything that a run writes, fed one tick at a time.

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::Result;
use strafix::replay::{Header, Recorder};
use strafix::{Events, Input, Player, Rules, World};

use super::Args;
use super::plot::Plot;
use super::summary::Summary;
use crate::console::if_still_read;
use crate::files::Output;
use crate::trace::Writer;

pub(super) struct Outputs {
    /// Dropped when its reader leaves, so that the rest of the run is quick.
    piped_csv: Option<Writer<BufWriter<Stdout>>>,
    csv: Option<Writer<Output>>,
    replay: Option<(Recorder, Vec<u8>, Output)>,
    plot: Option<(Plot, Output)>,
    summary: Summary,
}

impl Outputs {
    /// Opens every file at once, so that a bad path is found before a long run.
    pub fn new(
        args: &Args,
        rules: &Rules,
        world: &World<'_>,
        input: Input,
        start: &Player,
    ) -> Result<Self> {
        let csv = args.csv.as_deref().filter(|_| !args.csv_to_stdout());
        let [csv, replay, plot] = [csv, args.record.as_deref(), args.plot.as_deref()]
            .map(|path| path.map(Output::create));
        let (csv, replay, plot) = (csv.transpose()?, replay.transpose()?, plot.transpose()?);
        let piped = args.csv_to_stdout().then(|| BufWriter::with_capacity(1 << 16, io::stdout()));
        let map = args.level.map.as_ref().and_then(|path| path.file_name()?.to_str());
        let mut outputs = Self {
            piped_csv: piped.map(|out| Writer::new(out, rules, map)).transpose()?,
            csv: csv.map(|file| Writer::new(file, rules, map)).transpose()?,
            replay: replay.map(|file| {
                let (header, mut bytes) = (Header::new(rules, world.hash(), start), Vec::new());
                (Recorder::new(&header, |part| bytes.extend(part)), bytes, file)
            }),
            plot: plot.map(|file| (Plot::new(rules, start), file)),
            summary: Summary::new(rules, start),
        };
        outputs.add_row(input, start)?;
        Ok(outputs)
    }

    pub fn add(&mut self, input: Input, player: &Player, events: &Events) -> Result<()> {
        if let Some((recorder, bytes, _)) = &mut self.replay {
            recorder.record(input, player, |part| bytes.extend(part));
        }
        if let Some((plot, _)) = &mut self.plot {
            plot.add(player, events);
        }
        self.summary.add(player, events);
        self.add_row(input, player)
    }

    fn add_row(&mut self, input: Input, player: &Player) -> Result<()> {
        if let Some(csv) = &mut self.piped_csv
            && if_still_read(csv.row(input, player))?.is_none()
        {
            self.piped_csv = None;
        }
        Ok(self.csv.iter_mut().try_for_each(|csv| csv.row(input, player))?)
    }

    /// Puts the files in place, once all of them are written.
    pub fn commit(self) -> Result<Summary> {
        let mut files = Vec::from_iter(self.csv.map(Writer::into_inner));
        if let Some(csv) = self.piped_csv {
            if_still_read(csv.into_inner().flush())?;
        }
        if let Some((recorder, mut bytes, mut file)) = self.replay {
            recorder.finish(&self.summary.player, |part| bytes.extend(part));
            file.write_all(&bytes)?;
            files.push(file);
        }
        if let Some((plot, mut file)) = self.plot {
            file.write_all(plot.to_svg()?.as_bytes())?;
            files.push(file);
        }
        files.iter_mut().try_for_each(Output::flush)?;
        files.into_iter().try_for_each(Output::commit)?;
        Ok(self.summary)
    }
}
