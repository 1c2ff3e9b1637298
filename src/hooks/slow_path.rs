//! Why a hook has to be interpreted again and again.

use std::fmt;

use super::{Fact, Hook};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlowPath {
    pub hook: Hook,
    pub cause: Slowness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slowness {
    Uses(Fact),
    TooManyToKeep,
    SeldomRepeats,
}

impl fmt::Display for SlowPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` takes the slow path: ", self.hook)?;
        match self.cause {
            Slowness::Uses(Fact::Random) => f.write_str(
                "it uses `table.random()`, which never gives the same number twice; \
                 `table.chance(p)` and `table.pick(list)` are fast",
            ),
            Slowness::Uses(call) => write!(f, "it uses `{call}`, so its answers cannot be remembered"),
            Slowness::TooManyToKeep => {
                f.write_str("it reads so much that its answers no longer fit in memory")
            }
            Slowness::SeldomRepeats => {
                f.write_str("it reads so much that it is seldom asked the same thing twice")
            }
        }
    }
}
