//! `--shard`: one of several even shares of a plan.

/// Inputs are dealt out in turn, in the order of the plan.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub fn parse(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        match numbers {
            Some((index @ 1.., count)) if index <= count => Ok(Self { index: index - 1, count }),
            _ => Err("give I/N with I from 1 to N, such as 2/8".into()),
        }
    }

    pub(super) fn takes(self, position: usize) -> bool {
        position % self.count == self.index
    }
}
