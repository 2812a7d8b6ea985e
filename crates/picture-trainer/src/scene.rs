//! Invented screenshots, with what each place in them shows.

use image::{RgbImage, buffer::ConvertBuffer, codecs::jpeg::JpegEncoder, imageops};
use tiny_skia::{Pixmap, Transform};
use twenty48_picture::{
    Point,
    classifier::{MAX_RANK, NO_CELL, UNREADABLE},
    glimpse::Frame,
};

use crate::{
    canvas::{Canvas, Colour, rounded_box},
    dice::Dice,
    font::Font,
    style::{Kind, Style},
};

const WORDS: [&str; 14] = [
    "Game over!",
    "GAME OVER",
    "You win!",
    "Try again",
    "Keep going",
    "New Game",
    "SCORE",
    "BEST",
    "Undo",
    "Menu",
    "2048",
    "Join the numbers and get to the 2048 tile!",
    "4x4",
    "Score: 128",
];

pub struct Scene {
    pub image: RgbImage,
    pub places: Vec<(Frame, usize)>,
}

fn random_class(dice: &mut Dice) -> usize {
    match dice.0.u8(..100) {
        0..16 => 0,
        16..24 => UNREADABLE,
        24..32 => dice.0.usize(14..=MAX_RANK),
        32..45 => dice.0.usize(1..=4),
        _ => dice.0.usize(1..=15),
    }
}

/// A button, a score or some words.
fn draw_clutter(canvas: &mut Canvas, style: &Style, centre: Point, height: f32, dice: &mut Dice) {
    let (mut fill, ink) = *dice.pick(&style.tiles);
    if style.kind != Kind::Text && dice.happens(0.65) {
        let width = height * if dice.happens(0.3) { 1.0 } else { dice.between(1.2, 3.0) };
        canvas.fill(&rounded_box(centre, width, height, style.radius), fill.solid());
    } else {
        fill = style.page;
    }
    let ink = if (ink.lightness() - fill.lightness()).abs() > 0.1 { ink } else { fill.against(0.2, dice) };
    let lines: &[f32] = if dice.happens(0.4) { &[-0.22, 0.2] } else { &[0.0] };
    for &line in lines {
        let text = match dice.0.u8(..5) {
            0 | 1 => (dice.scaled(1.0, 30_000.0) as u32 * 4).to_string(),
            2 => dice.pick(&["<", ">", "=", "#", "@", "?", "X", "||", "C"]).to_string(),
            _ => dice.pick(&WORDS).to_string(),
        };
        let size = height * dice.between(0.2, 0.55) / lines.len() as f32;
        canvas.fill(&style.lettering.set(&text, centre + Point::new(0.0, line * height), size), ink.solid());
    }
}

/// A game's end: the board fades, and there are words and a button on it.
fn draw_veil(canvas: &mut Canvas, style: &Style, board: Point, dice: &mut Dice) {
    let any = Colour::random(dice);
    let veil = *dice.pick(&[Colour::hex(0xeee4da), Colour::hex(0xedc22e), Colour::BLACK, Colour::WHITE, any]);
    let spread = if dice.happens(0.5) { style.gap } else { 9.0 };
    let whole = rounded_box(board * 0.5, board.x + spread, board.y + spread, 0.0);
    canvas.fill(&whole, veil.thin(dice.maybe(0.85, 0.3, 0.76)));
    let ink = if dice.happens(0.3) { Colour::hex(0x776e65) } else { veil.against(0.3, dice) };
    for line in 0..dice.0.u8(1..4) {
        let centre = Point::new(board.x / 2.0 + dice.wobble(0.3), dice.between(0.1, 0.9) * board.y);
        let height = if line == 0 { dice.between(0.18, 0.42) } else { dice.between(0.1, 0.2) };
        let text = dice.pick(&WORDS[..6]);
        if line > 0 && dice.happens(0.6) {
            let button = rounded_box(centre, style.lettering.width(text, height) + 0.3, height * 2.6, 0.03);
            canvas.fill(&button, ink.against(0.3, dice).solid());
        }
        canvas.fill(&style.lettering.set(text, centre, height), ink.solid());
    }
}

/// What scaling, a camera and JPEG do.
fn worn(mut image: RgbImage, dice: &mut Dice) -> RgbImage {
    if dice.happens(0.25) {
        image = imageops::blur(&image, dice.between(0.4, 0.9));
    }
    if dice.happens(0.12) {
        let grain = dice.between(2.0, 14.0);
        image.iter_mut().for_each(|channel| *channel = (f32::from(*channel) + dice.wobble(grain)) as u8);
    }
    if dice.happens(0.45) {
        let mut file = Vec::new();
        JpegEncoder::new_with_quality(&mut file, dice.0.u8(25..90))
            .encode_image(&image)
            .expect("memory takes any file");
        image = image::load_from_memory(&file).expect("it was just written").into_rgb8();
    }
    image
}

