//! Players' settings, described once for the command line and the page.

use twenty48_game::Size;

/// Why a player cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);

impl From<twenty48_tables::Error> for SetupError {
    fn from(error: twenty48_tables::Error) -> Self {
        Self(error.to_string())
    }
}

/// One number that a player can be given.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    pub help: &'static str,
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// Only somebody who tunes the player would change it, so front ends keep it out of sight.
    pub is_for_tuning: bool,
    /// `None` where the setting has no meaning on a board of that size.
    pub default: fn(Size) -> Option<f64>,
}

impl Setting {
    /// The weight of a term in an evaluation.
    pub(crate) const fn weight(
        name: &'static str,
        help: &'static str,
        default: fn(Size) -> Option<f64>,
    ) -> Self {
        Self { name, help, min: 0.0, max: 1e6, whole: false, is_for_tuning: false, default }
    }

    /// A whole number from 1 to `max`.
    pub(crate) const fn count(
        name: &'static str,
        help: &'static str,
        max: u32,
        default: fn(Size) -> Option<f64>,
    ) -> Self {
        Self { name, help, min: 1.0, max: max as f64, whole: true, is_for_tuning: false, default }
    }

    fn check(&self, value: f64) -> Result<f64, SetupError> {
        if (self.min..=self.max).contains(&value) && (!self.whole || value.fract() == 0.0) {
            return Ok(value);
        }
        let kind = if self.whole { "a whole number" } else { "a number" };
        Err(SetupError(format!(
            "{} must be {kind} from {} to {}, not {value}",
            self.name, self.min, self.max
        )))
    }
}

/// A checked value for each setting that a player has on one size of board.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings(Vec<(&'static str, f64)>);

impl Settings {
    pub(crate) fn resolve(
        player: &str,
        known: &[Setting],
        size: Size,
        chosen: &[(String, f64)],
    ) -> Result<Self, SetupError> {
        let mut values: Vec<_> =
            known.iter().filter_map(|setting| Some((setting, (setting.default)(size)?))).collect();
        for (name, value) in chosen {
            let Some((setting, slot)) = values.iter_mut().find(|(setting, _)| setting.name == name) else {
                let names: Vec<_> = values.iter().map(|(setting, _)| setting.name).collect();
                let has = if names.is_empty() { "none".into() } else { names.join(", ") };
                return Err(SetupError(format!(
                    "{player} has no setting {name:?} on a {size} board; it has {has}"
                )));
            };
            *slot = setting.check(*value)?;
        }
        Ok(Self(values.into_iter().map(|(setting, value)| (setting.name, value)).collect()))
    }

    pub(crate) fn with_halved(&self, budget: Option<&str>) -> Self {
        let halved =
            |(name, value): (_, f64)| (name, if Some(name) == budget { (value / 2.0).ceil() } else { value });
        Self(self.iter().map(halved).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, f64)> + '_ {
        self.0.iter().copied()
    }

    pub fn find(&self, name: &str) -> Option<f64> {
        self.iter().find(|&(known, _)| known == name).map(|(_, value)| value)
    }

    /// For a setting that the player has on every size.
    pub(crate) fn get(&self, name: &str) -> f64 {
        self.find(name).expect("players ask only for settings that they list")
    }
}
