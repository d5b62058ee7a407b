#include "core/runtime/game/census.h"

#include "core/runtime/game/game_machine.h"

#include <algorithm>

namespace statewick {

MachineCensus& MachineCensus::get() {
    static auto* const census = new MachineCensus;
    return *census;
}

void MachineCensus::add(GameMachine& machine) {
    const std::scoped_lock locked(m_lock);
    machine.m_placeInCensus = static_cast<std::uint32_t>(m_machines.size());
    m_machines.push_back(&machine);
    if (m_listener) {
        m_listener->added(machine);
    }
}

void MachineCensus::remove(GameMachine& machine) {
    const std::scoped_lock locked(m_lock);
    if (m_listener) {
        m_listener->removed(machine);
    }
    m_machines[machine.m_placeInCensus] = m_machines.back();
    m_machines.back()->m_placeInCensus = machine.m_placeInCensus;
    m_machines.pop_back();
    for (std::vector<GameMachine*>* visited : m_visits) {
        std::ranges::replace(*visited, &machine, nullptr);
    }
}

void MachineCensus::noteFault(GameMachine& machine, const std::string& message) {
    const std::scoped_lock locked(m_lock);
    if (m_listener) {
        m_listener->faulted(machine, message);
    }
}

bool MachineCensus::addListener(Listener& listener) {
    const std::scoped_lock locked(m_lock);
    if (m_listener) {
        return false;
    }
    m_listener = &listener;
    std::ranges::for_each(m_machines, [&listener](GameMachine* machine) { listener.added(*machine); });
    return true;
}

void MachineCensus::removeListener(const Listener& listener) {
    const std::scoped_lock locked(m_lock);
    m_listener = m_listener == &listener ? nullptr : m_listener;
}

std::vector<GameMachine*> MachineCensus::machines() {
    const std::scoped_lock locked(m_lock);
    return m_machines;
}

} // namespace statewick
