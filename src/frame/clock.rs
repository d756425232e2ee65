//! A scene's time. It follows the wall clock, so slow frames do not slow the animation.

#[derive(Default)]
pub struct Clock {
    seconds: f64,
    paused: bool,
    /// The wall clock at the last advance, in seconds.
    advanced_at: Option<f64>,
}

impl Clock {
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    pub fn is_playing(&self) -> bool {
        !self.paused
    }

    pub fn advance(&mut self, now: f64) {
        let then = self.advanced_at.unwrap_or(now);
        if !self.paused && now >= then {
            self.seconds += now - then;
            self.advanced_at = Some(now);
        }
    }

    pub fn pause_at(&mut self, seconds: f64) {
        *self = Self { seconds, paused: true, advanced_at: None };
    }

    pub fn play(&mut self) {
        self.paused = false;
    }
}
