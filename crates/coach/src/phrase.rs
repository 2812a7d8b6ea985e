//! What the coach says, in no language yet. It displays as English, and the page looks it up in the reader's catalogue.

use std::{borrow::Cow, collections::BTreeMap, fmt, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use serde::{Deserialize, Serialize};
use ts_rs::{Config, TS};
use twenty48_game::Direction;
use twenty48_words::{capitalised, exact_percent, grouped, percent};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Phrase {
    Number(u64),
    /// The same in every language.
    Text(Cow<'static, str>),
    Message {
        say: Cow<'static, str>,
        with: BTreeMap<Cow<'static, str>, Self>,
    },
    Share {
        share: f64,
        exact: bool,
    },
    Points {
        points: f64,
    },
}

/// A message of `catalogues/en/coach.ftl`, with its arguments. One with no value is the variable of that name.
macro_rules! say {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Phrase::Message {
            say: $id.into(),
            with: [$((stringify!($name).into(), say!(@value $name $($value)?).into())),*].into(),
        }
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use say;

static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let catalogue = FluentResource::try_new(include_str!("../../../catalogues/en/coach.ftl").into());
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().expect("it is a language")]);
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(catalogue.expect("the catalogue is Fluent"));
    for name in ["CAPITAL", "NUMBER"] {
        let added = bundle.add_function(name, |values, _| match values {
            [FluentValue::String(text)] => capitalised(text).into(),
            [FluentValue::Number(number)] => grouped(number.value as u64).into(),
            _ => FluentValue::Error,
        });
        added.expect("no message has its name");
    }
    bundle
});

impl Phrase {
    pub const NOTHING: Self = Self::Text(Cow::Borrowed(""));

    pub(crate) fn percent(share: f64) -> Self {
        Self::Share { share, exact: false }
    }

    /// The sentence in which a move does this.
    pub(crate) fn done_by(self, direction: Direction) -> Self {
        say!("move-does", way = direction, deed = self)
    }

    pub(crate) fn followed_by(self, second: Self) -> Self {
        say!("two-sentences", first = self, second)
    }

    /// How a number is written in English. It needs no catalogue, so the static site's engine carries none.
    pub(crate) fn figure(&self) -> Option<String> {
        match *self {
            Self::Number(number) => Some(number.to_string()),
            Self::Share { share, exact: true } => Some(exact_percent(share)),
            Self::Share { share, exact: false } => Some(percent(share)),
            Self::Points { points } => Some(format!("{points:.1}")),
            Self::Text(_) | Self::Message { .. } => None,
        }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (say, with) = match self {
            Self::Message { say, with } => (say, with),
            Self::Text(text) => return out.pad(text),
            figure => return out.pad(&figure.figure().unwrap_or_default()),
        };
        let value = |phrase: &Self| match *phrase {
            Self::Number(number) => FluentValue::from(number),
            _ => phrase.to_string().into(),
        };
        let arguments = FluentArgs::from_iter(with.iter().map(|(name, phrase)| (&**name, value(phrase))));
        let pattern = ENGLISH.get_message(say).and_then(|message| message.value());
        let mut errors = Vec::new();
        let text = pattern.map(|pattern| ENGLISH.format_pattern(pattern, Some(&arguments), &mut errors));
        out.pad(
            &text
                .filter(|_| errors.is_empty())
                .unwrap_or_else(|| panic!("the catalogue cannot say {self:?}")),
        )
    }
}

/// It travels as the id of a message with its arguments, but `engine.js` makes text of that before the page sees it.
impl TS for Phrase {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        String::name(config)
    }

    fn inline(config: &Config) -> String {
        String::inline(config)
    }
}

impl From<u64> for Phrase {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<&'static str> for Phrase {
    fn from(text: &'static str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Direction> for Phrase {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => say!("up"),
            Direction::Right => say!("right"),
            Direction::Down => say!("down"),
            Direction::Left => say!("left"),
        }
    }
}
