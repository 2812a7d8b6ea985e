//! The look of an invented 2048 app, and how it draws a cell.

use twenty48_picture::{
    Point,
    classifier::{MAX_RANK, UNREADABLE},
};

use crate::{
    canvas::{Canvas, Colour, Lettering, rounded_box},
    dice::Dice,
    font::Font,
};

/// The original game's tiles from 2 to 4096, which most apps copy.
const CLASSIC: [u32; 12] = [
    0xeee4da, 0xede0c8, 0xf2b179, 0xf59563, 0xf67c5f, 0xf65e3b, 0xedcf72, 0xedcc61, 0xedc850, 0xedc53f,
    0xedc22e, 0x3c3a32,
];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Cells with gaps between them.
    Tiles,
    /// Cells that touch.
    Blocks,
    /// Numbers in columns, as a terminal prints them.
    Text,
}

pub struct Style<'a> {
    pub kind: Kind,
    pub page: Colour,
    pub board: Colour,
    /// The fill and the ink of each class.
    pub tiles: Vec<(Colour, Colour)>,
    /// A cell's width, with its gap.
    pub pitch: f32,
    pub gap: f32,
    pub radius: f32,
    pub lettering: Lettering<'a>,
    digit_height: f32,
    /// How much of a cell's width a number may take.
    room: f32,
    number_offset: Point,
    is_right_aligned: bool,
    empty_mark: &'static str,
    border: f32,
    shadow: f32,
    sheen: f32,
    ink_outline: f32,
    ink_shadow: f32,
    trim: Colour,
}

fn colours(kind: Kind, dice: &mut Dice) -> (Colour, Colour, Vec<(Colour, Colour)>) {
    if kind == Kind::Tiles && dice.happens(0.2) {
        let tile = |class: usize| {
            let fill = if class == 0 { 0xcdc0b4 } else { CLASSIC[(class - 1).min(11)] };
            (Colour::hex(fill), Colour::hex(if class < 3 { 0x776e65 } else { 0xf9f6f2 }))
        };
        return (Colour::hex(0xfaf8ef), Colour::hex(0xbbada0), (0..=UNREADABLE).map(tile).collect());
    }
    let page = Colour::random(dice);
    let has_no_tray = kind == Kind::Text || dice.happens(0.3);
    let board = if has_no_tray {
        page
    } else {
        page.shaded(dice.scaled(0.03, 0.45), dice).mixed(Colour::random(dice), 0.1)
    };
    let empty = if kind == Kind::Text { page } else { board.shaded(dice.scaled(0.02, 0.4), dice) };
    let is_plain = kind == Kind::Text || dice.happens(0.1);
    let tile = |class: usize| {
        let fill = if class == 0 || is_plain { empty } else { Colour::random(dice) };
        let least = dice.between(0.09, 0.4);
        let plain_ink = *dice.pick(&[Colour::BLACK, Colour::WHITE]);
        let is_legible = (plain_ink.lightness() - fill.lightness()).abs() > least;
        (fill, if is_legible { plain_ink } else { fill.against(least, dice) })
    };
    (page, board, (0..=UNREADABLE).map(tile).collect())
}

/// What a cell of the class has written in it.
fn label(class: usize, dice: &mut Dice) -> String {
    if class <= MAX_RANK {
        return (1 << class).to_string();
    }
    let number = dice.scaled(1.0, 200_000.0) as u32;
    match dice.0.u8(..6) {
        0 => format!("{}{}", 1 << dice.0.u8(..10), dice.pick(&["k", "K", "M"])),
        1 => (0..dice.0.u8(1..4))
            .map(|_| *dice.pick(b"CEFHJKLMNPRTUVWXYacdefhkmnprtuvwxy+=%#?") as char)
            .collect(),
        2 => (1u32 << dice.0.u8(21..27)).to_string(),
        _ if number.is_power_of_two() => "1".into(),
        _ => number.to_string(),
    }
}

