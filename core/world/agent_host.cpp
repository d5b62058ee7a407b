#include "core/world/agent_host.h"

#include "core/base/phrase.h"
#include "core/world/world_bounds.h"

#include <array>
#include <limits>
#include <utility>

namespace statewick::inline worlds {

void AgentHost::serve(int agent) {
    m_agent = agent;
    m_hasRunAway = false;
}

int AgentHost::findAgent(const Value& name) {
    const int found = m_roster.find(name, agent().lastFound);
    agent().lastFound = found == noAgent ? agent().lastFound : found;
    return found;
}

int AgentHost::findTemplate(const Value& name) {
    const int index = m_roster.plan().findTemplate(name.text());
    if (index < 0) {
        fault({Fault::Kind::Code, m_roster.plan().unknownTemplateMessage(name.text())});
    }
    return index;
}

bool AgentHost::spendBudget() {
    constexpr int chargedAtOnce = 256;
    if (++m_uncharged == chargedAtOnce) {
        chargeBudget();
    }
    return !m_isOverBudget;
}

void AgentHost::add(AgentRequest request) {
    if (spendBudget()) {
        m_results.requests.push_back(request);
    }
}

void AgentHost::post(AgentMessage message) {
    if (spendBudget()) {
        m_results.messages.push_back(std::move(message));
    }
}

std::optional<Value> AgentHost::query(int function, std::span<const Value> arguments) {
    if (const Stubs* stubs = agent().stubs.get()) {
        if (std::optional<Value> answer = stubs->answerTo(function, arguments)) {
            return answer;
        }
    }
    switch (ownTemplate().functions[function]) {
    case WorldFunction::Nearest: {
        const int sought = findTemplate(arguments[0]);
        const int found = sought < 0 ? noAgent : m_roster.nearest(sought, m_agent);
        agent().lastFound = found;
        return found == noAgent ? Value::nobody() : m_roster.nameOf(found);
    }
    case WorldFunction::Distance: {
        const int other = findAgent(arguments[0]);
        return other == noAgent ? std::numeric_limits<std::int32_t>::max()
                                : chebyshevDistance(m_roster.cellOf(m_agent), m_roster.cellOf(other));
    }
    case WorldFunction::Alive:
        return findAgent(arguments[0]) != noAgent;
    default:
        return m_round.game ? m_round.game->answer(m_agent, function) : std::nullopt;
    }
}

void AgentHost::keepCall(const std::string& name, std::span<const Value> arguments) {
    constexpr std::size_t mostCallsKept = 10'000;
    if (m_results.calls.size() < mostCallsKept) {
        m_results.calls.push_back({m_roster.nameOf(m_agent), {name, {arguments.begin(), arguments.end()}}});
    }
}

void AgentHost::startTask(TaskId task, int function, std::span<const Value> arguments) {
    if (m_log) {
        m_log->noteTaskStart(function, arguments);
    }
    if (m_round.records.calls) {
        keepCall(ownTemplate().definition().host[function].name, arguments);
    }
    if (m_round.game) {
        m_round.game->hearTask(m_agent, agent().machine, *this, task, function, arguments);
    }
}

void AgentHost::cancelTask(TaskId task, int function) {
    if (m_round.game) {
        m_round.game->hearCancel(m_agent, task);
    }
    const std::string& name = ownTemplate().definition().host[function].name;
    if (m_log) {
        m_log->noteTaskCancelled(name);
    }
    if (m_round.records.calls) {
        keepCall("@cancel", std::array{Value(name)});
    }
}

void AgentHost::command(int function, std::span<const Value> arguments) {
    if (m_log) {
        m_log->noteCommand(function, arguments);
    }
    if (m_round.records.calls) {
        keepCall(ownTemplate().definition().host[function].name, arguments);
    }
    const WorldFunction kind = ownTemplate().functions[function];
    if (m_round.game) {
        m_round.game->hearCommand(m_agent, function, arguments);
    }
    if (kind == WorldFunction::Wander) {
        add({AgentRequest::Kind::Wander, m_agent});
    } else if (kind == WorldFunction::Spawn) {
        if (const int index = findTemplate(arguments[0]); index >= 0) {
            add({AgentRequest::Kind::Spawn, m_agent, index});
        }
    } else if (kind == WorldFunction::StepToward || kind == WorldFunction::Destroy) {
        const int other = findAgent(arguments[0]);
        if (other != noAgent && kind == WorldFunction::Destroy) {
            add({AgentRequest::Kind::Remove, m_agent, other});
        } else if (other != noAgent) {
            add({AgentRequest::Kind::Step, m_agent, 0,
                 stepBetween(m_roster.cellOf(m_agent), m_roster.cellOf(other))});
        }
    }
}

void AgentHost::message(int event, const Value& recipient, std::span<const Value> params) {
    if (m_log) {
        m_log->noteMessage(event, recipient, params);
    }
    post({&ownTemplate().definition().events[event],
          {params.begin(), params.end()},
          m_roster.nameOf(m_agent),
          recipient,
          m_replyTo == noAgent ? agent().lastFound : m_replyTo,
          m_agent});
}

void AgentHost::log(const Value& value) {
    if (m_log) {
        m_log->noteLog(value);
    }
}

void AgentHost::fault(const Fault& fault) {
    m_hasRunAway |= fault.kind == Fault::Kind::Runaway;
    m_results.hasRunaway |= m_hasRunAway;
    if (m_log) {
        m_log->noteFault(fault);
    }
    if (++m_results.faultCount <= bounds::faultsReported) {
        m_results.faults.push_back(phrase("{}: {}", m_roster.nameOf(m_agent).text(), fault.message));
    }
}

} // namespace statewick::inline worlds
