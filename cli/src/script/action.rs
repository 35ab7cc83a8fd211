//! One line of a script: what to hold, where to look, and for how long.

use anyhow::{Result, bail, ensure};
use strafix::technique::{Side, Technique};
use strafix::{Angle, Buttons, Input, Scalar, Vec3};

use super::MOST_TICKS;
use super::words::Words;
use crate::message::{quoted, suggestion};

const VOCABULARY: &str = "forward back left right up down jump duck sprint walk hop strafe bhop \
    strafe-hop abh ash afh standing face turn pitch toward until hold wait repeat end rules start \
    velocity";
const CONDITIONS: &str = "landing, airborne, falling, wall, checkpoint, finish, within 64, or x, \
    y, z or speed with < or > and a number";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Action {
    /// The axes and buttons.
    pub keys: Input,
    pub hop: bool,
    pub steering: Option<Steering>,
    /// A back hop that does not duck.
    pub standing: bool,
    pub aim: Option<Aim>,
    pub pitch: Option<Angle>,
    /// `None` for a line that only changes the view.
    pub length: Option<Length>,
}

/// Who chooses the movement keys, if the line does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Steering {
    /// To one side, or weaving along the heading.
    Strafe(Option<Side>),
    Perform(Technique),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    Face(Angle),
    /// In degrees, since it may be more than a turn.
    Turn(f64),
    Toward(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Length {
    Ticks(u64),
    Seconds(f64),
    Hops(u64),
    Until(Condition),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Condition {
    Landing,
    Airborne,
    Falling,
    Wall,
    Checkpoint,
    Finish,
    /// This near to the point aimed at, seen from above.
    Within(Scalar),
    Above(Measure, Scalar),
    Below(Measure, Scalar),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Axis(usize),
    Speed,
}

impl Action {
    pub fn parse(mut words: Words) -> Result<Self> {
        let mut action = Self::default();
        while words.peek(0).is_some() {
            if words.next_is_number() {
                once(&mut action.length, fixed_length(&mut words)?, "lengths")?;
            } else if let Some(word) = words.take() {
                action.add(&word, &mut words)?;
            }
        }
        action.check()?;
        if action.keys != Input::IDLE || action.hop {
            action.length.get_or_insert(Length::Ticks(1));
        }
        Ok(action)
    }

    fn add(&mut self, word: &str, words: &mut Words) -> Result<()> {
        let keys = &mut self.keys;
        match word {
            "forward" | "forwards" => push(&mut keys.forward, 1.0, words)?,
            "back" | "backward" | "backwards" => push(&mut keys.forward, -1.0, words)?,
            "right" => push(&mut keys.side, 1.0, words)?,
            "left" => push(&mut keys.side, -1.0, words)?,
            "up" => push(&mut keys.up, 1.0, words)?,
            "down" => push(&mut keys.up, -1.0, words)?,
            "jump" => *keys = keys.jump(),
            "duck" | "crouch" => *keys = keys.duck(),
            "sprint" => *keys = keys.sprint(),
            "walk" => *keys = keys.walk(),
            "hop" => self.hop = true,
            "standing" => self.standing = true,
            "strafe" => self.steer(Steering::Strafe(side(words)))?,
            "bhop" => self.steer(Steering::Perform(Technique::BunnyHop))?,
            "strafe-hop" => self.steer(Steering::Perform(Technique::StrafeHop))?,
            "abh" => self.steer(Steering::Perform(Technique::Abh))?,
            "ash" => self.steer(Steering::Perform(Technique::Ash))?,
            "afh" => self.steer(Steering::Perform(Technique::Afh))?,
            "face" | "turn" | "toward" | "towards" => {
                once(&mut self.aim, aim(word, words)?, "of face, turn and toward")?;
            }
            "pitch" => {
                let pitch = Angle::from_degrees(words.number(90.0, "pitch -45")?);
                once(&mut self.pitch, pitch, "pitches")?;
            }
            "until" => once(&mut self.length, Length::Until(condition(words)?), "lengths")?,
            "set" => bail!("changes go on the rules line, as in `rules hl2 gravity=800`"),
            _ => {
                let hint = suggestion(word, VOCABULARY.split(' '));
                bail!("unknown word {}{hint}; `strafix run --help` lists the words", quoted(word));
            }
        }
        Ok(())
    }

    fn steer(&mut self, steering: Steering) -> Result<()> {
        once(&mut self.steering, steering, "techniques")
    }

    fn check(&self) -> Result<()> {
        let jumps = self.keys.buttons.contains(Buttons::JUMP);
        let performs = matches!(self.steering, Some(Steering::Perform(_)));
        ensure!(*self != Self::default(), "nothing happens; add a length, as in `wait 10 ticks`");
        if self.steering.is_some() {
            ensure!(self.length.is_some(), "a technique needs a length, as in `abh 5 hops`");
            let free = self.keys.forward == 0 && self.keys.side == 0;
            ensure!(free, "a technique holds its own keys; remove forward, back, left and right");
        }
        ensure!(!(jumps && (self.hop || performs)), "hopping presses jump itself; remove `jump`");
        ensure!(performs || !self.standing, "`standing` goes with abh, ash or afh");
        match (self.length, self.aim) {
            (Some(Length::Hops(_)), _) if !(jumps || self.hop || performs) => {
                bail!("nothing on this line jumps; add `hop`")
            }
            (
                Some(Length::Until(Condition::Within(_))),
                None | Some(Aim::Face(_) | Aim::Turn(_)),
            ) => {
                bail!("`until within` needs a point, as in `toward 512 0`")
            }
            _ => Ok(()),
        }
    }
}

fn once<T>(slot: &mut Option<T>, value: T, plural: &str) -> Result<()> {
    ensure!(slot.replace(value).is_none(), "it has two {plural}; give each its own line");
    Ok(())
}

/// Holds a key, or pushes its axis part of the way, as in `forward 50%`.
fn push(axis: &mut i8, sign: f64, words: &mut Words) -> Result<()> {
    ensure!(*axis == 0, "it has two keys for one axis; remove one");
    let partly = words.peek(1) == Some("%");
    let percent = if partly { words.number(100.0, "forward 50%")? } else { 100.0 };
    words.take_if("%");
    *axis = (sign * percent / 100.0 * f64::from(Input::FULL)).round() as i8;
    Ok(())
}

fn side(words: &mut Words) -> Option<Side> {
    let sides = [("left", Side::Left), ("right", Side::Right)];
    sides.into_iter().find_map(|(word, side)| words.take_if(word).then_some(side))
}

fn aim(word: &str, words: &mut Words) -> Result<Aim> {
    const MOST_DEGREES: f64 = 1e9;
    Ok(match word {
        "face" => Aim::Face(Angle::from_degrees(words.number(MOST_DEGREES, "face 90")?)),
        "turn" => {
            let sign = if side(words) == Some(Side::Right) { -1.0 } else { 1.0 };
            Aim::Turn(sign * words.number(MOST_DEGREES, "turn left 90")?)
        }
        _ => {
            let (x, y) = (words.scalar("toward 512 0")?, words.scalar("toward 512 0")?);
            Aim::Toward(Vec3::new(x, y, Scalar::ZERO))
        }
    })
}

fn fixed_length(words: &mut Words) -> Result<Length> {
    let amount = words.number(MOST_TICKS as f64, "for 60 ticks")?;
    let length = match words.take().as_deref() {
        Some("tick" | "ticks") => Length::Ticks(count(amount)?),
        Some("hop" | "hops" | "jumps") => Length::Hops(count(amount)?),
        Some("s" | "sec" | "second" | "seconds") => Length::Seconds(amount),
        Some("ms") => Length::Seconds(amount / 1000.0),
        _ => bail!(
            "{amount} needs a unit: ticks, seconds, ms or hops (and numbers are written as 1000.5)"
        ),
    };
    ensure!(amount > 0.0, "a length must be above 0");
    Ok(length)
}

pub(super) fn count(amount: f64) -> Result<u64> {
    ensure!(amount >= 1.0 && amount.fract() == 0.0, "{amount} must be a whole number, at least 1");
    Ok(amount as u64)
}

fn condition(words: &mut Words) -> Result<Condition> {
    let measure = match words.take().unwrap_or_default().as_str() {
        "landing" | "landed" => return Ok(Condition::Landing),
        "airborne" => return Ok(Condition::Airborne),
        "falling" => return Ok(Condition::Falling),
        "wall" => return Ok(Condition::Wall),
        "checkpoint" => return Ok(Condition::Checkpoint),
        "finish" => return Ok(Condition::Finish),
        "within" => return words.scalar("until within 64").map(Condition::Within),
        "x" => Measure::Axis(0),
        "y" => Measure::Axis(1),
        "z" => Measure::Axis(2),
        "speed" => Measure::Speed,
        _ => bail!("`until` takes {CONDITIONS}"),
    };
    let compare = match words.take().as_deref() {
        Some(">") => Condition::Above,
        Some("<") => Condition::Below,
        _ => bail!("expected < or >, as in `until x > 512`"),
    };
    Ok(compare(measure, words.scalar("until x > 512")?))
}