impl Scene {
    pub fn random(fonts: &[Vec<Font>], dice: &mut Dice) -> Self {
        let style = Style::random(fonts, dice);
        let (rows, columns) = (dice.0.i32(3..5), dice.0.i32(3..5));
        let board = Point::new(columns as f32 * style.pitch, rows as f32);
        // The picture may end anywhere from inside the outer cells to past the places around them.
        let is_tight = dice.happens(0.2);
        let [left, top, right, bottom] = [(); 4].map(|()| match dice.0.u8(..10) {
            0 => dice.between(-0.6, 0.1),
            _ if is_tight => dice.between(-0.08, 0.2),
            _ => dice.between(0.1, 2.0).min(1.1),
        });
        let scale =
            dice.scaled(34.0, 120.0) / style.pitch.max(1.0) * if dice.happens(0.1) { 0.7 } else { 1.0 };
        let size = (board + Point::new(left + right, top + bottom)) * scale;
        let tilt = Transform::from_rotate_at(dice.maybe(0.25, -7.0, 7.0), board.x / 2.0, board.y / 2.0);
        let mut canvas = Canvas {
            pixmap: Pixmap::new(size.x as u32, size.y as u32).expect("it has a size"),
            to_pixels: tilt.post_translate(left, top).post_scale(scale, scale),
            is_smooth: scale < 50.0 || dice.happens(0.92),
        };

        let far_colour = style.page.mixed(Colour::random(dice), 0.5);
        let page = if dice.happens(0.15) {
            style.page.fading(Point::default(), far_colour, board)
        } else {
            style.page.solid()
        };
        canvas.fill(&rounded_box(board * 0.5, 40.0, 40.0, 0.0), page);
        let centre_of = |row: f32, column: f32| Point::new((column + 0.5) * style.pitch, row + 0.5);
        let is_inside = |row, column| (0..rows).contains(&row) && (0..columns).contains(&column);
        let places =
            Vec::from_iter((-1..=rows).flat_map(|row| (-1..=columns).map(move |column| (row, column))));
        for &(row, column) in places.iter().filter(|&&(row, column)| !is_inside(row, column)) {
            if dice.happens(0.3) {
                let centre = centre_of(row as f32 + dice.wobble(0.5), column as f32 + dice.wobble(0.6));
                draw_clutter(&mut canvas, &style, centre, dice.between(0.35, 0.95), dice);
            }
        }
        let rim = style.gap + dice.maybe(0.3, 0.0, 0.2);
        let tray = rounded_box(board * 0.5, board.x + rim, board.y + rim, style.radius);
        canvas.fill(&tray, style.board.thin(1.0 - dice.maybe(0.1, 0.0, 0.5)));

        let mut labelled = Vec::new();
        let emptiness = dice.maybe(0.2, 0.0, 0.8);
        for (row, column) in places {
            let centre = centre_of(row as f32, column as f32);
            if is_inside(row, column) {
                let class = if dice.happens(emptiness) { 0 } else { random_class(dice) };
                style.draw_cell(&mut canvas, centre, class, dice);
                labelled.push((centre, 1.0, class));
            } else if dice.happens(0.16) {
                labelled.push((centre, 1.0, NO_CELL));
            }
        }
        // A lattice may be out of step, or of the wrong size.
        let somewhere = centre_of(dice.0.i32(0..rows) as f32, dice.0.i32(0..columns) as f32);
        let half_step =
            *dice.pick(&[Point::new(style.pitch, 0.0), Point::new(0.0, 1.0), Point::new(style.pitch, 1.0)]);
        let strays =
            [(somewhere + half_step * dice.between(0.35, 0.65), 1.0), (somewhere, dice.between(1.7, 2.3))];
        let (stray, zoom) = *dice.pick(&strays);
        labelled.push((stray, zoom, NO_CELL));
        if dice.happens(0.2) {
            draw_veil(&mut canvas, &style, board, dice);
        }

        let sloppiness = if style.kind == Kind::Text { 2.5 } else { dice.between(0.3, 1.5) };
        let framed = |(centre, zoom, class): (Point, f32, usize)| {
            let mut wobble = |most: f32| Point::new(dice.wobble(most) * style.pitch, dice.wobble(most));
            let centre = centre + wobble(0.04 * sloppiness);
            let step = |step: Point| canvas.pixel_of(centre + step * zoom) - canvas.pixel_of(centre);
            let right = step(Point::new(style.pitch, 0.0) + wobble(0.05));
            let down = step(Point::new(0.0, 1.0) + wobble(0.05));
            (Frame { centre: canvas.pixel_of(centre), right, down }, class)
        };
        let places = labelled.into_iter().map(framed).collect();
        let (width, height) = (canvas.pixmap.width(), canvas.pixmap.height());
        let image =
            image::RgbaImage::from_raw(width, height, canvas.pixmap.take()).expect("it has this size");
        Self { image: worn(image.convert(), dice), places }
    }
}
