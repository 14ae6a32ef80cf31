//! What would fixing the integer division in release 2.5 do? Run with `cargo run --example compare`.

use ufosim::{Result, Runner, Scenario};

fn main() -> Result<()> {
    let released = Scenario::load("ufoai-2.5")?;
    let fixed = released.with("quirks.integer_slot_curve", false)?;
    let comparison = Runner::new()?.compare(&released, &[fixed])?;

    println!("{} paired campaigns", comparison.runs());
    for metric in ["ufos", "battles", "happiness", "lost"] {
        let total = comparison.total(0, metric)?;
        let (change, margin) = (total.change.mean, total.change.margin());
        let remark = if total.is_clear() { "" } else { ", within noise" };
        println!("{metric}: {:.2} to {:.2} ({change:+.2} ± {margin:.2}{remark})", total.base, total.value);
    }
    Ok(())
}
