#include "core/chart/identities.h"

#include "core/runtime/definition/definition.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::inline charts {

std::vector<Declaration> withDistinctIds(std::vector<Declaration> siblings) {
    std::unordered_set<std::string> ids;
    for (Declaration& each : siblings) {
        while (!each.id.empty() && !ids.insert(each.id).second) {
            each.id = derivedId(each.id + each.name + std::to_string(ids.size()));
        }
    }
    for (Declaration& each : siblings) {
        if (each.id.empty() && ids.contains(each.name)) {
            for (each.id = each.name + '+'; !ids.insert(each.id).second;) {
                each.id = derivedId(each.id + std::to_string(ids.size()));
            }
        }
    }
    return siblings;
}

void renameKeepingIdentity(std::vector<Declaration>& siblings, std::size_t position, std::string name) {
    siblings = withDistinctIds(std::move(siblings));
    Declaration& renamed = siblings[position];
    const Id identity = identityOf(renamed);
    renamed.id = identity == name ? Id() : identity;
    renamed.name = std::move(name);
}

} // namespace statewick::inline charts
