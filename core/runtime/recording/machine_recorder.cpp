#include "core/runtime/recording/machine_recorder.h"

#include "core/runtime/recording/recorded_words.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

namespace statewick {
namespace {

/// What a save counts for against the limit.
constexpr int linesOfASave = 20;

bool isSameAnswer(const Value& one, const Value& other) {
    if (one.type() != Type::Float) {
        return one == other;
    }
    return one.asFloat() == other.asFloat() && std::signbit(one.asFloat()) == std::signbit(other.asFloat());
}

std::string faultLine(const std::string& message) {
    return "fault " + recorded::inQuotes(message);
}

} // namespace

MachineRecorder::MachineRecorder(const Machine& machine, const Value& self, int limit)
    : m_machine(machine), m_limit(limit), m_self(self) {
    if (!machine.isInCall()) {
        settle();
    }
}

void MachineRecorder::restart() {
    m_older = {};
    m_newer = {};
    m_unsent.reset();
    m_faults.clear();
    m_isLost = true;
}

void MachineRecorder::take(Entry entry) {
    m_endsWithInput = false;
    if (!m_machine.isInCall()) {
        settle();
        if (m_lines >= m_limit / 2) {
            std::swap(m_older, m_newer);
            beginSegment(0);
        }
        m_call = std::move(entry);
    } else if (entry.kind != Entry::none) {
        addInside(entry);
        m_endsWithInput = !m_isLost;
    }
}

void MachineRecorder::input(std::string line) {
    take({Entry::line, std::move(line)});
}

void MachineRecorder::inputBetweenCalls(std::string line) {
    input(std::move(line));
    m_isLost = m_isLost || m_machine.isInCall();
}

void MachineRecorder::wait(std::int64_t milliseconds) {
    take({Entry::wait, static_cast<std::int32_t>(milliseconds)});
    m_isLost = m_isLost || milliseconds > (std::numeric_limits<std::int32_t>::max)();
}

void MachineRecorder::inputNothing() {
    take({});
}

void MachineRecorder::refused(const std::string& message) {
    if (std::exchange(m_endsWithInput, false)) {
        m_inside.pop_back();
    } else if (m_callbacks.empty()) {
        m_call = {};
    }
    if (m_faults.size() < mostCallbacks) {
        m_faults.emplace_back(message, false);
    }
}

void MachineRecorder::faulted(const std::string& message) {
    callback(Callback::Fault);
    if (m_faults.size() < mostCallbacks) {
        m_faults.emplace_back(message, true);
    }
}

void MachineRecorder::answered(int query, const Value& answer) {
    if (m_isLost || (m_answers[query] && isSameAnswer(*m_answers[query], answer))) {
        return;
    }
    m_answers[query] = answer;
    m_isLost = isStringOrAgent(answer.type()) && !recorded::canBeWritten(answer);
    if (callbackNumber() == 1) {
        m_inside.push_back({query, answer});
    } else {
        addInside({query, answer});
    }
}

void MachineRecorder::drew(const std::optional<Value>& given) {
    if (!given) {
        m_hasOwnDraw = true;
    } else if (m_hasOwnDraw || std::ssize(m_inside) > m_limit) {
        // A roll is always for the very next draw.
        m_isLost = true;
    } else {
        m_inside.push_back({Entry::line, "roll " + toLiteral(*given)});
    }
}

void MachineRecorder::translated(std::string_view text, std::string_view translation) {
    const auto known = m_translations.find(text);
    if ((known == m_translations.end() ? text : std::string_view(known->second)) != translation) {
        m_translations[std::string(text)] = translation;
        m_inside.push_back(
            {Entry::line, "translate " + recorded::inQuotes(text) + " = " + recorded::inQuotes(translation)});
        m_isLost = m_isLost || !recorded::canBeWritten(std::string(text).append(translation));
    }
}

int MachineRecorder::callbackNumber() const {
    if (m_callbacks.empty() || m_callbacks.size() > mostCallbacks ||
        m_callbacks.back().first == Callback::Other) {
        return 0;
    }
    return static_cast<int>(std::ranges::count(m_callbacks, m_callbacks.back()));
}

void MachineRecorder::addInside(const Entry& entry) {
    const int number = callbackNumber();
    m_isLost = m_isLost || number == 0 || m_call.kind == Entry::none || std::ssize(m_inside) > m_limit;
    if (m_isLost) {
        return;
    }
    constexpr const char* words[] = {"",           " on enter",   " on leave", " on change",
                                     " on cancel", " on message", " on log",   " on fault"};
    const auto [kind, subject] = m_callbacks.back();
    const Definition& definition = m_machine.program().definition();
    std::string line = std::string("during") + words[static_cast<int>(kind)];
    if (subject >= 0) {
        const bool isOfAFunction = kind == Callback::Call || kind == Callback::Cancel;
        line += ' ' + (isOfAFunction ? definition.host[subject].name
                                     : recorded::nameOf(definition.tree.path(subject)));
    }
    m_inside.push_back(
        {Entry::line, line + (number > 1 ? ' ' + std::to_string(number) : "") + ": " + spelled(entry)});
}

std::string MachineRecorder::spelled(const Entry& entry) const {
    if (entry.kind >= 0) {
        return "stub " + m_machine.program().definition().host[entry.kind].name + " = " +
               recorded::valueOf(entry.value);
    }
    return entry.kind == Entry::wait ? "wait " + std::to_string(entry.value.asInt()) + "ms"
                                     : std::string(entry.value.text());
}

std::string MachineRecorder::spelled(std::span<const Entry> entries) const {
    std::string lines;
    for (const Entry& entry : entries) {
        lines.append(spelled(entry)) += '\n';
    }
    return lines;
}

void MachineRecorder::settle() {
    const bool isTold = !m_isLost && m_call.kind != Entry::none;
    if (m_isLost) {
        standIn();
    } else if (isTold) {
        for (Entry& entry : m_inside) {
            add(std::move(entry));
        }
        add(std::move(m_call));
    }
    for (const auto& [message, isOwn] : m_faults) {
        if (!isOwn || !isTold) {
            add({Entry::line, faultLine(message)});
        }
    }
    if (std::exchange(m_moves, m_machine.state().moves) != m_machine.state().moves &&
        m_machine.status() != Status::NotStarted) {
        add({Entry::line, recorded::statesLine(m_machine)});
    }
    m_call.kind = Entry::none;
    m_isLost = false;
    m_hasOwnDraw = false;
    m_inside.clear();
    m_callbacks.clear();
    m_faults.clear();
}

void MachineRecorder::standIn() {
    m_moves = m_machine.state().moves;
    if (!m_newer.opening.empty()) {
        m_lines += linesOfASave;
        return add({Entry::line, checkpointLine()});
    }
    // Machines that begin together must not all save in the same frame ever after.
    constexpr unsigned turns = 61;
    static std::atomic<unsigned> begun = 0;
    beginSegment(m_limit / 4 / static_cast<int>(turns) * static_cast<int>(begun++ % turns));
}

void MachineRecorder::add(Entry entry) {
    if (m_unsent) {
        m_unsent->push_back(entry);
        if (std::ssize(*m_unsent) > (std::max)(m_limit, usualLimit)) {
            m_unsent.reset();
        }
    }
    m_newer.entries.push_back(std::move(entry));
    ++m_lines;
}

void MachineRecorder::beginSegment(int headStart) {
    const Program& program = m_machine.program();
    m_newer.opening =
        (program.variantName().empty() ? "" : "variant " + recorded::nameOf(program.variantName()) + '\n') +
        (m_self == program.defaultSelf() ? "" : "self " + recorded::inQuotes(m_self.text()) + '\n') +
        checkpointLine() + '\n';
    m_newer.entries.clear();
    m_lines = headStart;
}

/// What follows a save must stand without what came before, so every answer is told again.
std::string MachineRecorder::checkpointLine() {
    m_answers.assign(m_machine.program().definition().host.size(), std::nullopt);
    for (auto& [text, translation] : m_translations) {
        translation.clear();
    }
    return "checkpoint " + *m_machine.save();
}

std::string MachineRecorder::text() {
    if (!m_machine.isInCall()) {
        settle();
    }
    if (m_newer.opening.empty()) {
        return {};
    }
    std::string lines = (m_older.opening.empty() ? m_newer : m_older).opening + spelled(m_older.entries) +
                        spelled(m_newer.entries);
    if (!m_machine.isInCall()) {
        return lines + recorded::expectations(m_machine);
    }
    const bool isTold = !m_isLost && m_call.kind != Entry::none;
    lines += isTold ? spelled(m_inside) + spelled(m_call) + '\n' : "";
    for (const auto& [message, isOwn] : m_faults) {
        lines += isOwn && isTold ? "" : faultLine(message) + '\n';
    }
    return lines;
}

MachineRecorder::Unsent MachineRecorder::takeUnsent() {
    settle();
    const std::optional<Entries> unsent = std::exchange(m_unsent, Entries());
    if (!unsent) {
        return {text(), true};
    }
    return {unsent->empty() ? "" : spelled(*unsent) + recorded::expectations(m_machine), false};
}

} // namespace statewick
