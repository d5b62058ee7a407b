#include "core/world/turn_taker.h"

#include "core/base/phrase.h"

namespace statewick::inline worlds {

std::vector<AgentMessage> unreadMessagesOf(const Roster& roster, int agent, std::size_t firstUnread) {
    std::vector<AgentMessage> messages;
    const EventList& queue = roster[agent].machine.queue();
    for (std::size_t position = firstUnread; position < queue.size(); ++position) {
        if (const Value& sender = queue[position].sender;
            !sender.isNobody() && sender != roster.nameOf(agent)) {
            messages.push_back({.sender = roster.nameOf(agent), .recipient = sender});
        }
    }
    return messages;
}

template <class Call>
void TurnTaker::returningUnread(std::size_t firstUnread, const Call& call) {
    // Only a stepped chart leaves anything in its queue.
    if (agent().machine.queue().empty()) {
        return call();
    }
    std::vector<AgentMessage> unread = unreadMessagesOf(m_roster, m_agent, firstUnread);
    call();
    if (agent().machine.status() != Status::Running) {
        for (AgentMessage& message : unread) {
            m_host.post(std::move(message));
        }
    }
}

void TurnTaker::begin(int number) {
    m_agent = number;
    m_host.serve(number);
    Machine& machine = agent().machine;
    machine.setHost(&m_host);
    const WorldRecords& records = m_round.records;
    if (!records.rows && !records.coverage && !records.onStop) {
        return;
    }
    StepTracker& tracker =
        m_trackers.try_emplace(m_roster.templateIndexOf(number), ownTemplate().definition()).first->second;
    if (records.rows) {
        m_log.emplace(machine, [this](LogRow row) { keepRow(std::move(row)); });
    }
    if (records.onStop) {
        tracker.onStop = [this](const Stop& stop) {
            (*m_round.records.onStop)(m_agent, stop);
            return false;
        };
    }
    tracker.setLog(m_log ? &*m_log : nullptr);
    m_host.setLog(m_log ? &*m_log : nullptr);
    tracker.beginCall();
    machine.setObserver(&tracker);
}

void TurnTaker::keepRow(LogRow row) {
    row.time = m_round.now;
    m_results.rows.push_back({m_roster.nameOf(m_agent), std::move(row), agent().machine.sharedProgram(),
                              std::exchange(m_sender, std::nullopt)});
}

void TurnTaker::beginRow(std::optional<Value> sender) {
    if (!m_log) {
        return;
    }
    m_log->finish();
    m_sender = std::move(sender);
    if (m_results.rows.size() >= m_round.records.mostRows) {
        m_trackers.at(m_roster.templateIndexOf(m_agent)).setLog(nullptr);
        m_host.setLog(nullptr);
        m_log.reset();
    }
}

void TurnTaker::end() {
    if (m_log) {
        beginRow({});
        m_host.setLog(nullptr);
        m_log.reset();
    }
    if (m_round.records.onStop) {
        (*m_round.records.onStop)(m_agent, {});
    }
    Machine& machine = agent().machine;
    machine.setHost(nullptr);
    machine.setObserver(nullptr);
    if (machine.status() == Status::Running) {
        const EventList& timers = machine.timers();
        const std::int64_t nextTimer = timers.empty() ? neverDue : agent().bornAt + timers[0].due;
        m_roster.setDueTime(m_agent, std::min(nextTimer, nextTickAfter(m_round.now)));
    } else if (machine.status() != Status::NotStarted) {
        m_results.finished.push_back(m_agent);
    }
}

void TurnTaker::finish() {
    m_host.chargeBudget();
    for (auto& [index, tracker] : m_trackers) {
        if (m_round.records.coverage) {
            m_results.coverage.emplace(index, std::move(tracker.coverage));
        }
    }
}

std::int64_t TurnTaker::nextTickAfter(std::int64_t time) {
    const std::int64_t period = ownTemplate().definition().tickEvery;
    if (period == 0 || !ownTemplate().needsTicks) {
        return neverDue;
    }
    const std::int64_t offset = agent().tickOffset;
    return offset + (std::max<std::int64_t>(time - offset, 0) / period + 1) * period;
}

void TurnTaker::catchUp(bool mayTick) {
    Agent& own = agent();
    const Definition& definition = ownTemplate().definition();
    const bool isTickTime = definition.tickEvery > 0 ? own.lastTickAt < m_round.now &&
                                                           nextTickAfter(m_round.now - 1) == m_round.now
                                                     : m_round.endsWait && ownTemplate().needsTicks;
    std::optional<std::int32_t> tickLength;
    if (mayTick && isTickTime) {
        const std::int64_t length = m_round.now - std::exchange(own.lastTickAt, m_round.now);
        tickLength = static_cast<std::int32_t>(
            std::min<std::int64_t>(length, std::numeric_limits<std::int32_t>::max()));
    }
    if (const std::int64_t behind = m_round.now - own.bornAt - own.machine.now(); behind > 0 || tickLength) {
        returningUnread(0, [&] { own.machine.advanceOnSharedClock(behind, tickLength); });
    }
    if (tickLength && definition.pacing == Pacing::Stepped) {
        step();
    }
}

Reply TurnTaker::step() {
    const EventList& queue = agent().machine.queue();
    if (m_log && !queue.empty() && !queue[0].sender.isNobody() &&
        queue[0].sender != m_roster.nameOf(m_agent)) {
        beginRow(queue[0].sender);
    }
    Reply reply = Reply::Refused;
    returningUnread(1, [&] { reply = agent().machine.step(); });
    return reply;
}

void TurnTaker::read(const AgentMessage& message) {
    Machine& machine = agent().machine;
    if (machine.status() != Status::Running) {
        if (message.event) {
            m_host.post(message.returned());
        }
        return;
    }
    std::vector<NamedValue> params;
    params.reserve(message.params.size());
    for (const Value& value : message.params) {
        params.push_back({message.event->params[params.size()].name, value});
    }
    if (m_log) {
        beginRow(message.sender);
    }
    m_host.setReplyTo(message.senderNumber);
    machine.send(message.eventName(), params, message.sender);
    m_host.setReplyTo(noAgent);
}

void TurnTaker::takeTurn(int number, std::span<const AgentMessage> mail) {
    begin(number);
    if (agent().machine.status() == Status::NotStarted) {
        agent().machine.start();
    } else {
        catchUp(true);
    }
    // A runaway drops the mail as it does the queue, because each message could set the loop off again.
    for (; !mail.empty() && !m_host.hasRunAway(); mail = mail.subspan(1)) {
        read(mail.front());
    }
    end();
}

Reply TurnTaker::applyInput(int number, const Input& input) {
    begin(number);
    Machine& machine = agent().machine;
    catchUp(false);
    Reply reply = Reply::Queued;
    if (input.kind == Input::Kind::Send) {
        const std::size_t queued = machine.queue().size();
        reply = machine.send(input.name, input.namedArguments());
        reply = reply == Reply::Queued && machine.queue().size() == queued ? Reply::Refused : reply;
    } else if (input.kind == Input::Kind::Step) {
        reply = step();
    } else if (input.kind == Input::Kind::Set) {
        if (m_log && machine.status() == Status::Running) {
            m_log->beginTitledRow(phrase("set {}", input.name));
        }
        machine.set(input.name, input.value);
    } else if (input.kind == Input::Kind::Stub) {
        Stubs stubs = agent().stubs ? *agent().stubs : Stubs();
        stubs.take(input, machine.program());
        agent().stubs = std::make_shared<const Stubs>(std::move(stubs));
    }
    end();
    return reply;
}

void TurnTaker::takeOver(int number, const Machine& older) {
    begin(number);
    Machine& machine = agent().machine;
    if (m_log) {
        m_log->beginRowWithStates(phrase("chart edited"));
    }
    if (agent().stubs) {
        Stubs stubs = *agent().stubs;
        for (const std::string& loss : stubs.carryOver(older.program(), machine.program())) {
            if (m_log) {
                m_log->dropped(loss);
            }
        }
        agent().stubs = std::make_shared<const Stubs>(std::move(stubs));
    }
    if (const Result<Machine::Losses> losses = machine.takeOverFrom(older); !losses) {
        m_host.fault({Fault::Kind::RefusedInput, losses.error().message});
    }
    end();
}

} // namespace statewick::inline worlds
