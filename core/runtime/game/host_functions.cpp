#include "core/runtime/game/host_functions.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

namespace statewick {

namespace {

template <class Function>
bool isCallable(const HostFunctions::Bound& bound) {
    const Function* function = std::get_if<Function>(&bound);
    return function && *function;
}

} // namespace

HostFunctions& HostFunctions::command(const std::string& name, Command function) {
    m_functions[name].emplace<Command>(std::move(function));
    return *this;
}

HostFunctions& HostFunctions::query(const std::string& name, Query function) {
    m_functions[name].emplace<Query>(std::move(function));
    return *this;
}

HostFunctions& HostFunctions::task(const std::string& name, TaskStarter function) {
    m_functions[name].emplace<TaskStarter>(std::move(function));
    return *this;
}

HostFunctions HostFunctions::spareFor(const Program& program) const {
    HostFunctions spare;
    for (const auto& entry : m_functions) {
        if (program.findHostFunction(entry.first) < 0) {
            spare.m_functions.insert(entry);
        }
    }
    return spare;
}

void HostFunctions::addBound(const Definition& definition, const std::vector<Bound>& bound) {
    for (std::size_t index = 0; index < bound.size(); ++index) {
        m_functions[definition.host[index].name] = bound[index];
    }
}

Result<std::vector<HostFunctions::Bound>> HostFunctions::bindTo(const Definition& definition) const {
    std::vector<Bound> bound;
    std::vector<std::string> missing;
    for (const Definition::HostFunction& declared : definition.host) {
        const auto found = m_functions.find(declared.name);
        bound.push_back(found == m_functions.end() ? Bound() : found->second);
        if (found == m_functions.end()) {
            missing.push_back(quote(declared.name));
        } else if (declared.result && !isCallable<Query>(bound.back())) {
            missing.push_back(phrase("{} as a query", quote(declared.name)));
        } else if (declared.isTask && !isCallable<TaskStarter>(bound.back())) {
            missing.push_back(phrase("{} as a task", quote(declared.name)));
        } else if (!declared.result && !declared.isTask && !isCallable<Command>(bound.back())) {
            missing.push_back(phrase("{} as a command", quote(declared.name)));
        }
    }
    if (!missing.empty()) {
        return Error{phrase("the host of {} lacks {}; give it a function for each", quote(definition.name),
                            join(missing, ", "))};
    }
    return bound;
}

} // namespace statewick
