#include "core/runtime/game/former_names.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace statewick::former_names {
namespace {

/// The newest is first.
using Versions = std::vector<std::shared_ptr<const Program>>;

struct Lineages {
    std::mutex lock;
    std::map<std::weak_ptr<const Program>, Versions, std::owner_less<>> byProgram;
};

/// It is never destroyed, since a game's machines may outlive any other static object.
Lineages& lineages() {
    static auto* const all = new Lineages;
    return *all;
}

bool hasSameNames(const Definition& one, const Definition& other) {
    const auto isSameField = [](const Definition::Field& a, const Definition::Field& b) {
        return a.id == b.id && a.name == b.name;
    };
    bool isSame = one.states.size() == other.states.size() &&
                  std::ranges::equal(one.variables, other.variables, isSameField);
    for (StateIndex index = rootState + 1; isSame && index < one.tree.size(); ++index) {
        isSame =
            one.states[index].id == other.states[index].id && one.tree.path(index) == other.tree.path(index);
    }
    return isSame;
}

template <class Find>
auto findInPast(const Program& program, Find find) -> decltype(find(program)) {
    const std::scoped_lock locked(lineages().lock);
    if (const auto past = lineages().byProgram.find(program.base().weak_from_this());
        past != lineages().byProgram.end()) {
        for (const std::shared_ptr<const Program>& version : past->second) {
            if (const auto* found = find(*version)) {
                return found;
            }
        }
    }
    return nullptr;
}

} // namespace

void inherit(const Program& newer, const Program& older) {
    const std::scoped_lock locked(lineages().lock);
    auto& all = lineages().byProgram;
    std::erase_if(all, [](const auto& entry) { return entry.first.expired(); });
    Versions offered = all[older.base().weak_from_this()];
    offered.insert(offered.begin(), older.base().shared_from_this());
    Versions& kept = all[newer.base().weak_from_this()];
    // Most edits rename nothing, so few versions are kept.
    for (const std::shared_ptr<const Program>& version : offered) {
        const auto isAlike = [&version](const auto& other) {
            return hasSameNames(version->definition(), other->definition());
        };
        if (!isAlike(&newer) && std::ranges::none_of(kept, isAlike)) {
            kept.push_back(version);
        }
    }
}

const Definition::State* state(const Program& program, std::string_view reference) {
    return findInPast(program, [reference](const Program& version) {
        const StateIndex found = version.definition().tree.find(reference).unique();
        return found == noState ? nullptr : &version.definition().states[found];
    });
}

const Definition::Field* variable(const Program& program, std::string_view name) {
    return findInPast(program, [name](const Program& version) {
        const int found = version.findVariable(name);
        return found < 0 ? nullptr : &version.definition().variables[found];
    });
}

} // namespace statewick::former_names
