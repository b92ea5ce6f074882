//! Goes through the graphics adapters of every backend, best first, until one works,
//! and remembers those that have failed.

use std::time::Duration;

use anyhow::anyhow;
use wgpu::{Backends, DeviceType, Instance, InstanceDescriptor, PowerPreference};

use super::gpu::{Gpu, name_of};
use super::pipelines::COLOR_FORMAT;
use super::{Quality, Renderer};
use crate::platform::clock::Instant;

const ADVICE: &str = "Install or update your graphics driver. Without a GPU, install Mesa's software Vulkan \
    (mesa-vulkan-drivers on Debian, Ubuntu and Fedora; vulkan-swrast on Arch).";
/// An adapter that loses its device this often within this time is given up.
const MOST_LOSSES: usize = 3;
/// A phone takes a page's device away whenever another program needs the memory.
const LOSS_MEMORY: Duration = Duration::from_secs(if cfg!(web) { 20 } else { 600 });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// As when a driver is reset or updated. A new device may well work.
    Lost(Instant),
    /// It cannot do what the game asks.
    Unfit,
}

struct Failure {
    adapter: String,
    fault: Fault,
    cause: String,
}

#[derive(Default)]
pub struct Failures(Vec<Failure>);

impl Failures {
    pub fn note(&mut self, adapter: String, fault: Fault, cause: &anyhow::Error) {
        log::info!("{adapter} has failed: {cause:#}");
        self.0.push(Failure { adapter, fault, cause: format!("{cause:#}") });
    }

    pub fn rule_out(&self, adapter: &str) -> bool {
        let mut losses = Vec::new();
        for failure in self.0.iter().filter(|failure| failure.adapter == adapter) {
            match failure.fault {
                Fault::Lost(at) => losses.push(at),
                Fault::Unfit => return true,
            }
        }
        losses.windows(MOST_LOSSES).any(|run| run[MOST_LOSSES - 1] - run[0] < LOSS_MEMORY)
    }

    /// A line for each, after a line break.
    pub fn listed(&self) -> String {
        let mut lines: Vec<String> =
            self.0.iter().map(|failure| format!("\n  {}: {}", failure.adapter, failure.cause)).collect();
        lines.dedup();
        lines.concat()
    }

    fn explanation(&self) -> anyhow::Error {
        anyhow!("no graphics adapter can be used. {ADVICE}{}", self.listed())
    }
}

struct Candidate<Handle> {
    name: String,
    kind: DeviceType,
    handle: Handle,
}

#[derive(Clone, Copy)]
struct Search {
    power: PowerPreference,
    may_have_gpu: bool,
}

impl Search {
    /// OpenGL is slow to start, so it is listed only when the other backends have nothing better left.
    fn run<Handle, Found>(
        self,
        failures: &mut Failures,
        mut list: impl FnMut(Backends) -> Vec<Candidate<Handle>>,
        mut attempt: impl FnMut(Handle) -> anyhow::Result<Found>,
    ) -> anyhow::Result<Found> {
        let mut waiting = list(Backends::PRIMARY);
        let mut unlisted = Some(Backends::SECONDARY);
        loop {
            waiting.retain(|candidate| !failures.rule_out(&candidate.name));
            waiting.sort_by_key(|candidate| self.rank(candidate.kind));
            let could_do_better =
                waiting.first().is_none_or(|best| best.kind == DeviceType::Cpu && self.may_have_gpu);
            if let Some(backends) = unlisted.take_if(|_| could_do_better) {
                waiting.extend(list(backends));
                continue;
            }
            if waiting.is_empty() {
                return Err(failures.explanation());
            }
            let best = waiting.remove(0);
            match attempt(best.handle) {
                Ok(found) => return Ok(found),
                Err(error) => failures.note(best.name, Fault::Unfit, &error),
            }
        }
    }

    fn rank(self, kind: DeviceType) -> u8 {
        match kind {
            DeviceType::IntegratedGpu if self.power == PowerPreference::LowPower => 0,
            DeviceType::DiscreteGpu => 1,
            DeviceType::IntegratedGpu => 2,
            DeviceType::VirtualGpu | DeviceType::Other => 3,
            DeviceType::Cpu => 4,
        }
    }
}

/// Linux shows its GPUs as files. Without any, no backend can have more than software.
fn may_have_gpu() -> bool {
    let devices = ["/dev/dri", "/dev/dxg", "/dev/nvidiactl"];
    !cfg!(target_os = "linux") || devices.iter().any(|device| std::path::Path::new(device).exists())
}

