#include "core/scenario/log_recorder.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/label.h"
#include "core/scenario/input_text.h"
#include "core/scenario/time_wording.h"
#include "core/scenario/wording.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

using DetailKind = LogRow::Detail::Kind;

// A runaway takes 10,000 microsteps for one row.
constexpr std::size_t mostDetails = 200;
constexpr std::size_t mostReasonsShown = 4;

/// Whether a history or a stack decides where the transition leads.
bool goesByMemory(const Definition& definition, int index) {
    const Definition::Transition& transition = definition.transitions[index];
    const auto isHistoryState = [&](StateIndex target) { return isHistory(definition.kindOf(target)); };
    return transition.pop || std::ranges::any_of(transition.targets, isHistoryState);
}

} // namespace

void LogRecorder::beginTitledRow(std::string title) {
    finish();
    m_row = LogRow{.time = machine().now(), .event = std::move(title)};
    m_event.reset();
    m_wasAccepted = false;
    m_candidates.clear();
    m_reasons.clear();
    m_omitted = 0;
}

void LogRecorder::beginRowWithStates(std::string title) {
    beginTitledRow(std::move(title));
    m_event = Event();
}

void LogRecorder::noteIdleTask(const Input& input, const std::string& why) {
    beginTitledRow(input.kind == Input::Kind::Finish ? phrase("finish {}", input.name)
                                                     : phrase("fail {}", input.name));
    note({DetailKind::Refusal, phrase("ignored: {}", why)});
}

std::string LogRecorder::titleOfAlarm() const {
    if (!m_endedCooldowns.empty()) {
        return phrase("cooldown ends");
    }
    const std::vector<ComingAlarm> alarms = elapsedAlarmsOf(machine(), machine().now());
    // A timer of the same instant may have left the state.
    return !alarms.empty() && alarms.front().due == machine().now()
               ? alarms.front().text
               : describeEvent(machine().program(), {Event::Kind::Alarm}, {});
}

bool LogRecorder::isAboutAnEvent() const {
    return m_event && m_event->kind > Event::Kind::Tick && m_event->kind != Event::Kind::Alarm;
}

void LogRecorder::eventTaken(Event event, std::span<const Value> params, bool wasRaised) {
    // A jump has given its row a title already.
    if (event.kind == Event::Kind::None && m_row) {
        return;
    }
    beginTitledRow(event.kind == Event::Kind::Alarm ? titleOfAlarm()
                                                    : describeEvent(machine().program(), event, params));
    const Value& self = ownName ? *ownName : machine().program().defaultSelf();
    if (const Value& sender = machine().state().sender;
        notesSenders && sender != Value::nobody() && sender != self) {
        m_row->event = phrase("{} from {}", m_row->event, writtenSender(sender, self));
    }
    m_row->wasRaised = wasRaised;
    m_event = event;
    noteEndedCooldowns();
    if (isAboutAnEvent() && event.kind != Event::Kind::Timer) {
        findCandidates(event, params);
    }
}

void LogRecorder::noteEndedCooldowns() {
    for (const int transition : std::exchange(m_endedCooldowns, {})) {
        note({DetailKind::Remark, describeCooldownEnd(definition(), transition), noState, transition,
              "cooldown"});
    }
}

void LogRecorder::findCandidates(Event event, std::span<const Value> params) {
    std::vector<int> scratch;
    for (const StateIndex leaf : machine().activeLeaves()) {
        const std::span<const int> found = machine().program().candidates(leaf, event, params, scratch);
        m_candidates.insert(m_candidates.end(), found.begin(), found.end());
    }
    std::ranges::sort(m_candidates);
    m_candidates.erase(std::unique(m_candidates.begin(), m_candidates.end()), m_candidates.end());
    m_candidates.resize(std::min(m_candidates.size(), mostDetails));
    if (m_candidates.empty()) {
        m_reasons.push_back(listenersOf(event, params));
    }
}

std::string LogRecorder::listenersOf(Event event, std::span<const Value> params) {
    if (event.kind != Event::Kind::Declared) {
        return describeListeners(machine().program(), event, params);
    }
    if (m_listenersProgram != machine().sharedProgram()) {
        m_listenersProgram = machine().sharedProgram();
        m_listeners.clear();
    }
    std::string& known = m_listeners[event.index];
    if (known.empty()) {
        known = describeListeners(machine().program(), event, params);
    }
    return known;
}

