#include "step_context.h"

#include "hot_path.h"

namespace statewick {
namespace {

struct WorkspacePool {
    std::vector<std::unique_ptr<Workspace>> workspaces;
    std::size_t inUse = 0;
};

thread_local WorkspacePool workspacePool;

Workspace& borrowWorkspace() {
    WorkspacePool& pool = workspacePool;
    if (pool.inUse == pool.workspaces.size()) {
        pool.workspaces.push_back(std::make_unique<Workspace>());
    }
    return *pool.workspaces[pool.inUse++];
}

Host& hostOrDefault(Host* host) {
    static Host silent;
    return host ? *host : silent;
}

} // namespace

STATEWICK_HOT_PATH StepContext::StepContext(const Program& runProgram, MachineState& runState, Host* runHost,
                                            Observer* runObserver)
    : program(runProgram), definition(runProgram.definition()), state(runState), host(hostOrDefault(runHost)),
      hasOwnHost(runHost != nullptr), observer(runObserver), workspace(borrowWorkspace()) {}

StepContext::~StepContext() {
    --workspacePool.inUse;
}

void StepContext::write(int variable, Value value) const {
    const Definition::Field& field = definition.variables[variable];
    if (field.min || field.max) {
        value = field.clamped(std::move(value));
    }
    Value& stored = state.values[variable];
    if (observer && stored != value) {
        observer->variableChanged(variable, stored, value);
    }
    stored = std::move(value);
}

} // namespace statewick
