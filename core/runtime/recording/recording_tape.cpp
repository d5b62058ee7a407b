#include "core/runtime/recording/recording_tape.h"

#include "core/runtime/recording/recorded_words.h"

#include <algorithm>
#include <limits>

namespace statewick {

void RecordingTape::begin(const Machine& machine, const Value& self) {
    m_start = machine;
    m_self = self;
    m_answerCount = static_cast<std::uint32_t>(machine.program().definition().host.size());
    m_numbers.resize(m_answerCount + batch + 8);
    m_archive.clear();
    m_kept = {m_answerCount, 0};
    lines = 0;
    takeBack();
    forgetAnswers();
}

std::string RecordingTape::opening() const {
    const Program& program = m_start->program();
    return (program.variantName().empty() ? ""
                                          : "variant " + recorded::nameOf(program.variantName()) + '\n') +
           (m_self == program.defaultSelf() ? "" : "self " + recorded::inQuotes(m_self.text()) + '\n') +
           recorded::checkpointLine(*m_start) + '\n';
}

void RecordingTape::forgetAnswers() {
    std::fill_n(m_numbers.begin(), m_answerCount, std::numeric_limits<double>::quiet_NaN());
    m_textAnswers.clear();
}

bool RecordingTape::isNews(int query, const Value& answer) {
    return std::exchange(m_textAnswers[query], answer) != answer;
}

void RecordingTape::addLine(std::string line) {
    m_texts.push_back(std::move(line));
    ++m_end.text;
    add(text);
}

void RecordingTape::addStates(const Machine& machine) {
    const int before = lines;
    add(states);
    machine.state().bits.forEach(
        rootState, machine.program().definition().tree.size(), [this](StateIndex leaf) { add(leaf); },
        &machine.program().leaves());
    add(rootState);
    lines = before + 1;
}

void RecordingTape::dropLastLine() {
    m_texts.pop_back();
    m_end = {m_end.number - 1, m_end.text - 1};
}

void RecordingTape::putAway() {
    m_archive.insert(m_archive.end(), m_numbers.begin() + m_answerCount, m_numbers.begin() + m_end.number);
    m_end.number = m_answerCount;
}

RecordingTape::Place RecordingTape::end() const {
    return {static_cast<std::uint32_t>(m_archive.size()) + m_end.number - m_answerCount, m_end.text};
}

void RecordingTape::takeBack() {
    m_end = m_kept;
    m_texts.resize(m_end.text);
}

std::string RecordingTape::spell(const Definition& definition, Place from) const {
    const auto next = [&] {
        const std::size_t at = from.number++;
        return at < m_archive.size() ? m_archive[at] : m_numbers[at - m_archive.size() + m_answerCount];
    };
    std::string spelled;
    for (; from.number < end().number; spelled += '\n') {
        const double entry = next();
        if (entry >= 0) {
            spelled += recorded::waitLine(static_cast<std::int64_t>(entry));
        } else if (entry == text) {
            spelled += m_texts[from.text++];
        } else if (entry == states) {
            std::vector<StateIndex> leaves;
            while (const auto leaf = static_cast<StateIndex>(next())) {
                leaves.push_back(leaf);
            }
            spelled += recorded::statesLine(definition, leaves);
        } else {
            const Definition::HostFunction& query = definition.host[static_cast<int>(text - 1 - entry)];
            const double answer = next();
            const Type type = query.result->type;
            spelled +=
                recorded::stubLine(query.name, type == Type::Float ? Value(answer)
                                               : type == Type::Int ? Value(static_cast<std::int32_t>(answer))
                                                                   : Value(answer != 0));
        }
    }
    return spelled;
}

} // namespace statewick