bool LogRecorder::wantsReason(int index, bool isVeto) const {
    // Polled guards are false most of the time, and would bury everything else.
    const Definition::Transition& transition = definition().transitions[index];
    const bool isPolled =
        (m_event && m_event->kind == Event::Kind::Tick) || (transition.isEventless() && !isVeto);
    return m_row && m_row->details.size() < mostDetails &&
           (!isPolled || definition().kindOf(transition.source) == StateKind::Choice);
}

void LogRecorder::refused(int transition, const Reason& reason, bool isVeto) {
    const std::string move = describeMove(definition(), transition);
    note({DetailKind::Refusal, phrase("{}, so {} is not taken", reason.full, move), noState, transition,
          isVeto ? "" : "if"});
    std::erase(m_candidates, transition);
    if (m_reasons.size() < mostReasonsShown && std::ranges::count(m_reasons, reason.brief) == 0 &&
        !definition().transitions[transition].isEventless()) {
        m_reasons.push_back(reason.brief);
    }
}

void LogRecorder::foundWeightless(int transition, std::int32_t weight) {
    note({DetailKind::Refusal,
          phrase("its weight is {}, so {} is not taken", weight, describeMove(definition(), transition)),
          noState, transition, "weight"});
}

void LogRecorder::weightsDrawn(std::span<const std::pair<int, std::int32_t>> weights, std::int32_t drawn) {
    std::int32_t before = 0;
    for (const auto& [transition, upTo] : weights) {
        const std::string move = describeMove(definition(), transition);
        const std::string share =
            phrase("{} has the weight {}, for {} to {}", move, upTo - before, std::int64_t{before} + 1, upTo);
        note({DetailKind::Remark, share, noState, transition, "weight"});
        before = upTo;
    }
    const int winner =
        std::ranges::lower_bound(weights, drawn, {}, &std::pair<int, std::int32_t>::second)->first;
    note({DetailKind::Remark,
          phrase("draw {} of {}, so {} wins", drawn, before, describeMove(definition(), winner)), noState,
          winner, "weight"});
}

void LogRecorder::cooldownBegun(int transition, std::int64_t until) {
    const std::string move = describeMove(definition(), transition);
    if (until == Ongoing::Cooldown::never) {
        note({DetailKind::Remark, phrase("{} is off for good", move), noState, transition, "once"});
    } else {
        note({DetailKind::Remark, phrase("{} is off for {}", move, formatTime(until - machine().now())),
              noState, transition, "cooldown"});
    }
}

void LogRecorder::stateResumed(std::span<const PausedTime> paused) {
    m_resumedTime = describePausedTime(definition(), paused);
}

void LogRecorder::transitionTaken(int transition) {
    m_wasAccepted = m_wasAccepted || !definition().transitions[transition].isEventless();
    std::erase(m_candidates, transition);
    if (m_row->transitions.size() < mostDetails) {
        m_row->transitions.push_back(transition);
    }
    note({DetailKind::Transition, phrase("take {}", describeMove(definition(), transition)), noState,
          transition});
}

void LogRecorder::stateExited(StateIndex state) {
    note({DetailKind::Exit, phrase("exit {}", definition().tree.path(state)), state});
}

void LogRecorder::actionBegun(int transition) {
    const std::string block = onOneLine(definition().transitions[transition].action->text, CodeKind::Block);
    note({DetailKind::Action, phrase("do {}", block), noState, transition, "do"});
}

void LogRecorder::stateEntered(StateIndex state) {
    const std::string path = definition().tree.path(state);
    const std::optional<std::string> kept = std::exchange(m_resumedTime, std::nullopt);
    note({DetailKind::Entry,
          !kept           ? phrase("enter {}", path)
          : kept->empty() ? phrase("resume {}", path)
                          : phrase("resume {}: {}", path, *kept),
          state});
}

void LogRecorder::variableChanged(int variable, const Value& before, const Value& after) {
    const Definition::Field& field = definition().variables[variable];
    std::string text = field.name + ": " + describeValue(definition(), field, before) + " → ";
    const auto newValueAt = static_cast<std::uint32_t>(text.size());
    text += describeValue(definition(), field, after);
    note({.kind = DetailKind::Change, .text = std::move(text), .newValueAt = newValueAt});
}

void LogRecorder::dropped(const std::string& sentence) {
    note({DetailKind::Loss, sentence});
}

bool LogRecorder::wantsPause() {
    if (!m_row) {
        return false;
    }
    ++m_row->microsteps;
    for (std::size_t at = 0; m_wasAccepted && at < m_candidates.size(); ++at) {
        const int loser = m_candidates[at];
        note({DetailKind::Override, phrase("overrides {}", describeMove(definition(), loser)), noState,
              loser});
    }
    if (m_wasAccepted) {
        m_candidates.clear();
    }
    return false;
}

