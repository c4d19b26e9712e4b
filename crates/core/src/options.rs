//! A game declares its options once; the flags, the protocol, the form, records and share codes all come from that.

use serde_json::Value as Json;

use crate::{Error, Fields, Result, refuse, text};

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Flag,
    Whole {
        min: u32,
        max: u32,
    },
    /// A number from 0 to 1.
    Fraction,
    Choice(&'static [&'static str]),
    /// Free text. The function accepts it or says what is wrong.
    Text(fn(&str) -> Result<()>),
}

#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    /// The long flag without its dashes, and the key in the protocol and in records.
    pub name: &'static str,
    pub short: Option<char>,
    /// One line, without the range or the default, which are added from the rest.
    pub help: &'static str,
    pub kind: Kind,
    /// None where the game works the value out from its other options.
    pub default: Option<&'static str>,
    /// The default on screen, where it differs from that of scripts.
    pub play_default: Option<&'static str>,
    /// Options that lose their value when this one gets one, as a level clears a custom size.
    pub clears: &'static [&'static str],
    /// Other names of choices, each with the choice that it means.
    pub aliases: &'static [(&'static str, &'static str)],
    /// Whether it only says how to read a file, and so has no place where a game is dealt.
    pub only_for_files: bool,
}

impl OptionSpec {
    pub const fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self {
            name,
            short: None,
            help,
            kind,
            default: None,
            play_default: None,
            clears: &[],
            aliases: &[],
            only_for_files: false,
        }
    }

    pub const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    pub const fn default(self, value: &'static str) -> Self {
        Self { default: Some(value), ..self }
    }

    pub const fn play_default(self, value: &'static str) -> Self {
        Self { play_default: Some(value), ..self }
    }

    pub const fn clears(self, names: &'static [&'static str]) -> Self {
        Self { clears: names, ..self }
    }

    pub const fn aliases(self, aliases: &'static [(&'static str, &'static str)]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn for_files(self) -> Self {
        Self { only_for_files: true, ..self }
    }

    pub fn default_for(&self, audience: Audience) -> Option<&'static str> {
        match audience {
            Audience::Player => self.play_default.or(self.default),
            Audience::Script => self.default,
        }
    }

    /// What the option takes, as it reads after "must be".
    pub fn allowed(&self) -> String {
        match self.kind {
            Kind::Flag => "true or false".into(),
            Kind::Whole { min, max } => format!("a whole number from {min} to {max}"),
            Kind::Fraction => "a number from 0 to 1".into(),
            Kind::Choice(choices) => text::either(choices),
            Kind::Text(_) => "text".into(),
        }
    }

    fn parse(&self, written: &str) -> Result<Json> {
        let word = written.trim().to_ascii_lowercase();
        let value = match self.kind {
            Kind::Flag => word.parse::<bool>().ok().map(Json::from),
            Kind::Whole { min, max } => word.parse::<u32>().ok().filter(|n| (min..=max).contains(n)).map(Json::from),
            Kind::Fraction => word.parse::<f64>().ok().filter(|n| (0.0..=1.0).contains(n)).map(Json::from),
            Kind::Choice(choices) => self.find_choice(written).map(|index| choices[index].into()),
            Kind::Text(check) => check(written).map(|()| Some(written.into()))?,
        };
        value.ok_or_else(|| self.refusal(written))
    }

    /// The place of a choice, whatever its case and hyphens.
    pub fn parse_choice(&self, written: &str) -> Result<usize> {
        self.find_choice(written).ok_or_else(|| self.refusal(written))
    }

    fn find_choice(&self, written: &str) -> Option<usize> {
        let Kind::Choice(choices) = self.kind else { return None };
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let alias = self.aliases.iter().find(|(alias, _)| plain(alias) == plain(written));
        let meant = plain(alias.map_or(written, |(_, choice)| choice));
        choices.iter().position(|choice| plain(choice) == meant)
    }

    fn refusal(&self, written: &str) -> Error {
        Error::new(format!("{} must be {}, not {}", self.name, self.allowed(), text::quote(written)))
    }
}

/// Who starts the game, which decides the defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Player,
    Script,
}

