#include "core/world/debug/world_log.h"

#include "core/base/phrase.h"
#include "core/world/world_plan.h"

#include <algorithm>

namespace statewick::inline worlds {
namespace {

constexpr std::size_t mostRowsOfAnInput = 12'000;
constexpr std::ptrdiff_t mostUneventfulRowsOfARound = 20;

bool isUneventful(const AgentRow& entry) {
    const auto isToBeRead = [](const LogRow::Detail& detail) {
        return detail.kind >= LogRow::Detail::Kind::Log;
    };
    return entry.program && !entry.sender && entry.row.transitions.empty() && !entry.row.wasIgnored &&
           std::ranges::none_of(entry.row.details, isToBeRead);
}

LogRow::Detail faultDetail(const std::string& message) {
    return {LogRow::Detail::Kind::Fault, phrase("fault: {}", message)};
}

} // namespace

void WorldLog::beginInput() {
    m_rowsOfInput = 0;
    m_lastFault.clear();
}

std::size_t WorldLog::mostRowsOfABatch() const {
    return m_rowsOfInput < mostRowsOfAnInput ? mostRowsOfAnInput : 0;
}

void WorldLog::addOwn(std::int64_t time, std::string title, std::string outcome, const Value& agent) {
    m_round.push_back({agent, {.time = time, .event = std::move(title), .outcome = std::move(outcome)}});
}

void WorldLog::addFault(std::int64_t time, const std::string& message) {
    if (std::exchange(m_lastFault, message) != message) {
        addFailure(time, phrase("the world"), faultDetail(message).text);
    }
}

void WorldLog::addFailure(std::int64_t time, std::string title, const std::string& message) {
    addOwn(time, std::move(title), message);
    m_round.back().row.hasFault = true;
    m_round.back().row.details.push_back({LogRow::Detail::Kind::Fault, message});
}

void WorldLog::foldUneventful() {
    const std::ptrdiff_t count = std::ranges::count_if(m_round, isUneventful);
    if (count <= mostUneventfulRowsOfARound) {
        return;
    }
    const LogRow first = std::ranges::find_if(m_round, isUneventful)->row;
    std::erase_if(m_round, isUneventful);
    addOwn(first.time, first.event, phrase("{} agents took no transition", withThousands(count)));
}

void WorldLog::endRound(std::int64_t stop) {
    foldUneventful();
    m_rowsOfInput += m_round.size();
    for (AgentRow& each : m_round) {
        // A world stops only between rounds.
        each.row.microsteps = 0;
        m_journal.addRow({.row = std::move(each.row),
                          .program = std::move(each.program),
                          .agent = std::move(each.agent),
                          .sender = std::move(each.sender)},
                         stop, stop);
    }
    m_round.clear();
}

void WorldLog::endInput(std::int64_t time, std::int64_t stop, const std::vector<std::string>& faults) {
    if (mostRowsOfABatch() == 0) {
        addOwn(time, phrase("the world"),
               phrase("the log stops here after {} rows, and goes on with the next step",
                      withThousands(static_cast<std::int64_t>(m_rowsOfInput))));
        LogRow& row = m_round.back().row;
        for (const std::string& fault : faults) {
            if (fault != m_lastFault) {
                row.hasFault = true;
                row.details.push_back(faultDetail(fault));
            }
        }
    }
    endRound(stop);
}

} // namespace statewick::inline worlds
