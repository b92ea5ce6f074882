//! Shares the making of pipelines between threads, as a driver compiles each on the thread that asks for it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;

use wgpu::RenderPipeline;

use super::gpu::Gpu;

/// In bytes. The drivers' compilers recurse deeply.
pub const COMPILER_STACK: usize = 8 << 20;
const MOST_THREADS: usize = 4;

/// Hands each pipeline to `take`, on this thread and in no set order, and stops at its first error.
pub fn make_each<Order: Copy + Send + Sync, Error>(
    gpu: &Gpu,
    orders: &[Order],
    make: impl Fn(Order) -> RenderPipeline + Sync,
    mut take: impl FnMut(Order, RenderPipeline) -> Result<(), Error>,
) -> Result<(), Error> {
    let begun = AtomicUsize::new(0);
    let make_next = || orders.get(begun.fetch_add(1, Ordering::Relaxed)).map(|&order| (order, make(order)));
    let thread_count = thread_count(gpu).min(orders.len());
    if thread_count == 0 {
        return std::iter::from_fn(make_next).try_for_each(|(order, pipeline)| take(order, pipeline));
    }
    std::thread::scope(|scope| {
        let (sender, made) = channel();
        for _ in 0..thread_count {
            let sender = sender.clone();
            let work = move || std::iter::from_fn(make_next).try_for_each(|one| sender.send(one).ok());
            std::thread::Builder::new().stack_size(COMPILER_STACK).spawn_scoped(scope, work).ok();
        }
        drop(sender);
        // Where no thread could be had, this one makes them all.
        let mut all = made.into_iter().chain(std::iter::from_fn(make_next));
        all.try_for_each(|(order, pipeline)| take(order, pipeline))
    })
}

/// OpenGL's device serves one thread at a time.
fn thread_count(gpu: &Gpu) -> usize {
    if gpu.adapter.get_info().backend == wgpu::Backend::Gl {
        return 0;
    }
    std::thread::available_parallelism().map_or(0, |cores| cores.get().min(MOST_THREADS))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::pipelines::COLOR_FORMAT;
    use crate::render::stretch::Stretch;

    #[test]
    fn each_is_handed_over_once_until_one_is_refused() {
        let gpu = Gpu::headless().unwrap();
        let pipeline = Stretch::new(&gpu.device, COLOR_FORMAT).pipeline;
        let orders = Vec::from_iter(0..20);
        let take_at_most = |most: usize| {
            let mut taken = Vec::new();
            let outcome = make_each(
                &gpu,
                &orders,
                |_| pipeline.clone(),
                |order, _| {
                    taken.push(order);
                    if taken.len() > most { Err("refused") } else { Ok(()) }
                },
            );
            taken.sort();
            (outcome, taken)
        };
        assert_eq!(take_at_most(20), (Ok(()), orders.clone()));
        let (outcome, taken) = take_at_most(3);
        assert_eq!((outcome, taken.len()), (Err("refused"), 4));
    }
}
