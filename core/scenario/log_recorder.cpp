#include "core/scenario/log_recorder.h"

#include "core/expr/lexer.h"
#include "core/runtime/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace statewick {
namespace {

using DetailKind = LogRow::Detail::Kind;

// A runaway takes 10,000 microsteps for one row.
constexpr std::size_t mostDetails = 200;
constexpr std::size_t mostMovesShown = 6;

} // namespace

std::string describeCall(std::string_view name, std::span<const Value> arguments) {
    std::vector<std::string> texts;
    std::ranges::transform(arguments, std::back_inserter(texts), toLiteral);
    return fmt::format("{}({})", name, join(texts, ", "));
}

std::string describeEvent(const Definition::Event& event, std::span<const Value> params) {
    std::vector<std::string> texts;
    for (const Definition::Field& param : event.params) {
        texts.push_back(param.name + ": " + toLiteral(params[texts.size()]));
    }
    return spellEventName(event.name) + (texts.empty() ? "" : '(' + join(texts, ", ") + ')');
}

void LogRecorder::begin(Event event, std::span<const Value> params, bool wasRaised) {
    beginOther(describeEvent(event, params));
    m_row->wasRaised = wasRaised;
    m_event = event;
}

void LogRecorder::beginOther(std::string title) {
    finish();
    m_row.emplace();
    m_row->time = m_machine.now();
    m_row->event = std::move(title);
    m_event.reset();
    m_wasAccepted = false;
    m_omitted = 0;
}

void LogRecorder::guardFailed(int index) {
    // Polled guards are false most of the time, and would bury everything else.
    const Definition::Transition& transition = m_definition.transitions[index];
    if (!transition.isEventless() && m_event && m_event->kind != Event::Kind::Tick) {
        note(DetailKind::Refusal,
             fmt::format("{} is false, so not {}", quote(transition.guard->text), describeMove(index)));
    }
}

void LogRecorder::vetoed(int index, StateIndex by) {
    if (m_event && m_event->kind != Event::Kind::Tick) {
        note(DetailKind::Refusal, fmt::format("vetoed by the leaveIf of {}, so not {}",
                                              m_definition.tree.shortestReference(by), describeMove(index)));
    }
}

void LogRecorder::transitionTaken(int index) {
    const Definition::Transition& transition = m_definition.transitions[index];
    m_wasAccepted = m_wasAccepted || !transition.isEventless();
    if (m_row->transitions.size() < mostDetails) {
        m_row->transitions.push_back(index);
    }
    note(DetailKind::Transition, "take " + describeMove(index));
}

void LogRecorder::note(DetailKind kind, std::string text) {
    m_row->hasFault = m_row->hasFault || kind == DetailKind::Fault;
    const std::size_t room = kind == DetailKind::Fault ? 2 * mostDetails : mostDetails;
    if (m_row->details.size() < room) {
        m_row->details.push_back({kind, std::move(text)});
    } else {
        ++m_omitted;
    }
}

void LogRecorder::finish() {
    if (!m_row) {
        return;
    }
    const bool isTick = m_event && m_event->kind == Event::Kind::Tick;
    if (!isTick || !m_row->details.empty()) {
        m_row->wasIgnored =
            m_event && m_event->kind > Event::Kind::Tick && !m_wasAccepted && m_row->transitions.empty();
        m_row->outcome = outcome();
        if (m_omitted > 0) {
            m_row->details.push_back({DetailKind::Log, fmt::format("… and {} more", m_omitted)});
        }
        m_sink(std::move(*m_row));
    }
    m_row.reset();
}

std::string LogRecorder::describeEvent(Event event, std::span<const Value> params) const {
    switch (event.kind) {
    case Event::Kind::None:
        return "start";
    case Event::Kind::Tick:
        return "tick";
    case Event::Kind::Declared:
        return statewick::describeEvent(m_definition.events[event.index], params);
    case Event::Kind::Timer:
        return "after " + m_definition.transitions[event.index].after->text;
    default:
        return std::string(m_machine.program().nameOf(event, params).text());
    }
}

std::string LogRecorder::describeMove(int index) const {
    const Definition::Transition& transition = m_definition.transitions[index];
    const StateTree& tree = m_definition.tree;
    std::string source = tree.shortestReference(transition.source);
    if (transition.wildcard) {
        source = transition.source == rootState ? "any state" : "any state of " + source;
    }
    if (transition.targets.empty()) {
        return source + (transition.pop ? " → back" : " (stays)");
    }
    std::vector<std::string> targets;
    for (const StateIndex target : transition.targets) {
        targets.push_back(tree.shortestReference(target));
    }
    return source + " → " + join(targets, " and ");
}

std::string LogRecorder::activeStates() const {
    std::vector<std::string> names;
    for (const StateIndex leaf : m_machine.activeLeaves()) {
        if (names.size() == mostMovesShown) {
            names.emplace_back("…");
            break;
        }
        names.push_back(m_definition.tree.shortestReference(leaf));
    }
    return join(names, ", ");
}

std::string LogRecorder::outcome() const {
    const std::vector<LogRow::Detail>& details = m_row->details;
    if (!m_event) {
        return details.empty() ? "no change" : details.front().text;
    }
    std::string text;
    if (m_row->wasIgnored) {
        const auto refusal = std::ranges::find(details, DetailKind::Refusal, &LogRow::Detail::kind);
        text = fmt::format("ignored in {}: {}", activeStates(),
                           refusal == details.end() ? "nothing here takes it" : refusal->text);
    } else if (m_row->transitions.empty() || m_event->kind == Event::Kind::None) {
        text = "in " + activeStates();
    } else {
        std::vector<std::string> moves;
        for (std::size_t shown = 0; shown < std::min(m_row->transitions.size(), mostMovesShown + 1);
             ++shown) {
            moves.push_back(shown < mostMovesShown ? describeMove(m_row->transitions[shown]) : "…");
        }
        text = join(moves, ", ");
    }
    return m_machine.status() == Status::Running
               ? text
               : fmt::format("{}; ends in {}", text, wordFor(m_machine.status()));
}

} // namespace statewick
