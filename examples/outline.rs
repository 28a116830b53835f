//! Outlines a sprite, and checks the saved file: `cargo run --example outline -- IN.png OUT.png`.

use fxbatch::{Chain, Picture, Renderer, compare};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [input, output] =
        std::env::args_os().skip(1).collect::<Vec<_>>().try_into().or(Err("give IN and OUT"))?;
    let chain = Chain::parse(["outline:width=3,color=white"])?.padded();
    let outlined = Renderer::new()?.render(&chain, &Picture::open(input)?, 0.5)?;
    outlined.save(&output)?;
    println!("saving changed {} pixels", compare(&outlined, &Picture::open(output)?, 0)?.pixels_off);
    Ok(())
}
