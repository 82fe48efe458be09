//! `mazewise route --queries`: many distances on one grid.

use std::io::{self, Write};
use std::sync::Mutex;

use mazewise::read::{Queries, Reading};
use mazewise::route::Router;
use mazewise::{Cell, Mark};
use serde_json::Value;

use crate::input::Input;
use crate::outcome::{Outcome, Status};
use crate::{json, pipeline, report, watch};

/// A batch has about this many cells to search, so that progress shows on a large grid too.
const BATCH_CELLS: usize = 1 << 26;

pub(crate) fn answer(reading: &Reading, input: Input, threads: usize, as_json: bool) -> Outcome {
    let grid = reading.grid();
    if let Some((door, _)) = reading
        .marks()
        .find(|(_, mark)| matches!(mark, Mark::Door(_)))
    {
        report::warning(&format!(
            "--queries takes every door to be open, such as that at {door}"
        ));
    }
    let Queries {
        pairs,
        warnings,
        fault,
        ..
    } = Queries::read(input.open()?, grid);
    input.warn(&warnings);
    let mut router = Router::new(grid);
    router.prepare(pairs.len());
    let line = |(from, to): (Cell, Cell), steps: Option<u64>| match (as_json, steps) {
        (false, Some(steps)) => format!("{steps}\n"),
        (false, None) => "-1\n".into(),
        (true, _) => format!("{}\n", Value::from(json::distance(grid, from, to, steps))),
    };
    let bar = watch::bar(pairs.len() as u64);
    let threads = threads.min(pairs.len()).max(1);
    let routers = Mutex::new(vec![router; threads]);
    let worker = || {
        let mut router = routers
            .lock()
            .ok()
            .and_then(|mut routers| routers.pop())
            .unwrap_or_else(|| Router::new(grid));
        move |batch: &[(Cell, Cell)]| {
            (
                batch.len(),
                batch
                    .iter()
                    .map(|&(from, to)| line((from, to), router.distance(from, to)))
                    .collect(),
            )
        }
    };
    let deliver = |(count, text): (usize, String)| {
        bar.inc(count as u64);
        Ok(bar.suspend(|| io::stdout().write_all(text.as_bytes()))?)
    };
    let batch = (BATCH_CELLS / (grid.rows() * grid.columns()))
        .min(pairs.len() / (4 * threads))
        .clamp(1, 4096);
    pipeline::run(threads, pairs.chunks(batch), worker, deliver);
    bar.finish_and_clear();
    fault.map_or(Ok(Status::Success), |fault| Err(input.fault(fault)))
}
