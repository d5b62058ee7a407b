#include "core/runtime/machine/machine.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/machine/hot_path.h"
#include "core/runtime/machine/params.h"
#include "core/runtime/machine/scheduler.h"
#include "core/runtime/saving/save_fitting.h"

#include <algorithm>

namespace statewick {
namespace {

std::string notStartedMessage() {
    return phrase("the machine has not started; call start first");
}

bool suit(std::span<const Value> params, const Definition::Event& event) {
    if (params.empty()) {
        return event.params.empty();
    }
    return std::ranges::equal(params, event.params, {}, &Value::type, &Definition::Field::type);
}

} // namespace

Machine::Machine(std::shared_ptr<const Program> program, Host* host)
    : m_program(std::move(program)), m_host(host), m_state(*m_program) {}

template <class Begin>
Reply Machine::call(Begin begin) {
    const StepContext context(*m_program, m_state, m_host, m_observer);
    Scheduler scheduler(context);
    const bool accepted = begin(scheduler);
    scheduler.run();
    return accepted ? Reply::Accepted : Reply::Refused;
}

STATEWICK_OUT_OF_LINE bool Machine::refuse(std::string message) {
    const Fault fault{Fault::Kind::RefusedInput, std::move(message)};
    if (m_host && (mustQueueCalls() || status() != Status::Running)) {
        m_host->fault(fault);
    } else if (m_host) {
        call([&fault](Scheduler& scheduler) {
            scheduler.report(fault);
            return false;
        });
    }
    return false;
}

bool Machine::start(std::span<const NamedValue> setup) {
    if (status() != Status::NotStarted) {
        return refuse(phrase("the machine has already started"));
    }
    if (!std::ranges::all_of(setup, [this](const NamedValue& each) {
            return checkWrite(each.name, each.value).has_value();
        })) {
        return false;
    }
    for (const NamedValue& each : setup) {
        set(each.name, each.value);
    }
    call([](Scheduler& scheduler) {
        scheduler.start();
        return true;
    });
    return true;
}

/// `event` is -1 if `name` is not declared.
bool Machine::mayTakeEvent(std::string_view name, int event) {
    const Definition& definition = m_program->definition();
    if (status() != Status::Running) {
        return status() == Status::NotStarted && refuse(notStartedMessage());
    }
    if (event >= 0) {
        return !definition.events[event].isPrivate ||
               refuse(phrase("the event {} is private; only the chart may send it", quote(name)));
    }
    if (isBuiltInEvent(name)) {
        return refuse(phrase("the event {} is built in; only the machine makes it", quote(name)));
    }
    return (definition.openEvents && !name.empty()) ||
           refuse(phrase("unknown event {}; declare it in the chart", quote(name)));
}

Reply Machine::send(std::string_view name, std::span<const NamedValue> params, const Value& sender) {
    const int event = m_program->findEvent(name);
    if (event >= 0 && params.empty() && m_program->definition().events[event].params.empty()) {
        return send(event, {}, sender);
    }
    if (!mayTakeEvent(name, event)) {
        return Reply::Refused;
    }
    const StepContext scratch(*m_program, m_state, nullptr, nullptr);
    std::vector<Value>& arranged = scratch.workspace.given;
    arranged.clear();
    const std::optional<std::string> complaint =
        event < 0 ? arrangeParams({std::string(name)}, params, arranged)
                  : arrangeParams(m_program->definition().events[event], params, arranged);
    if (complaint) {
        refuse(*complaint);
        return Reply::Refused;
    }
    if (event < 0) {
        arranged.emplace_back(std::string(name));
        return post({Event::Kind::Undeclared}, arranged, sender);
    }
    return post({Event::Kind::Declared, event}, arranged, sender);
}

STATEWICK_HOT_PATH Reply Machine::send(int event, std::span<const Value> params, const Value& sender) {
    const std::vector<Definition::Event>& events = m_program->definition().events;
    const bool isDeclared = event >= 0 && std::cmp_less(event, events.size());
    if (isDeclared && status() == Status::Running && !events[event].isPrivate && suit(params, events[event]))
        [[likely]] {
        return post({Event::Kind::Declared, event}, params, sender);
    }
    explainRefusal(event);
    return Reply::Refused;
}

STATEWICK_OUT_OF_LINE void Machine::explainRefusal(int event) {
    const std::vector<Definition::Event>& events = m_program->definition().events;
    if (event < 0 || std::cmp_greater_equal(event, events.size())) {
        refuse(phrase("unknown event number {}", event));
    } else if (mayTakeEvent(events[event].name, event)) {
        refuse(phrase("the params of {} are not the declared ones, in order", quote(events[event].name)));
    }
}

Reply Machine::post(Event event, std::span<const Value> params, const Value& sender) {
    if (sender.type() != Type::Agent || mustQueueCalls() ||
        m_program->definition().pacing == Pacing::Stepped) {
        return enqueue(event, params, sender);
    }
    return call([&](Scheduler& scheduler) { return scheduler.deliver(event, sender, params); });
}

STATEWICK_OUT_OF_LINE Reply Machine::enqueue(Event event, std::span<const Value> params,
                                             const Value& sender) {
    if (sender.type() != Type::Agent) {
        refuse(phrase("the sender of an event must be an agent"));
        return Reply::Refused;
    }
    m_state.pending.edit().queue.append({event, sender}, params);
    return Reply::Queued;
}

Reply Machine::step() {
    if (mustQueueCalls()) {
        m_state.pending.edit().deferredCalls.push_back({true, 0});
        return Reply::Queued;
    }
    return call([](Scheduler& scheduler) { return scheduler.step(); });
}

bool Machine::mayAdvance(std::int64_t milliseconds) {
    const bool isRight =
        status() != Status::NotStarted && milliseconds >= 0 && milliseconds <= endOfTime - now();
    if (!isRight) {
        explainRefusedAdvance(milliseconds);
    }
    return isRight;
}

STATEWICK_OUT_OF_LINE void Machine::explainRefusedAdvance(std::int64_t milliseconds) {
    refuse(status() == Status::NotStarted ? notStartedMessage()
                                          : phrase("time cannot advance by {} ms", milliseconds));
}

STATEWICK_HOT_PATH void Machine::advance(std::int64_t milliseconds) {
    if (!mayAdvance(milliseconds)) {
        return;
    }
    if (mustQueueCalls()) {
        m_state.pending.edit().deferredCalls.push_back({false, milliseconds});
    } else {
        call([milliseconds](Scheduler& scheduler) {
            scheduler.advance(milliseconds);
            return true;
        });
    }
}

STATEWICK_HOT_PATH void Machine::advanceOnSharedClock(std::int64_t milliseconds,
                                                      std::optional<std::int32_t> tickLength) {
    if (mustQueueCalls()) {
        refuse(phrase("the shared clock cannot move during a call"));
    } else if (mayAdvance(milliseconds)) {
        call([&](Scheduler& scheduler) {
            scheduler.advanceOnSharedClock(milliseconds, tickLength);
            return true;
        });
    }
}

std::optional<std::pair<int, Value>> Machine::checkWrite(std::string_view variable, const Value& value) {
    const int index = m_program->findVariable(variable);
    if (index < 0) {
        refuse(phrase("unknown variable {}", quote(variable)));
        return std::nullopt;
    }
    const Type type = m_program->definition().variables[index].type;
    std::optional<Value> converted = value.as(type);
    if (!converted) {
        refuse(phrase("the variable {} is {}, not {}", quote(variable), withArticle(type),
                      withArticle(value.type())));
        return std::nullopt;
    }
    return std::pair(index, std::move(*converted));
}

bool Machine::set(std::string_view variable, const Value& value) {
    const std::optional<std::pair<int, Value>> write = checkWrite(variable, value);
    if (write && m_state.progress.isInCall) {
        m_state.pending.edit().deferredWrites.push_back(*write);
    } else if (write) {
        StepContext(*m_program, m_state, m_host, m_observer).write(write->first, write->second);
    }
    return write.has_value();
}

Reply Machine::fireTimer(std::size_t position) {
    if (mustQueueCalls() || position >= timers().size()) {
        refuse(phrase("that timer cannot fire now"));
        return Reply::Refused;
    }
    const Reply reply = call([position](Scheduler& scheduler) { return scheduler.fireTimer(position); });
    return m_program->definition().pacing == Pacing::Stepped ? Reply::Queued : reply;
}

void Machine::resume() {
    if (isPaused() && !m_state.progress.isInCall) {
        m_state.progress.isPaused = false;
        call([](Scheduler& scheduler) {
            scheduler.resume();
            return true;
        });
    }
}

bool Machine::jumpTo(StateIndex state) {
    if (status() == Status::NotStarted) {
        return refuse(notStartedMessage());
    }
    if (mustQueueCalls() || state <= rootState || state >= m_program->definition().tree.size()) {
        return refuse(phrase("the machine cannot jump to that state now"));
    }
    call([state](Scheduler& scheduler) {
        scheduler.jumpTo(state);
        return true;
    });
    return true;
}

Result<Machine::Losses> Machine::restore(const SavedMachine& saved) {
    if (m_state.progress.isInCall) {
        return Error{
            phrase("a machine cannot be restored from inside a callback; wait until the call returns")};
    }
    FittedSave fitted = fitSave(saved, *m_program);
    m_state = std::move(fitted.state);
    if (m_observer) {
        std::ranges::for_each(fitted.losses, [this](const std::string& loss) { m_observer->dropped(loss); });
    }
    if (status() == Status::Running) {
        call([&fitted](Scheduler& scheduler) {
            scheduler.completeRestore(fitted.newTimers);
            return true;
        });
    }
    return std::move(fitted.losses);
}

bool Machine::isActive(std::string_view reference) const {
    const StateIndex state = m_program->definition().tree.find(reference).unique();
    return state != noState && isActive(state);
}

std::vector<StateIndex> Machine::activeLeaves() const {
    std::vector<StateIndex> leaves;
    m_state.bits.forEach(
        rootState, m_program->definition().tree.size(), [&](StateIndex leaf) { leaves.push_back(leaf); },
        &m_program->leaves());
    return leaves;
}

std::span<const Value> Machine::variables() const {
    return std::span(m_state.values).first(m_program->definition().variables.size());
}

std::optional<Value> Machine::get(std::string_view variable) const {
    const int index = m_program->findVariable(variable);
    return index < 0 ? std::nullopt : std::optional(m_state.values[index]);
}

} // namespace statewick
