#pragma once

#include "core/runtime/definition/state_tree.h"

#include <algorithm>
#include <functional>
#include <memory>

namespace statewick {

/// Names a hook, to remove it. 0 is none.
using HookId = std::uint64_t;

/// Callbacks in the order they were added. Any of them may add or remove hooks while the list is walked.
template <class Signature>
class HookList {
public:
    struct Hook {
        HookId id;
        std::function<Signature> call;
        /// The states that it listens for. noState is any.
        StateIndex state = noState;
        StateIndex target = noState;
    };

    bool empty() const { return !m_hooks || m_hooks->empty(); }

    void add(Hook hook) {
        Hooks changed = m_hooks ? *m_hooks : Hooks();
        changed.push_back(std::move(hook));
        m_hooks = std::make_shared<const Hooks>(std::move(changed));
    }

    void remove(HookId id) {
        if (m_hooks && std::ranges::count(*m_hooks, id, &Hook::id) > 0) {
            Hooks changed = *m_hooks;
            std::erase_if(changed, [id](const Hook& hook) { return hook.id == id; });
            m_hooks = std::make_shared<const Hooks>(std::move(changed));
        }
    }

    template <class Change>
    void revise(Change change) {
        if (m_hooks) {
            Hooks changed = *m_hooks;
            std::ranges::for_each(changed, change);
            m_hooks = std::make_shared<const Hooks>(std::move(changed));
        }
    }

    /// Visits the hooks as they were when it began.
    template <class Visit>
    void forEach(Visit visit) const {
        if (const std::shared_ptr<const Hooks> kept = m_hooks) {
            std::ranges::for_each(*kept, visit);
        }
    }

    template <class... Arguments>
    void callAll(Arguments&&... arguments) const {
        forEach([&](const Hook& hook) { hook.call(arguments...); });
    }

private:
    using Hooks = std::vector<Hook>;

    std::shared_ptr<const Hooks> m_hooks;
};

} // namespace statewick
