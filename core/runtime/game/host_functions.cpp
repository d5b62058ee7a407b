#include "core/runtime/game/host_functions.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

namespace statewick {

HostFunctions& HostFunctions::command(const std::string& name, Command function) {
    m_functions[name] = {std::move(function), {}};
    return *this;
}

HostFunctions& HostFunctions::query(const std::string& name, Query function) {
    m_functions[name] = {{}, std::move(function)};
    return *this;
}

Result<std::vector<HostFunctions::Bound>> HostFunctions::bindTo(const Definition& definition) const {
    std::vector<Bound> bound;
    std::vector<std::string> missing;
    for (const Definition::HostFunction& declared : definition.host) {
        const auto found = m_functions.find(declared.name);
        bound.push_back(found == m_functions.end() ? Bound() : found->second);
        if (found == m_functions.end()) {
            missing.push_back(quote(declared.name));
        } else if (declared.result && !bound.back().query) {
            missing.push_back(phrase("{} as a query", quote(declared.name)));
        } else if (!declared.result && !bound.back().command) {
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