/// Checked values for a list of options. Whether they fit together is for the game to say when it deals.
#[derive(Clone, Debug)]
pub struct Options {
    specs: &'static [OptionSpec],
    values: Vec<Option<Json>>,
}

impl Options {
    /// The defaults.
    ///
    /// # Panics
    /// If a declared default is not a value of its own option.
    pub fn new(specs: &'static [OptionSpec], audience: Audience) -> Self {
        let default = |spec: &OptionSpec| spec.default_for(audience).map(|value| spec.parse(value).expect("a default"));
        Self { specs, values: specs.iter().map(default).collect() }
    }

    pub fn specs(&self) -> &'static [OptionSpec] {
        self.specs
    }

    pub fn set(&mut self, name: &str, written: &str) -> Result<()> {
        let Some(index) = self.index(name) else {
            let names = text::either(self.specs.iter().map(|spec| spec.name));
            refuse!("{} is not an option: expected {names}", text::quote(name));
        };
        self.values[index] = Some(self.specs[index].parse(written)?);
        for other in self.specs[index].clears {
            self.clear(other);
        }
        Ok(())
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Result<Self> {
        self.set(name, &value.to_string())?;
        Ok(self)
    }

    /// Sets every option of a JSON object, in the order of their declaration; a null is passed over.
    pub fn with_all(mut self, fields: &Fields) -> Result<Self> {
        let mut fields: Vec<_> = fields.iter().filter(|(_, value)| !value.is_null()).collect();
        fields.sort_by_key(|(name, _)| self.index(name));
        for (name, value) in fields {
            self.set(name, &as_text(value))?;
        }
        Ok(self)
    }

    pub fn clear(&mut self, name: &str) {
        if let Some(index) = self.index(name) {
            self.values[index] = None;
        }
    }

    /// Without the options that were for reading one file.
    pub fn for_dealing(mut self) -> Self {
        self.specs.iter().filter(|spec| spec.only_for_files).for_each(|spec| self.clear(spec.name));
        self
    }

    /// The options that have a value.
    pub fn fields(&self) -> Fields {
        let named = self.specs.iter().zip(&self.values);
        named.filter_map(|(spec, value)| Some((spec.name.to_owned(), value.clone()?))).collect()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.get(name).and_then(Json::as_bool).unwrap_or(false)
    }

    pub fn whole(&self, name: &str) -> Option<u32> {
        self.get(name)?.as_u64()?.try_into().ok()
    }

    pub fn fraction(&self, name: &str) -> Option<f64> {
        self.get(name)?.as_f64()
    }

    /// A choice or a text.
    pub fn word(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// Which of its choices an option has, counted in the order of their declaration.
    pub fn choice(&self, name: &str) -> Option<usize> {
        let Kind::Choice(choices) = self.specs[self.index(name)?].kind else { return None };
        choices.iter().position(|choice| Some(*choice) == self.word(name))
    }

    /// Any value, as [`Self::set`] takes it.
    pub fn written(&self, name: &str) -> Option<String> {
        self.get(name).map(as_text)
    }

    fn get(&self, name: &str) -> Option<&Json> {
        debug_assert!(self.index(name).is_some(), "no option is named {name}");
        self.values[self.index(name)?].as_ref()
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.specs.iter().position(|spec| spec.name == name)
    }
}

fn as_text(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPECS: &[OptionSpec] = &[
        OptionSpec::new("level", Kind::Choice(&["easy", "hard"]), "")
            .default("easy")
            .play_default("hard")
            .clears(&["width"]),
        OptionSpec::new("width", Kind::Whole { min: 1, max: 9 }, ""),
    ];

    #[test]
    fn a_refusal_names_the_range() {
        let refusal = Options::new(SPECS, Audience::Script).with("width", 0).unwrap_err();
        assert_eq!(refusal.to_string(), "width must be a whole number from 1 to 9, not \"0\"");
    }

    #[test]
    fn the_order_of_json_keys_does_not_matter() {
        let fields = serde_json::from_str(r#"{"width": 3, "level": "EASY"}"#).unwrap();
        let options = Options::new(SPECS, Audience::Player).with_all(&fields).unwrap();
        assert_eq!((options.choice("level"), options.whole("width")), (Some(0), Some(3)));
        assert_eq!(options.with("level", "hard").unwrap().whole("width"), None);
    }
}
