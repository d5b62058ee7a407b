#include "core/world/turn_taker.h"

#include "core/base/phrase.h"
#include "core/scenario/carrying_over.h"
#include "core/scenario/tasks.h"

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
        if (Observer* observer = m_round.game ? m_round.game->observerOf(number) : nullptr) {
            machine.setObserver(observer);
        } else if (records.clocks) {
            m_timekeeper.watchesValues = false;
            m_timekeeper.timesEveryState = true;
            machine.setObserver(&m_timekeeper);
        }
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
    tracker.timesEveryState = records.clocks;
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
        const std::int64_t alarm =
            machine.program().features().alarms ? machine.nextAlarm() : Ongoing::Cooldown::never;
        const std::int64_t nextAlarm = alarm == Ongoing::Cooldown::never ? neverDue : agent().bornAt + alarm;
        m_roster.setDueTime(m_agent, std::min({nextTimer, nextAlarm, nextTickAfter(m_round.now)}));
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

Reply TurnTaker::finishTask(const Input& input) {
    const Result<TaskId, std::string> task = taskMeantBy(input, agent().machine);
    if (!task && m_log) {
        m_log->noteIdleTask(input, task.error());
    }
    return task ? agent().machine.finishTask(*task, input.kind == Input::Kind::Finish) : Reply::Refused;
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
        if (m_round.game) {
            m_round.game->joining(number, agent().machine);
        }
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
        reply = machine.send(input.name, input.namedArguments(), input.sender);
        reply = reply == Reply::Queued && machine.queue().size() == queued ? Reply::Refused : reply;
    } else if (input.kind == Input::Kind::Step) {
        reply = step();
    } else if (input.endsATask()) {
        reply = finishTask(input);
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

void TurnTaker::takeOver(int number, const Agent& older) {
    begin(number);
    Stubs none;
    const std::shared_ptr<Stubs> stubs = older.stubs ? std::make_shared<Stubs>(*older.stubs) : nullptr;
    agent().stubs = stubs;
    if (const std::optional<Error> failure = carryOver(agent().machine, older.caughtUpTo(m_round.now),
                                                       stubs ? *stubs : none, m_log ? &*m_log : nullptr)) {
        m_host.fault({Fault::Kind::RefusedInput, failure->message});
    }
    end();
}

} // namespace statewick::inline worlds
