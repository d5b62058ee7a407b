#include "core/runtime/recording/recording_tape.h"

#include "core/runtime/recording/recorded_words.h"

#include <algorithm>

namespace statewick {

void RecordingTape::begin(const Machine& machine, const Value& self) {
    m_start = machine;
    m_self = self;
    m_farAnswers.resize((std::max)(machine.program().definition().host.size(), nearAnswers) - nearAnswers);
    m_kept = {};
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
    m_answers.fill(noAnswer);
    std::ranges::fill(m_farAnswers, noAnswer);
    m_textAnswers.clear();
}

bool RecordingTape::isNews(int query, const Value& answer) {
    return std::exchange(m_textAnswers[query], answer) != answer;
}

void RecordingTape::addLine(std::string line) {
    m_texts.push_back(std::move(line));
    ++m_end.text;
    close(write(open(1), Entry::Text, 0), 1);
}

void RecordingTape::addWait(std::int32_t milliseconds) {
    close(write(open(1), Entry::Wait, milliseconds), 1);
}

void RecordingTape::addStub(int query, int number, double answer) {
    close(writeStub(open(1), query, number, answer), 1);
}

void RecordingTape::addStates(const Machine& machine) {
    machine.state().bits.forEachIn(machine.program().leaves(),
                                   [this](StateIndex leaf) { close(write(open(1), Entry::Leaf, leaf), 0); });
    close(write(open(1), Entry::Leaf, rootState), 1);
}

void RecordingTape::dropLastLine() {
    m_texts.pop_back();
    m_end = {m_end.byte - 1, m_end.text - 1};
}

void RecordingTape::grow() {
    m_room += m_room / 2 + (Frame::mostStages + 1) * longestLine;
    auto larger = std::make_unique<std::uint8_t[]>(m_room);
    std::copy_n(m_bytes.get(), m_end.byte, larger.get());
    m_bytes = std::move(larger);
}

void RecordingTape::takeBack() {
    m_end = m_kept;
    m_texts.resize(m_end.text);
}

std::string RecordingTape::spell(const Definition& definition, Place from) const {
    const auto read = [&](auto number) {
        std::memcpy(&number, &m_bytes[std::exchange(from.byte, from.byte + sizeof number)], sizeof number);
        return number;
    };
    std::string spelled;
    std::vector<StateIndex> leaves;
    int callNumber = 1;
    while (from.byte < m_end.byte) {
        const int first = read(std::uint8_t{});
        const std::int32_t number =
            first >> entryBits == numberFollows ? read(std::int32_t{}) : first >> entryBits;
        const auto entry = static_cast<Entry>(first % (1 << entryBits));
        if (entry == Entry::Wait) {
            spelled += recorded::waitLine(number);
        } else if (entry == Entry::Stub) {
            const Definition::HostFunction& query = definition.host[number];
            spelled += callNumber > 1 ? recorded::during(query.name, std::exchange(callNumber, 1)) : "";
            spelled += recorded::stubLine(query.name, Value::ofNumber(query.result->type, read(0.0)));
        } else if (entry == Entry::Text && number > 0) {
            callNumber = number;
            continue;
        } else if (entry == Entry::Text) {
            spelled += m_texts[from.text++];
        } else if (number == rootState) {
            spelled += recorded::statesLine(definition, std::exchange(leaves, {}));
        } else {
            leaves.push_back(number);
            continue;
        }
        spelled += '\n';
    }
    return spelled;
}

} // namespace statewick
