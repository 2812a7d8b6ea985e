//! The gradient of the classifier's cross-entropy, and Adam's steps down it.

use ndarray::{Array2, Axis};
use twenty48_picture::classifier::{CLASSES, Classifier, likeliest};

use crate::dice::Dice;

fn numbers(classifier: &mut Classifier) -> impl Iterator<Item = &mut f32> {
    classifier.layers.iter_mut().flat_map(|layer| layer.weights.iter_mut().chain(&mut layer.biases))
}

/// He's start, at which each layer passes on signals of the size that it gets.
pub fn untrained(dice: &mut Dice) -> Classifier {
    let mut classifier = Classifier::zeros();
    for layer in &mut classifier.layers {
        let most = (6.0 / layer.window.inputs() as f32).sqrt();
        layer.weights.map_inplace(|weight| *weight = dice.between(-most, most));
    }
    classifier
}

/// Sums over some glimpses.
pub struct Lesson {
    pub gradient: Vec<f32>,
    pub loss: f32,
    pub wrong: usize,
}

pub fn lesson(classifier: &Classifier, glimpses: &[f32], classes: &[usize]) -> Lesson {
    let mut seen = Vec::new();
    let mut odds = classifier.odds(glimpses, |inputs| seen.push(inputs));
    let (mut loss, mut wrong) = (0.0, 0);
    for (odds, &class) in odds.iter_mut().zip(classes) {
        loss -= odds[class].max(1e-20).ln();
        wrong += usize::from(likeliest(odds).0 != class);
        odds[class] -= 1.0;
        // Numbers too small for a float's usual form are many times slower to multiply.
        odds.iter_mut().filter(|share| share.abs() < 1e-9).for_each(|share| *share = 0.0);
    }
    let mut blame = odds.as_flattened().to_vec();
    debug_assert_eq!(blame.len(), classes.len() * CLASSES);

    let mut by_layer = Vec::new();
    for (index, (layer, seen)) in classifier.layers.iter().zip(seen).enumerate().rev() {
        let outputs = Array2::from_shape_vec((seen.nrows(), layer.biases.len()), std::mem::take(&mut blame));
        let outputs = outputs.expect("the next layer's map is this one's outputs");
        by_layer
            .push(Vec::from_iter(seen.t().dot(&outputs).iter().chain(&outputs.sum_axis(Axis(0))).copied()));
        if index == 0 {
            break;
        }
        let inputs = outputs.dot(&layer.weights.t());
        let [inputs, seen] = [&inputs, &seen].map(|rows| rows.as_slice().expect("it is in rows"));
        let stretches = layer.window.stretches();
        blame = vec![0.0; classes.len() * layer.window.map_length()];
        for (glimpse, map) in blame.chunks_exact_mut(layer.window.map_length()).enumerate() {
            let start = glimpse * seen.len() / classes.len();
            for &(from, to, length) in &stretches {
                let passed = inputs[start + to..][..length].iter().zip(&seen[start + to..]);
                for (sum, (&share, &input)) in map[from..].iter_mut().zip(passed) {
                    *sum += if input > 0.0 { share } else { 0.0 };
                }
            }
        }
    }
    by_layer.reverse();
    Lesson { gradient: by_layer.concat(), loss, wrong }
}

#[derive(Default)]
pub struct Adam {
    /// The running means of each number's gradient, and of its square.
    moments: Vec<(f32, f32)>,
}

impl Adam {
    /// The rate must start near 0, since the means do.
    pub fn step(&mut self, classifier: &mut Classifier, gradient: &[f32], rate: f32) {
        const DECAY: f32 = 0.03;
        self.moments.resize(gradient.len(), (0.0, 0.0));
        let moments = self.moments.iter_mut().zip(gradient);
        for (number, ((mean, square), slope)) in numbers(classifier).zip(moments) {
            // The crumbs keep an unused number's means from shrinking into the slow range of floats.
            *mean += 0.1 * (slope + 1e-20 - *mean);
            *square += 0.005 * (slope * slope + 1e-12 - *square);
            *number -= rate * (*mean / square.sqrt() + DECAY * *number);
        }
    }
}

#[cfg(test)]
mod tests {
    use twenty48_picture::glimpse;

    use super::*;

    fn noise(dice: &mut Dice) -> Vec<f32> {
        (0..2 * glimpse::WIDTH * glimpse::HEIGHT * glimpse::CHANNELS).map(|_| dice.wobble(1.0)).collect()
    }

    #[test]
    fn the_gradient_of_each_layer_is_the_slope_of_the_loss() {
        let mut dice = Dice::new(1);
        let classifier = untrained(&mut dice);
        let glimpses = noise(&mut dice);
        let gradient = lesson(&classifier, &glimpses, &[3, 7]).gradient;
        let mut start = 0;
        for layer in &classifier.layers {
            let count = layer.weights.len() + layer.biases.len();
            let own = &gradient[start..][..count];
            let length = own.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let loss_at = |step: f32| {
                let mut moved = classifier.clone();
                numbers(&mut moved)
                    .skip(start)
                    .zip(own)
                    .for_each(|(number, slope)| *number += step * slope / length);
                lesson(&moved, &glimpses, &[3, 7]).loss
            };
            let slope = (loss_at(0.001) - loss_at(-0.001)) / 0.002;
            assert!((slope / length - 1.0).abs() < 0.05, "{slope} against {length}");
            start += count;
        }
    }

    #[test]
    fn a_saved_classifier_gives_nearly_the_same_odds() {
        let mut dice = Dice::new(2);
        let classifier = untrained(&mut dice);
        let glimpses = noise(&mut dice);
        let saved = Classifier::from_bytes(&classifier.to_bytes()).unwrap();
        let [before, after] = [classifier, saved].map(|each| each.odds(&glimpses, drop)[0]);
        assert!(before.iter().zip(after).all(|(before, after)| (after / before - 1.0).abs() < 0.1));
    }
}
