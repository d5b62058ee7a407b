#include "core/scenario/repeat_finder.h"

#include <algorithm>
#include <utility>

namespace statewick::inline analysis {
namespace {

constexpr int showingsOfAStay = 3;
/// Changes of state are what a log is read for, so they fold only once nobody would read on.
constexpr int showingsOfAMove = 50;
constexpr std::size_t mostKindsOfRow = 20'000;

/// FNV-1a, over what two rows must share to be folded.
class RowHash {
public:
    std::uint64_t value() const { return m_value; }

    void add(std::int64_t number) {
        m_value = (m_value ^ static_cast<std::uint64_t>(number)) * 0x100000001b3;
    }

    void addText(std::string_view text) {
        for (const char byte : text) {
            add(static_cast<unsigned char>(byte));
        }
        add(0);
    }

    /// The digits of a name, such as `wolf2`, are not a number.
    void addWithoutNumbers(std::string_view text) {
        bool isInName = false;
        for (std::size_t at = 0; at < text.size();) {
            const auto byte = static_cast<unsigned char>(text[at]);
            const bool isDigit = byte >= '0' && byte <= '9';
            if (!isInName && (isDigit || byte == '-')) {
                at = text.find_first_not_of("0123456789.,e+-", at);
                continue;
            }
            isInName = isDigit || byte >= 'A';
            add(byte);
            ++at;
        }
        add(0);
    }

private:
    std::uint64_t m_value = 0xcbf29ce484222325;
};

std::uint64_t kindOfRow(const LogRow& row, std::string_view agent, std::string_view sender) {
    RowHash hash;
    hash.addText(agent);
    hash.addText(sender);
    hash.add(row.wasRaised ? 1 : 0);
    hash.addWithoutNumbers(row.event);
    hash.addWithoutNumbers(row.outcome);
    for (const LogRow::Detail& detail : row.details) {
        hash.add(static_cast<int>(detail.kind));
        hash.add(detail.state + 1);
        hash.add(detail.transition + 1);
        if (detail.newValueAt > 0) {
            hash.addText(std::string_view(detail.text).substr(0, detail.text.find(':')));
        } else {
            hash.addWithoutNumbers(detail.text);
        }
    }
    return hash.value();
}

bool endsInOtherStates(const LogRow& row) {
    const auto statesOf = [&row](LogRow::Detail::Kind kind) {
        std::vector<StateIndex> states;
        for (const LogRow::Detail& detail : row.details) {
            if (detail.kind == kind) {
                states.push_back(detail.state);
            }
        }
        std::ranges::sort(states);
        return states;
    };
    return statesOf(LogRow::Detail::Kind::Exit) != statesOf(LogRow::Detail::Kind::Entry);
}

} // namespace

Repeat RepeatFinder::place(const LogRow& row, std::uint64_t serial, std::string_view agent,
                           std::string_view sender) {
    const std::uint64_t hash = kindOfRow(row, agent, sender);
    auto found = m_kinds.find(hash);
    if (found == m_kinds.end()) {
        if (m_kinds.size() == mostKindsOfRow) {
            reset();
        }
        const int showings = endsInOtherStates(row) ? showingsOfAMove : showingsOfAStay;
        found = m_kinds.emplace(hash, Kind{showings, row.time}).first;
    }
    Kind& kind = found->second;
    if (kind.showingsLeft > 0 && std::exchange(kind.lastTime, row.time) != row.time) {
        --kind.showingsLeft;
    }
    if (kind.showingsLeft > 0) {
        m_lastShown = serial;
        return {};
    }
    if (kind.latest.fold <= m_lastShown) {
        kind.latest = {serial, 0};
    }
    ++kind.latest.number;
    return kind.latest;
}

void RepeatFinder::reset() {
    if (!m_kinds.empty()) {
        m_kinds.clear();
    }
}

} // namespace statewick::inline analysis
