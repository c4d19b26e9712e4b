//! Edits any list of declared options, by key or mouse.

use parlour_core::{Audience, Kind, OptionSpec, Options, Result};
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;

use super::line_editor::LineEditor;
use super::list::List;
use crate::tui::action::{ARROWS, BACK, CONFIRM, LEFT, Offer, RIGHT};
use crate::tui::canvas::{Canvas, centre, row, split_bottom, split_right};
use crate::tui::input::Input;
use crate::tui::theme::Tone;
use crate::words;

const VALUE_COLUMNS: u16 = 22;

pub struct Form {
    pub options: Options,
    rows: Vec<&'static OptionSpec>,
    list: List,
    /// What is being typed into the selected option.
    editor: Option<LineEditor>,
}

impl Form {
    pub const LEAST_SIZE: Size = Size::new(40, 8);

    pub fn new(options: Options) -> Self {
        let rows = options.specs().iter().filter(|spec| !spec.only_for_files).collect();
        Self { options, rows, list: List::default(), editor: None }
    }

    pub fn selected(&self) -> &'static OptionSpec {
        self.rows[self.list.selected]
    }

    pub fn is_typing(&self) -> bool {
        self.editor.is_some()
    }

    pub fn offers(&self) -> [Offer; 4] {
        let [up, down, ..] = ARROWS;
        [
            up,
            down,
            LEFT.offer_as("Less", "The value before"),
            RIGHT.offer_as("More", "The next value, or edit the text"),
        ]
    }

    pub fn explanation(&self) -> String {
        let spec = self.selected();
        let how = match spec.kind {
            Kind::Whole { min, max } => format!(" Type {min} to {max}."),
            Kind::Text(_) if !self.is_typing() => " The right arrow edits it.".into(),
            _ => String::new(),
        };
        words::sentence(spec.help) + &how
    }

    /// Returns false for input that it has no use for, such as `CONFIRM` once what was typed is accepted.
    pub fn input(&mut self, input: Input) -> Result<bool> {
        if let Some(editor) = &mut self.editor {
            match input {
                _ if editor.input(input) => return Ok(true),
                Input::Mouse(..) => return Ok(true),
                Input::Action(BACK) => return Ok(self.editor.take().is_some()),
                _ => self.accept()?,
            }
            if input == CONFIRM.into() && matches!(self.selected().kind, Kind::Text(_)) {
                return Ok(true);
            }
        }
        let (len, spec) = (self.rows.len(), self.selected());
        let is_number = matches!(spec.kind, Kind::Whole { .. } | Kind::Fraction);
        match input {
            Input::Action(LEFT) => self.step(-1)?,
            Input::Action(RIGHT) => self.step(1)?,
            // Past the rows' own buttons come those of their left arrows, then of their values.
            Input::Pick(index) if index >= len => {
                self.list.selected = index % len;
                self.step(if index < 2 * len { -1 } else { 1 })?;
            }
            Input::Char(digit) if is_number && digit.is_ascii_digit() => self.editor = Some(LineEditor::new(digit)),
            Input::Erase if is_number => self.editor = Some(LineEditor::default()),
            _ => return Ok(self.list.input(input, len)),
        }
        Ok(true)
    }

    /// Takes what was typed. Nothing at all means the default.
    fn accept(&mut self) -> Result<()> {
        let spec = self.selected();
        let typed = self.editor.as_ref().map(LineEditor::text).filter(|typed| !typed.is_empty());
        match typed.or(spec.default_for(Audience::Player)) {
            Some(value) => self.options.set(spec.name, value)?,
            None => self.options.clear(spec.name),
        }
        self.editor = None;
        Ok(())
    }

    fn step(&mut self, by: i32) -> Result<()> {
        let (spec, options) = (self.selected(), &mut self.options);
        let value = match spec.kind {
            Kind::Flag => (!options.flag(spec.name)).to_string(),
            Kind::Choice(choices) => {
                let next =
                    options.choice(spec.name).map_or(0, |index| (index as i32 + by).rem_euclid(choices.len() as i32));
                choices[next as usize].to_owned()
            }
            Kind::Whole { min, .. }
                if by < 0 && spec.default.is_none() && options.whole(spec.name).is_none_or(|n| n == min) =>
            {
                options.clear(spec.name);
                return Ok(());
            }
            Kind::Whole { min, max } => options
                .whole(spec.name)
                .map_or(10, |number| number.saturating_add_signed(by))
                .clamp(min, max)
                .to_string(),
            Kind::Fraction => {
                let tenths = (options.fraction(spec.name).unwrap_or(0.0) * 10.0).round() + f64::from(by);
                (tenths.clamp(0.0, 10.0) / 10.0).to_string()
            }
            Kind::Text(_) => {
                self.editor = Some(LineEditor::new(options.written(spec.name).unwrap_or_default()));
                return Ok(());
            }
        };
        options.set(spec.name, &value)
    }

    /// Draws the form in a frame in the middle of the area, with a button for `CONFIRM` if it is given a label.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, heading: &str, button: Option<&str>) {
        let (count, theme) = (self.rows.len() as u16, canvas.theme);
        let foot = if button.is_some() { 2 } else { 0 };
        let spacing = if 2 * count + foot + 3 <= area.height { 2 } else { 1 };
        let frame = centre(area, Size::new(50, (count - 1) * spacing + foot + 5));
        canvas.fill(frame, Style::new().bg(theme.surface));
        canvas.border(frame, theme.style(Tone::Dim));
        canvas.centred(row(frame, 0), &format!(" {heading} "), theme.style(Tone::Accent));
        let (rows, below) = split_bottom(frame.inner(Margin::new(2, 2)), foot);
        self.draw_rows(canvas, rows, spacing);
        if let Some(label) = button {
            let place = centre(row(below, 1), Size::new(14, 1));
            canvas.fill(place, theme.solid(theme.good));
            canvas.centred(place, label, theme.solid(theme.good));
            canvas.button(place, CONFIRM);
        }
    }

    fn draw_rows(&mut self, canvas: &mut Canvas, area: Rect, spacing: u16) {
        let (specs, selected, theme) = (&self.rows, self.list.selected, canvas.theme);
        self.list.draw(canvas, area, specs.len(), spacing, |canvas, index, line| {
            let spec = specs[index];
            let value = match (&self.editor, spec.kind) {
                (Some(editor), _) if index == selected => editor.shown(usize::from(VALUE_COLUMNS) - 6),
                (_, Kind::Flag) => if self.options.flag(spec.name) { "on" } else { "off" }.to_owned(),
                (_, Kind::Text(_)) => self.options.written(spec.name).unwrap_or_else(|| "none".into()),
                _ => self.options.written(spec.name).unwrap_or_else(|| "auto".into()),
            };
            canvas.text(
                line.x + 1,
                line.y,
                &words::capitalised(&spec.name.replace('-', " ")),
                theme.style(Tone::Plain),
            );
            let field = split_right(line, VALUE_COLUMNS).1;
            canvas.centred(field, &value, theme.style(Tone::Strong));
            canvas.button(field, Input::Pick(2 * specs.len() + index));
            if !matches!(spec.kind, Kind::Text(_)) {
                canvas.text(field.x + 1, line.y, "◄", theme.style(Tone::Dim));
                canvas.text(field.right().saturating_sub(2), line.y, "►", theme.style(Tone::Dim));
                canvas.button(Rect { width: 3, ..field }, Input::Pick(specs.len() + index));
            }
        });
    }
}