bool LogRecorder::wantsPauseAfterEvent() {
    for (const int untried : std::exchange(m_candidates, {})) {
        note({DetailKind::Refusal,
              phrase("{} is not tried after a veto", describeMove(definition(), untried)), noState, untried});
    }
    finish();
    return false;
}

void LogRecorder::note(LogRow::Detail detail) {
    if (!m_row) {
        return;
    }
    const bool isFault = detail.kind == DetailKind::Fault;
    m_row->hasFault = m_row->hasFault || isFault;
    if (m_row->details.size() < (isFault ? 2 * mostDetails : mostDetails)) {
        m_row->details.push_back(std::move(detail));
    } else {
        ++m_omitted;
    }
}

void LogRecorder::noteCommand(int function, std::span<const Value> arguments) {
    note({DetailKind::Call,
          phrase("call {}", describeCall(machine().program(), definition().host[function].name, arguments))});
}

void LogRecorder::noteTaskStart(int function, std::span<const Value> arguments) {
    const StateIndex state = machine().ongoing().tasks.back().state;
    if (std::erase(m_carriedTasks, state) == 0) {
        note({DetailKind::Call,
              phrase("start {}",
                     describeCall(machine().program(), definition().host[function].name, arguments)),
              state, -1, "task"});
    }
}

void LogRecorder::noteTaskCancelled(std::string_view task) {
    note({DetailKind::Call, phrase("cancel {}", task)});
}

void LogRecorder::noteMessage(int event, const Value& recipient, std::span<const Value> params) {
    // A delayed message leaves between two events.
    if (!m_row) {
        beginTitledRow(phrase("delayed send"));
    }
    note({DetailKind::Call,
          phrase("send {} to {}", describeEvent(definition(), definition().events[event], params),
                 toLiteral(recipient))});
}

void LogRecorder::noteLog(const Value& value) {
    note({DetailKind::Log, phrase("log {}", toLiteral(value))});
}

void LogRecorder::noteFault(const Fault& fault) {
    if (!m_row) {
        beginTitledRow(fault.kind == Fault::Kind::Runaway ? phrase("runaway") : phrase("input"));
    }
    RefusalObserver::noteFault(fault.message);
    note({DetailKind::Fault, phrase("fault: {}", fault.message), fault.state, fault.transition, fault.key});
}

void LogRecorder::finish() {
    if (!m_row) {
        return;
    }
    // A restore or an edit sets the clock only after its row has begun.
    if (m_event && m_event->kind == Event::Kind::None) {
        m_row->time = machine().now();
    }
    // The first row of their instant was not an event's.
    noteEndedCooldowns();
    const bool isOnlyTime =
        m_event && (m_event->kind == Event::Kind::Tick || m_event->kind == Event::Kind::Alarm);
    if (!isOnlyTime || !m_row->details.empty()) {
        m_row->wasIgnored = isAboutAnEvent() && !m_wasAccepted;
        m_row->outcome = outcome();
        if (m_omitted > 0) {
            m_row->details.push_back({DetailKind::Log, phrase("… and {} more", m_omitted)});
        }
        m_sink(std::move(*m_row));
    }
    m_row.reset();
}

std::string LogRecorder::outcome() const {
    if (!m_event || (m_event->kind == Event::Kind::Alarm && m_row->transitions.empty())) {
        return m_row->details.empty() ? phrase("no change") : m_row->details.front().text;
    }
    const std::string moves = describeMoves(definition(), m_row->transitions);
    const auto states = [this] { return describeStates(definition(), machine().activeLeaves()); };
    std::string text = moves;
    if (m_row->wasIgnored) {
        const std::string reasons = join(m_reasons, "; ");
        text = moves.empty() ? phrase("ignored in {}: {}", states(), reasons)
                             : phrase("ignored: {}; then, with no event, {}", reasons, moves);
    } else if (moves.empty() || m_event->kind == Event::Kind::None) {
        text = phrase("in {}", states());
    } else if (std::ranges::any_of(m_row->transitions,
                                   [this](int taken) { return goesByMemory(definition(), taken); })) {
        text = phrase("{}; now in {}", moves, states());
    }
    if (machine().status() == Status::Success) {
        return phrase("{}; ends in success", text);
    }
    return machine().status() == Status::Failure ? phrase("{}; ends in failure", text) : text;
}

} // namespace statewick::inline analysis
