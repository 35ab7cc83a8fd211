//! Presets, and changes to them.

use core::ffi::c_char;
use core::fmt::Write;
use core::mem::MaybeUninit;

use strafix::rules::Field;
use strafix::{Preset, Ratio, Rules, RulesError, RunTime};

use crate::error::{Failure, StrafixError, StrafixStatus, Text, guarded};
use crate::memory::{StrafixBuffer, array, holds, required, text};
use crate::state::StrafixTime;

/// Validated rules. Start them with `strafix_rules_preset`. They may be copied.
#[repr(C)]
pub struct StrafixRules {
    tag: u64,
    opaque: [MaybeUninit<u64>; 95],
}

holds!(StrafixRules, Rules, "rules", b"sfx.rule");

/// A rule's key and its value as text, such as `{"jump.auto_hop", "true"}`.
#[repr(C)]
pub struct StrafixSetting {
    pub key: *const c_char,
    pub value: *const c_char,
}

/// Fills in the rules of a preset, such as "modern", "hl2" or "quake3".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_rules_preset(
    rules: Option<&mut MaybeUninit<StrafixRules>>,
    name: *const c_char,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let name = unsafe { text(name, "name")? };
        let preset = Preset::named(name).ok_or(Failure::Preset(name))?;
        StrafixRules::fill(required!(rules), preset.ruleset.validate().map_err(Failure::Rules)?);
        Ok(())
    })
}

/// Makes all of these changes, or none. They are validated together.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_rules_set(
    rules: Option<&mut StrafixRules>,
    settings: *const StrafixSetting,
    count: usize,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let rules = required!(rules).get_mut()?;
        let mut ruleset = **rules;
        for setting in unsafe { array(settings, count, "settings")? } {
            let (key, value) =
                unsafe { (text(setting.key, "key")?, text(setting.value, "value")?) };
            ruleset.set(key, value).map_err(|error| match error {
                RulesError::UnknownKey => Failure::Key(key),
                error => Failure::Rules(error),
            })?;
        }
        *rules = ruleset.validate().map_err(Failure::Rules)?;
        Ok(())
    })
}

/// Adds one rule's value to `value`, as text with a zero byte at its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_rules_get(
    rules: Option<&StrafixRules>,
    key: *const c_char,
    value: Option<&mut StrafixBuffer>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let key = unsafe { text(key, "key")? };
        let field = Field::named(key).ok_or(Failure::Key(key))?;
        let mut shown = Text::<64>::EMPTY;
        write!(shown, "{}", required!(rules).get()?.get(field)).map_err(|_| Failure::Panic)?;
        unsafe { required!(value).add(|out| out(shown.with_terminator())) }
    })
}

/// A time in nanoseconds. For `{1, 0}` that is the length of a tick.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_rules_nanoseconds(
    rules: Option<&StrafixRules>,
    time: StrafixTime,
    nanoseconds: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let time = RunTime { ticks: time.ticks, fraction: Ratio::from_bits(time.fraction.max(0)) };
        required!(nanoseconds).write(time.duration(required!(rules).get()?).as_nanos() as u64);
        Ok(())
    })
}