impl<'a> Style<'a> {
    pub fn random(fonts: &'a [Vec<Font>], dice: &mut Dice) -> Self {
        let kind = match dice.0.u8(..100) {
            0..6 => Kind::Text,
            6..14 => Kind::Blocks,
            _ => Kind::Tiles,
        };
        let is_text = kind == Kind::Text;
        let (page, board, tiles) = colours(kind, dice);
        let pitch = if is_text {
            dice.between(1.2, 3.0)
        } else {
            1.0 + dice.maybe(0.2, -0.25, 0.6) + dice.maybe(0.04, 0.3, 1.2)
        };
        let family = dice.pick(fonts);
        let lettering = Lettering {
            font: dice.pick(family),
            spacing: dice.maybe(0.3, -0.08, 0.12),
            stretch: 1.0 + dice.maybe(0.4, -0.2, 0.2),
            slant: dice.maybe(0.05, 0.1, 0.25),
        };
        let has_mark = is_text || dice.happens(if kind == Kind::Blocks { 0.5 } else { 0.04 });
        let adorned = if kind == Kind::Tiles { 1.0 } else { 0.0 };
        Self {
            kind,
            page,
            board,
            tiles,
            pitch,
            gap: adorned * dice.scaled(0.015, 0.2).max(dice.maybe(0.4, 0.06, 0.16)),
            radius: adorned * (dice.maybe(0.8, 0.01, 0.15) + dice.maybe(0.1, 0.1, 0.5)),
            lettering,
            digit_height: if is_text {
                dice.between(0.28, 0.62)
            } else {
                dice.between(0.13, 0.46) + dice.maybe(0.1, 0.0, 0.15)
            },
            room: dice.between(0.6, 0.98),
            number_offset: Point::new(dice.maybe(0.2, -0.07, 0.07), dice.maybe(0.5, -0.08, 0.08)),
            is_right_aligned: dice.happens(if is_text { 0.6 } else { 0.01 }),
            empty_mark: if has_mark { dice.pick::<&str>(&[".", ".", ".", "-", "_", "0"]) } else { "" },
            border: adorned * dice.maybe(0.2, 0.008, 0.05),
            shadow: adorned * dice.maybe(0.25, 0.01, 0.07),
            sheen: adorned * dice.maybe(0.2, 0.05, 0.3),
            ink_outline: dice.maybe(0.07, 0.05, 0.2),
            ink_shadow: dice.maybe(0.12, 0.02, 0.08),
            trim: Colour::random(dice),
        }
    }

    pub fn draw_cell(&self, canvas: &mut Canvas, centre: Point, class: usize, dice: &mut Dice) {
        let (fill, ink) = self.tiles[class];
        // A new tile may have been caught as it pops up.
        let zoom =
            if class > 0 && self.kind == Kind::Tiles { 1.0 + dice.maybe(0.02, -0.3, 0.1) } else { 1.0 };
        let width = (self.pitch - self.gap) * zoom;
        let cell = |centre| rounded_box(centre, width, (1.0 - self.gap) * zoom, self.radius);
        if class > 0 && self.shadow > 0.0 {
            canvas.fill(&cell(centre + Point::new(self.shadow / 3.0, self.shadow)), Colour::BLACK.thin(0.3));
        }
        if self.kind != Kind::Text {
            let half = Point::new(self.number_offset.x * 5.0, 0.5);
            let lit = fill.mixed(Colour::WHITE, self.sheen);
            let shader = if class > 0 && self.sheen > 0.0 {
                lit.fading(centre - half, fill, centre + half)
            } else {
                fill.solid()
            };
            canvas.fill(&cell(centre), shader);
            canvas.outline(&cell(centre), self.border, ink.mixed(self.trim, self.room).solid());
        }

        let text = if class == 0 { self.empty_mark.into() } else { label(class, dice) };
        let room = width * if text.len() > 4 { self.room.max(dice.0.f32()) } else { self.room };
        let height = (self.digit_height * zoom).min(room / self.lettering.width(&text, 1.0));
        let mut middle = centre + self.number_offset;
        if self.is_right_aligned {
            middle.x = centre.x + (room - self.lettering.width(&text, height)) / 2.0;
        } else if text.len() > 3 {
            middle.x = centre.x;
        }
        if text == "." && dice.happens(0.5) {
            middle.y -= height / 2.0;
        }
        let written = |middle| self.lettering.set(&text, middle, height);
        if self.ink_shadow > 0.0 {
            canvas.fill(
                &written(middle + Point::new(0.5, 1.0) * (self.ink_shadow * height)),
                Colour::BLACK.thin(0.4),
            );
        }
        let edge = if ink.lightness() > 0.5 { Colour::BLACK } else { Colour::WHITE };
        canvas.outline(&written(middle), self.ink_outline * height, edge.solid());
        canvas.fill(&written(middle), ink.solid());
    }
}
