//! Finds a graphics adapter that works, trying every backend,
//! and keeps the driver's errors from becoming panics.

use std::sync::{Arc, Mutex};

use anyhow::bail;
use wgpu::{Adapter, Backend, Backends, Device, DeviceType, Instance, InstanceDescriptor, Queue, Surface};

const ADVICE: &str = "Install or update your graphics driver. Without a GPU, install Mesa's software Vulkan \
    (mesa-vulkan-drivers on Debian, Ubuntu and Fedora; vulkan-swrast on Arch).";

#[derive(Clone)]
pub struct Gpu {
    pub instance: Instance,
    pub adapter: Adapter,
    pub device: Device,
    pub queue: Queue,
    failure: Arc<Mutex<Option<String>>>,
}

/// Linux shows its GPUs as files. Without any, no backend can have more than software.
fn has_no_gpu() -> bool {
    let devices = ["/dev/dri", "/dev/dxg", "/dev/nvidiactl"];
    cfg!(target_os = "linux") && !devices.iter().any(|device| std::path::Path::new(device).exists())
}

impl Gpu {
    pub fn headless() -> anyhow::Result<Self> {
        Ok(Self::find(InstanceDescriptor::new_without_display_handle, |_| Ok(None))?.0)
    }

    /// The best adapter that gives a device and can draw on the surface, if `surface` makes one.
    /// OpenGL is slow to start, so it is tried only when the other backends have no real hardware.
    /// `WGPU_BACKEND` (`vulkan`, `gl`, `dx12`, `metal`) narrows the search.
    pub fn find(
        descriptor: impl Fn() -> InstanceDescriptor,
        surface: impl Fn(&Instance) -> anyhow::Result<Option<Surface<'static>>>,
    ) -> anyhow::Result<(Self, Option<Surface<'static>>)> {
        let allowed = Backends::from_env().unwrap_or_default();
        let mut reasons = String::new();
        let mut software = None;
        for (name, group) in
            [("Vulkan, Metal or DirectX 12", Backends::PRIMARY), ("OpenGL", Backends::SECONDARY)]
        {
            let (backends, flags) = (group & allowed, wgpu::InstanceFlags::empty().with_env());
            let instance = Instance::new(InstanceDescriptor { backends, flags, ..descriptor() });
            let found = surface(&instance)
                .and_then(|surface| Ok((Self::best_of(instance, surface.as_ref())?, surface)));
            match found {
                Ok(found) if !found.0.is_software() || has_no_gpu() => return Ok(found),
                Ok(found) => software = software.or(Some(found)),
                Err(error) => reasons += &format!("\n  {name}: {error:#}"),
            }
        }
        software.ok_or_else(|| anyhow::anyhow!("no graphics adapter can be used. {ADVICE}{reasons}"))
    }

    fn best_of(instance: Instance, surface: Option<&Surface>) -> anyhow::Result<Self> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
        adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
            DeviceType::DiscreteGpu => 0,
            DeviceType::IntegratedGpu => 1,
            DeviceType::VirtualGpu | DeviceType::Other => 2,
            DeviceType::Cpu => 3,
        });
        let mut reason = "no adapter".to_owned();
        for adapter in adapters {
            let name = adapter.get_info().name;
            match Self::on(instance.clone(), adapter) {
                Ok(gpu) => return Ok(gpu),
                Err(error) => reason = format!("{name}: {error}"),
            }
        }
        bail!(reason)
    }

    fn on(instance: Instance, adapter: Adapter) -> Result<Self, wgpu::RequestDeviceError> {
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))?;
        let failure = Arc::new(Mutex::new(None));
        let report = {
            let failure = Arc::clone(&failure);
            move |message: String| {
                if let Ok(mut failure) = failure.lock() {
                    failure.get_or_insert(message);
                }
            }
        };
        let report_loss = report.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| report(error.to_string())));
        device.set_device_lost_callback(move |_, message| {
            report_loss(format!("the device was lost: {message}"))
        });
        Ok(Self { instance, adapter, device, queue, failure })
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        let backend = match info.backend {
            Backend::Gl => "OpenGL".to_owned(),
            other => format!("{other:?}"),
        };
        format!("{}, {backend}", info.name)
    }

    /// The driver's first complaint since the last call.
    pub fn check(&self) -> anyhow::Result<()> {
        match self.failure.lock().ok().and_then(|mut failure| failure.take()) {
            Some(message) => bail!("the graphics driver failed: {message}"),
            None => Ok(()),
        }
    }

    /// Blocks until all that was submitted has been drawn.
    pub fn finish(&self) -> anyhow::Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        self.check()
    }
}
