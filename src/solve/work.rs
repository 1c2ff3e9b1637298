//! The measure of a solve's work, by which a game that is too large is refused.
//!
//! The measure counts tasks and not time, so every machine refuses the same games.

/// The most work for one question, with all the times that it starts again. That is several seconds, and five
/// times the work of the largest built-in game.
const MAX_WORK: f64 = 6e9;

/// The first face-up card is an ace, which often takes more passes than the others.
const SETS_FOR_A_FORECAST: usize = 3;

/// One step of a solve.
#[derive(Clone, Copy)]
pub enum Task {
    /// One term in the chance of one of the dealer's final hands.
    Product,
    /// Finding one remembered answer about two classes of hands.
    LookUp,
    /// Asking a hook, and checking what the hook has read.
    Question,
    /// One of Rhai's operations, where a hook's answer was not remembered.
    Operation,
    /// Making a hand that has not been met before.
    NewHand,
    /// Listing one of the player's hands in a pass.
    ListedHand,
    /// Valuing the moves of a hand that is not over.
    ValuedHand,
    /// Entering a hand's choice in the chart.
    ChartedHand,
    /// Playing one of the dealer's hands.
    DealersHand,
    /// Following one pattern of a split.
    Pattern,
    /// Asking a hook again with other suits.
    Suiting,
}

impl Task {
    /// Roughly the nanoseconds that the task takes on a laptop.
    fn cost(self) -> f64 {
        match self {
            Task::Product => 0.3,
            Task::LookUp => 10.0,
            Task::Question => 150.0,
            Task::Operation => 100.0,
            Task::NewHand => 800.0,
            Task::ListedHand => 30.0,
            Task::ValuedHand => 200.0,
            Task::ChartedHand => 250.0,
            Task::DealersHand => 200.0,
            Task::Pattern => 500.0,
            Task::Suiting => 50.0,
        }
    }
}

/// The work that one question has taken so far.
#[derive(Default)]
pub struct Workload {
    done: f64,
    of_passes: f64,
}

impl Workload {
    pub fn add(&mut self, task: Task, times: usize) {
        let work = task.cost() * times as f64;
        self.done += work;
        if matches!(task, Task::ListedHand | Task::ValuedHand | Task::ChartedHand) {
            self.of_passes += work;
        }
    }

    pub fn done(&self) -> f64 {
        self.done
    }

    /// Whether so much more work would stay within the limit.
    pub fn allows(&self, more: f64) -> bool {
        self.done + more <= MAX_WORK
    }

    /// The part of the work that is much the same against any face-up cards.
    pub fn of_passes(&self) -> f64 {
        self.of_passes
    }

    /// Whether the limit will be passed, if the passes for `solved` of `all` the sets of face-up cards have taken
    /// `work_of_passes`. The forecast leaves out all other tasks, so it errs on the low side.
    pub fn will_be_too_much(&self, work_of_passes: f64, solved: usize, all: usize) -> bool {
        if solved < SETS_FOR_A_FORECAST {
            return false;
        }
        let to_come = work_of_passes / solved as f64 * (all - solved) as f64;
        !self.allows(to_come)
    }

    pub fn is_too_much(&self) -> bool {
        self.done > MAX_WORK
    }
}
