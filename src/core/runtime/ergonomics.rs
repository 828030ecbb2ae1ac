//! JDK 8's question whether this is a server-class machine.

use crate::command::invocation::MachineClassPolicy;
use crate::os::resources::Machine;
use crate::report::trace::Trace;
use crate::{os, trace};

/// 2 GiB, less what firmware may keep for itself.
const SERVER_MEMORY: u64 = 1792 << 20;
const SERVER_PROCESSORS: u64 = 2;

pub fn is_server_class(policy: MachineClassPolicy, trace: Trace) -> bool {
    if policy != MachineClassPolicy::Probe {
        return policy == MachineClassPolicy::AlwaysServer;
    }
    let Machine { pages, page_size, processors } = os::resources::machine();
    let memory = pages.saturating_mul(page_size);
    let thousandths = (u128::from(memory) * 1000 + (1 << 29)) >> 30;
    let gigabytes = format!("{}.{:03}", thousandths / 1000, thousandths % 1000);
    trace!(
        trace,
        "pages: {}  page_size: {}  physical memory: {} ({}GB)", pages, page_size, memory, gigabytes
    );
    let server =
        memory >= SERVER_MEMORY && physical_processors(processors, trace) >= SERVER_PROCESSORS;
    trace!(trace, "{}", os::arch::server_class_line(server));
    trace!(trace, "ServerClassMachine: returns default value of {}", server);
    server
}

fn physical_processors(processors: u64, trace: Trace) -> u64 {
    trace!(trace, "sysconf(_SC_NPROCESSORS_CONF): {}", processors);
    let Some(threads) = os::arch::threads_per_package() else { return processors };
    let physical = if processors > 1 { processors / threads } else { processors };
    trace!(trace, "physical processors: {}", physical);
    physical
}
