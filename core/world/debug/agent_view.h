#pragma once

#include "core/scenario/machine_view.h"
#include "core/world/world.h"

namespace statewick::inline worlds {

/// Shows one living agent to the debugger. It is valid until the world changes.
class AgentView : public MachineView {
public:
    AgentView(World& world, int agent, std::vector<int> lastTaken = {})
        : m_world(world), m_agent(agent), m_lastTaken(std::move(lastTaken)) {}

    const AgentTemplate& ownTemplate() const { return m_world.roster().templateOf(m_agent); }

    const Machine& machine() const override { return m_world.roster()[m_agent].machine; }
    std::int64_t clock() const override { return m_world.now() - m_world.roster()[m_agent].bornAt; }
    Result<Value> evaluate(const Node& expression) const override {
        return m_world.evaluate(m_agent, expression);
    }
    std::vector<int> preview(Event event, std::span<const Value> params, Observer* observer) const override {
        return m_world.preview(m_agent, event, params, observer);
    }
    std::span<const int> lastTaken() const override { return m_lastTaken; }

    const Stubs& stubs() const override {
        static const Stubs none;
        const std::shared_ptr<const Stubs>& own = m_world.roster()[m_agent].stubs;
        return own ? *own : none;
    }
    bool needsStub(int query) const override { return ownTemplate().functions[query] == WorldFunction::None; }

private:
    World& m_world;
    int m_agent;
    std::vector<int> m_lastTaken;
};

} // namespace statewick::inline worlds
