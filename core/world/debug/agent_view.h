#pragma once

#include "core/scenario/machine_view.h"
#include "core/scenario/stand_in/partnership.h"
#include "core/world/world.h"

namespace statewick::inline worlds {

/// Shows one living agent to the debugger. It is valid until the world changes.
class AgentView : public MachineView {
public:
    /// `partners` may be null.
    AgentView(World& world, int agent, std::vector<int> lastTaken = {}, const Partnership* partners = nullptr)
        : m_world(world), m_agent(agent), m_lastTaken(std::move(lastTaken)), m_partners(partners) {}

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
    bool needsStub(int query) const override {
        return ownTemplate().functions[query] == WorldFunction::None &&
               !(m_partners && m_partners->hasPartner(query));
    }

private:
    World& m_world;
    int m_agent;
    std::vector<int> m_lastTaken;
    const Partnership* m_partners;
};

} // namespace statewick::inline worlds
