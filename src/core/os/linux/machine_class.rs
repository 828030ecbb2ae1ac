//! JDK 8's test for a server-class machine.

use super::arch;
use super::resources::{self, Machine};
use crate::message;
use crate::text::Bytes;

/// 2 GiB, less what firmware may keep for itself.
const SERVER_MEMORY: u64 = 1792 << 20;
const SERVER_PROCESSORS: u64 = 2;

pub fn is_server(trace: &dyn Fn(Bytes)) -> bool {
    let Machine { pages, page_size, processors } = resources::machine();
    let memory = pages.saturating_mul(page_size);
    let thousandths = (u128::from(memory) * 1000 + (1 << 29)) >> 30;
    let gigabytes = format!("{}.{:03}", thousandths / 1000, thousandths % 1000);
    trace(message!(
        "pages: {}  page_size: {}  physical memory: {} ({}GB)",
        pages,
        page_size,
        memory,
        gigabytes
    ));
    let server =
        memory >= SERVER_MEMORY && physical_processors(processors, trace) >= SERVER_PROCESSORS;
    trace(arch::server_class_line(server).into());
    trace(message!("ServerClassMachine: returns default value of {}", server));
    server
}

fn physical_processors(processors: u64, trace: &dyn Fn(Bytes)) -> u64 {
    trace(message!("sysconf(_SC_NPROCESSORS_CONF): {}", processors));
    let Some(threads) = arch::threads_per_package() else { return processors };
    let physical = if processors > 1 { processors / threads } else { processors };
    trace(message!("physical processors: {}", physical));
    physical
}
