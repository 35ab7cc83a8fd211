//! Declares each rule once, and derives from that the structs and the table of fields.

/// Declares enums whose variants a rules file spells as words.
macro_rules! choices {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident { $( $(#[doc = $variant_doc:literal])+ $variant:ident = $word:literal, )+ }
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum $name {
            $(
                $(#[doc = $variant_doc])+
                #[doc = concat!("\n\nSpelt `", $word, "` in a rules file.")]
                #[cfg_attr(feature = "serde", serde(rename = $word))]
                $variant,
            )+
        }

        /// The choice whose raw value is 0.
        impl Default for $name {
            fn default() -> Self {
                $crate::rules::field::Storable::from_raw(0)
            }
        }

        impl $crate::rules::field::Storable for $name {
            const KIND: $crate::rules::Kind = $crate::rules::Kind::Choice(&[$($word),+]);
            fn to_raw(self) -> i32 {
                self as i32
            }
            fn from_raw(raw: i32) -> Self {
                const ALL: &[$name] = &[$($name::$variant),+];
                ALL[(raw as usize).min(ALL.len() - 1)]
            }
        }
    )+};
}

/// Declares the ruleset: its own values, then its groups. Numbers are followed by their range.
/// `#[default]` marks a rule that data stored through serde may lack.
macro_rules! ruleset {
    (
        $(#[doc = $doc:literal])+
        $name:ident {$(
            $(#[doc = $own_doc:literal])+
            $own_id:literal $($own_feel:ident)? => $own:ident: $own_type:ty $(= $own_min:literal..=$own_max:literal)?,
        )+}
        $(
            #[doc = $group_doc:literal]
            $group:ident: $group_type:ident {$(
                $(#[doc = $field_doc:literal])+
                $id:literal $($feel:ident)? => $(#[$default:ident])? $field:ident: $type:ty $(= $min:literal..=$max:literal)?,
            )+}
        )+
    ) => {
        ruleset!(@struct [$($doc)+] $name
            $([$($own_doc)+] $own: $own_type [$($own_min $own_max)?])+
            $([$group_doc] $group: $group_type [])+
        );
        $(ruleset!(@struct [$group_doc] $group_type
            $([$($field_doc)+] $(#[$default])? $field: $type [$($min $max)?])+
        );)+
        pub(super) const IDS: &[u8] = &[$($own_id,)+ $($($id,)+)+];
        pub(super) const IS_FEEL: &[bool] =
            &[$(ruleset!(@marked $($own_feel)?),)+ $($(ruleset!(@marked $($feel)?),)+)+];
        ruleset!(@table $name
            $([$own] stringify!($own), [$($own_doc)+] $own_type [$($own_min, $own_max)?])+
            $($(
                [$group.$field] concat!(stringify!($group), ".", stringify!($field)),
                [$($field_doc)+] $type [$($min, $max)?]
            )+)+
        );
    };

    (@marked feel) => { true };
    (@marked) => { false };

    (@struct [$($doc:literal)+] $name:ident
        $([$($field_doc:literal)+] $(#[$default:ident])? $field:ident: $type:ty
            [$($min:literal $max:literal)?])+
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name {$(
            $(#[doc = $field_doc])+
            $(#[doc = concat!("\n\nFrom ", $min, " to ", $max, ".")])?
            $(#[cfg_attr(feature = "serde", serde($default))])?
            pub $field: $type,
        )+}
    };

    (@table $name:ident
        $([$($path:tt)+] $key:expr, [$($doc:literal)+] $type:ty [$($min:literal, $max:literal)?])+
    ) => {
        // Apart, so that firmware which only checks ranges links none of the text.
        pub(super) const KEYS: &[&str] = &[$($key),+];
        pub(super) const DOCS: &[&str] = &[$(concat!($($doc),+)),+];
        pub(super) const KINDS: &[Kind] = &[$(<$type as Storable>::KIND),+];
        pub(super) const RANGES: &[(i32, i32)] =
            &[$(<$type as Storable>::KIND.raw_range(&[$($min as f64, $max as f64)?])),+];

        impl $name {
            /// Every value as raw bits, in the order of [`Field::all`](super::Field::all).
            pub fn to_raw(&self) -> [i32; KEYS.len()] {
                [$(self.$($path)+.to_raw()),+]
            }

            /// Replaces every value. The caller has checked the ranges.
            pub(super) fn overwrite(&mut self, raw: &[i32; KEYS.len()]) {
                let mut raw = raw.iter().copied();
                $(self.$($path)+ = Storable::from_raw(raw.next().unwrap_or_default());)+
            }
        }
    };
}

pub(super) use {choices, ruleset};