/// What `attempt` makes of the best adapter that gives a device and that it does not fail on.
/// `WGPU_BACKEND` (`vulkan`, `gl`, `dx12`, `metal`) narrows the search, and `WGPU_POWER_PREF=low` reorders it.
#[cfg(not(web))]
pub fn first_that_works<Found>(
    descriptor: impl Fn() -> InstanceDescriptor,
    failures: &mut Failures,
    mut attempt: impl FnMut(Gpu) -> anyhow::Result<Found>,
) -> anyhow::Result<Found> {
    let allowed = Backends::from_env().unwrap_or_default();
    let list = |group: Backends| {
        let flags = wgpu::InstanceFlags::empty().with_env();
        let instance = Instance::new(InstanceDescriptor { backends: group & allowed, flags, ..descriptor() });
        let candidate = |adapter: wgpu::Adapter| {
            let info = adapter.get_info();
            Candidate { name: name_of(&info), kind: info.device_type, handle: (instance.clone(), adapter) }
        };
        pollster::block_on(instance.enumerate_adapters(Backends::all())).into_iter().map(candidate).collect()
    };
    let search =
        Search { power: PowerPreference::from_env().unwrap_or_default(), may_have_gpu: may_have_gpu() };
    search
        .run(failures, list, |(instance, adapter)| attempt(pollster::block_on(Gpu::open(instance, adapter))?))
}

#[cfg(not(web))]
impl Gpu {
    /// The best adapter that can build the renderer's pipelines.
    pub fn headless() -> anyhow::Result<Self> {
        first_that_works(InstanceDescriptor::new_without_display_handle, &mut Failures::default(), |gpu| {
            Renderer::new(&gpu, COLOR_FORMAT, Quality::for_adapter(&gpu)).prepare_unrehearsed()?;
            Ok(gpu)
        })
    }
}

#[cfg(test)]
mod tests {
    use DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other};
    use anyhow::ensure;

    use super::*;

    const USUAL: Search = Search { power: PowerPreference::None, may_have_gpu: true };
    const LAPTOP: [(&str, DeviceType, Backends); 5] = [
        ("software", Cpu, Backends::VULKAN),
        ("integrated", IntegratedGpu, Backends::VULKAN),
        ("discrete", DiscreteGpu, Backends::DX12),
        ("software GL", Cpu, Backends::GL),
        ("GL", Other, Backends::GL),
    ];

    /// What is tried on the way to the one adapter that works, and how it ends.
    fn search(
        search: Search,
        failures: &mut Failures,
        working: &str,
    ) -> (Vec<&'static str>, anyhow::Result<()>) {
        let list = |group: Backends| {
            let of_group = LAPTOP.into_iter().filter(|&(_, _, backend)| group.contains(backend));
            of_group.map(|(name, kind, _)| Candidate { name: name.to_owned(), kind, handle: name }).collect()
        };
        let mut tried = Vec::new();
        let outcome = search.run(failures, list, |name| {
            tried.push(name);
            ensure!(name == working, "its pipelines are invalid");
            Ok(())
        });
        (tried, outcome)
    }

    #[test]
    fn every_adapter_is_tried_with_software_last_and_each_failure_is_named() {
        let (tried, outcome) = search(USUAL, &mut Failures::default(), "none");
        assert_eq!(tried, ["discrete", "integrated", "GL", "software", "software GL"]);
        let message = outcome.unwrap_err().to_string();
        assert!(tried.iter().all(|name| message.contains(&format!("\n  {name}: its pipelines are invalid"))));
    }

    #[test]
    fn opengl_is_not_started_ahead_of_software_where_there_is_no_gpu() {
        let without_gpu = Search { may_have_gpu: false, ..USUAL };
        assert_eq!(
            search(without_gpu, &mut Failures::default(), "software").0,
            ["discrete", "integrated", "software"]
        );
    }

    #[test]
    fn low_power_puts_the_integrated_gpu_first() {
        let saving = Search { power: PowerPreference::LowPower, ..USUAL };
        assert_eq!(search(saving, &mut Failures::default(), "discrete").0, ["integrated", "discrete"]);
    }

    #[test]
    fn a_lost_device_is_tried_again_until_that_has_happened_three_times_in_ten_minutes() {
        let start = Instant::now();
        let mut failures = Failures::default();
        for (minute, next) in
            [(0, "discrete"), (1, "discrete"), (20, "discrete"), (21, "discrete"), (22, "integrated")]
        {
            let loss = Fault::Lost(start + Duration::from_secs(60 * minute));
            failures.note("discrete".to_owned(), loss, &anyhow!("reset"));
            assert_eq!(search(USUAL, &mut failures, next).0, [next], "after minute {minute}");
        }
    }
}
