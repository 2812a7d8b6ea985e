//! Trains the picture reader's classifier on invented screenshots. docs/pictures.md has the command.

mod canvas;
mod dice;
mod font;
mod learning;
mod scene;
mod style;

use std::{f32::consts::PI, path::PathBuf, thread, time::Instant};

use anyhow::Result;
use clap::Parser;
use image::{RgbaImage, buffer::ConvertBuffer};
use twenty48_picture::{Picture, Pyramid, classifier::Classifier, glimpse::Glimpse};

use crate::{
    dice::Dice,
    font::Font,
    learning::{Adam, Lesson},
    scene::Scene,
};

/// The glimpses that each pupil learns from in a step.
const BATCH: usize = 32;
/// Each has a thread. Their number is fixed, so that the result does not depend on the cores.
const PUPILS: u64 = 2;
/// A pupil draws batches from this many glimpses, since those of one scene are alike.
const POOL: usize = 3000;
const RATE: f32 = 0.002;
const REPORT_STEPS: u32 = 1000;

#[derive(Parser)]
struct Options {
    /// A folder of WOFF files, as scripts/fetch-fonts.sh makes it
    #[arg(long, default_value = "target/fonts/training")]
    fonts: PathBuf,
    /// It is rewritten as training goes on
    #[arg(long, default_value = "crates/picture/embedded.safetensors")]
    out: PathBuf,
    #[arg(long, default_value_t = 60_000)]
    steps: u32,
    /// Write 40 scenes into this folder, and train nothing
    #[arg(long, value_name = "FOLDER")]
    show: Option<PathBuf>,
}

struct Pupil {
    dice: Dice,
    pool: Vec<(Vec<f32>, usize)>,
}

impl Pupil {
    /// One new scene a step, so that each glimpse is met about twice.
    fn study(&mut self, classifier: &Classifier, fonts: &[Vec<Font>]) -> Lesson {
        loop {
            let Scene { image, places } = Scene::random(fonts, &mut self.dice);
            let pixels: RgbaImage = image.convert();
            let pyramid =
                Pyramid::new(Picture::from_rgba(image.width() as usize, &pixels).expect("it has rows"));
            self.pool.extend(
                places.into_iter().map(|(frame, class)| (Glimpse::take(&pyramid, frame).values, class)),
            );
            if self.pool.len() >= POOL {
                break;
            }
        }
        self.pool.drain(..self.pool.len() - POOL);
        let batch = Vec::from_iter((0..BATCH).map(|_| self.dice.pick(&self.pool)));
        let glimpses = Vec::from_iter(batch.iter().map(|(values, _)| &values[..])).concat();
        learning::lesson(classifier, &glimpses, &Vec::from_iter(batch.iter().map(|&&(_, class)| class)))
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let fonts = Font::families(&options.fonts)?;
    if let Some(folder) = options.show {
        let mut dice = Dice::new(0);
        let mut show =
            |index| Scene::random(&fonts, &mut dice).image.save(folder.join(format!("{index}.png")));
        return Ok((0..40).try_for_each(&mut show)?);
    }

    let started = Instant::now();
    let mut classifier = learning::untrained(&mut Dice::new(PUPILS));
    let mut pupils =
        Vec::from_iter((0..PUPILS).map(|seed| Pupil { dice: Dice::new(seed), pool: Vec::new() }));
    let mut adam = Adam::default();
    let (mut loss, mut wrong) = (0.0, 0);
    for step in 1..=options.steps {
        let lessons: Vec<Lesson> = thread::scope(|scope| {
            let studies = pupils.iter_mut().map(|pupil| scope.spawn(|| pupil.study(&classifier, &fonts)));
            Vec::from_iter(studies).into_iter().map(|study| study.join().expect("no pupil fails")).collect()
        });
        let mut gradient = vec![0.0; lessons[0].gradient.len()];
        for lesson in lessons {
            gradient.iter_mut().zip(lesson.gradient).for_each(|(sum, slope)| *sum += slope);
            loss += lesson.loss;
            wrong += lesson.wrong;
        }
        let warming = (step as f32 / 1000.0).min(1.0);
        let cooling = 0.5 + 0.5 * (PI * step as f32 / options.steps as f32).cos();
        adam.step(&mut classifier, &gradient, RATE * warming * cooling);

        if step % REPORT_STEPS == 0 || step == options.steps {
            let glimpses = ((step - 1) % REPORT_STEPS + 1) as f32 * (BATCH as u64 * PUPILS) as f32;
            let seconds = started.elapsed().as_secs();
            println!(
                "step {step}: loss {:.4}, {:.2}% wrong, {seconds} s",
                loss / glimpses,
                100.0 * wrong as f32 / glimpses
            );
            (loss, wrong) = (0.0, 0);
            twenty48_system::files::replace(&options.out, &classifier.to_bytes())?;
        }
    }
    Ok(())
}
