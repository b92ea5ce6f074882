//! A device on one graphics adapter, whose errors and loss are kept from becoming panics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{anyhow, bail};
use wgpu::{Adapter, AdapterInfo, Backend, Device, DeviceType, ErrorFilter, Instance, PollType, Queue};

#[derive(Clone)]
pub struct Gpu {
    pub instance: Instance,
    pub adapter: Adapter,
    pub device: Device,
    pub queue: Queue,
    error: Arc<Mutex<Option<String>>>,
    /// The driver's words, once the device is lost. It never comes back.
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    /// A browser never lets its page wait, and draws in another process.
    pub const CAN_BE_WAITED_FOR: bool = !cfg!(web);

    pub async fn open(instance: Instance, adapter: Adapter) -> anyhow::Result<Self> {
        let limits = adapter.limits();
        Self::open_within(instance, adapter, limits).await
    }

    pub(super) async fn open_within(
        instance: Instance,
        adapter: Adapter,
        limits: wgpu::Limits,
    ) -> anyhow::Result<Self> {
        let wanted = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&wanted).await?;
        let gpu = Self { instance, adapter, device, queue, error: Arc::default(), loss: Arc::default() };
        let first_error = Arc::clone(&gpu.error);
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            if let Ok(mut first_error) = first_error.lock() {
                first_error.get_or_insert_with(|| error.to_string());
            }
        }));
        let loss = Arc::clone(&gpu.loss);
        gpu.device.set_device_lost_callback(move |reason, message| {
            loss.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
        });
        Ok(gpu)
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    pub fn name(&self) -> String {
        name_of(&self.adapter.get_info())
    }

    pub fn is_lost(&self) -> bool {
        self.loss.get().is_some()
    }

    /// For a loss that the driver does not report itself.
    #[cfg(web)]
    pub fn note_loss(&self, message: &str) {
        self.loss.get_or_init(|| message.to_owned());
    }

    /// Fails with the driver's first complaint since the last call, and always once the device is lost.
    pub fn check(&self) -> anyhow::Result<()> {
        if let Some(message) = self.loss.get() {
            bail!("the graphics device was lost ({message})");
        }
        match self.error.lock().ok().and_then(|mut error| error.take()) {
            Some(message) => bail!("the graphics driver failed: {message}"),
            None => Ok(()),
        }
    }

    /// The driver's objection to this call alone. Any other error, and a loss, is left for [`Self::check`].
    pub fn objection_to(&self, call: impl FnOnce()) -> Option<wgpu::Error> {
        cfg_select! {
            web => {
                call();
                None
            }
            _ => {
                let scope = self.device.push_error_scope(ErrorFilter::Validation);
                call();
                pollster::block_on(scope.pop())
            }
        }
    }

    /// Blocks until all that was submitted has been drawn, where it can.
    pub fn finish(&self) -> anyhow::Result<()> {
        self.poll(if Self::CAN_BE_WAITED_FOR { PollType::wait_indefinitely() } else { PollType::Poll })
    }

    pub fn poll(&self, how_long: PollType) -> anyhow::Result<()> {
        if self.is_lost() {
            return self.check();
        }
        // wgpu panics if the device is lost during the wait.
        let polled = catch_unwind(AssertUnwindSafe(|| self.device.poll(how_long)));
        self.check()?;
        polled.map_err(|_| anyhow!("the graphics driver failed while it drew"))??;
        Ok(())
    }
}

pub(super) fn name_of(info: &AdapterInfo) -> String {
    match info.backend {
        Backend::BrowserWebGpu if info.name.is_empty() => "WebGPU".to_owned(),
        Backend::BrowserWebGpu => format!("{}, WebGPU", info.name),
        Backend::Gl if cfg!(web) => format!("{}, WebGL 2", info.name),
        Backend::Gl => format!("{}, OpenGL", info.name),
        other => format!("{}, {other:?}", info.name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn misuse(gpu: &Gpu, label: &str) {
        let usage = wgpu::BufferUsages::empty();
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size: 4, usage, mapped_at_creation: false };
        drop(gpu.device.create_buffer(&descriptor));
    }

    #[test]
    fn forgiving_one_call_hides_neither_an_earlier_error_nor_a_loss() {
        let gpu = Gpu::headless().unwrap();
        misuse(&gpu, "earlier");
        assert!(gpu.objection_to(|| ()).is_none());
        assert!(gpu.objection_to(|| misuse(&gpu, "forgiven")).unwrap().to_string().contains("forgiven"));
        assert!(gpu.check().unwrap_err().to_string().contains("earlier"));
        gpu.check().unwrap();

        gpu.device.destroy();
        gpu.objection_to(|| drop(gpu.finish()));
        assert!(gpu.is_lost());
        for _ in 0..2 {
            assert!(gpu.check().unwrap_err().to_string().contains("lost"));
        }
    }
}
