use fastrand::Rng;

pub struct Dice(pub Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn happens(&mut self, chance: f32) -> bool {
        self.0.f32() < chance
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// As likely to be doubled at one end as at the other.
    pub fn scaled(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    /// Most often near 0.
    pub fn wobble(&mut self, most: f32) -> f32 {
        most * (self.0.f32() - self.0.f32())
    }

    /// 0, unless it happens.
    pub fn maybe(&mut self, chance: f32, low: f32, high: f32) -> f32 {
        if self.happens(chance) { self.between(low, high) } else { 0.0 }
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.0.usize(..items.len())]
    }
}
