//! JDK 8's question whether this is a server-class machine.

use crate::command::invocation::MachineClassPolicy;
use crate::os::machine_class;
use crate::report::trace::Trace;
use crate::trace;

pub fn is_server_class(policy: MachineClassPolicy, trace: Trace) -> bool {
    if policy != MachineClassPolicy::Probe {
        return policy == MachineClassPolicy::AlwaysServer;
    }
    machine_class::is_server(&|line| trace!(trace, "{}", line))
}
