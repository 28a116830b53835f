//! How large a preprocessed program may be.

use super::token::Token;
use crate::diagnostic::Result;

const MAX_TOKENS: usize = 100_000;
const MAX_EXPRESSION_TOKENS: usize = 2000;
const MAX_NESTING: isize = 64;

/// Both compilers recurse over expressions and blocks.
pub fn check(code: &[Token]) -> Result<()> {
    if let Some(token) = code.get(MAX_TOKENS) {
        return Err(token.error(format!("this program is over the limit of {MAX_TOKENS} tokens")));
    }
    let mut expressions = code.split(|token| [";", ",", "{", "}"].contains(&&*token.text));
    if let Some(long) = expressions.find(|run| run.len() > MAX_EXPRESSION_TOKENS) {
        return Err(
            long[0].error(format!("an expression is over the limit of {MAX_EXPRESSION_TOKENS} tokens"))
        );
    }
    let mut depth = 0;
    let deep = code.iter().find(|token| {
        depth += token.nesting();
        depth > MAX_NESTING
    });
    deep.map_or(Ok(()), |token| {
        Err(token.error(format!("brackets nest deeper than the limit of {MAX_NESTING}")))
    })
}
