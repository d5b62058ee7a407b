#include "core/debug/timeline.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace statewick::inline analysis {
namespace {

/// The share of the axis that goes to rows, where time passes at all.
constexpr double shareOfRows = 0.35;

/// For each of `from`, the position in `to` of the one with its id, or -1.
template <class Item>
std::vector<int> matchById(const std::vector<Item>& from, const std::vector<Item>& to) {
    std::unordered_map<std::string_view, int> positions;
    for (int index = 0; &from != &to && std::cmp_less(index, to.size()); ++index) {
        positions.emplace(to[index].id, index);
    }
    std::vector<int> matches;
    for (const Item& item : from) {
        const auto found = positions.find(item.id);
        const int own = static_cast<int>(matches.size());
        matches.push_back(&from == &to ? own : found == positions.end() ? -1 : found->second);
    }
    return matches;
}

class LaneBuilder {
public:
    explicit LaneBuilder(const Definition& definition) : m_definition(definition) {}

    void add(const Journal::Entry& entry, Timeline::Bar span) {
        const Definition& own = entry.program->definition();
        if (std::exchange(m_matched, &own) != &own) {
            m_stateMatches = matchById(own.states, m_definition.states);
            m_variableMatches = matchById(own.variables, m_definition.variables);
        }
        for (const StateIndex leaf : entry.leaves) {
            for (StateIndex state = leaf; state != rootState; state = own.tree.parent(state)) {
                addBar(m_stateMatches[state], span);
            }
        }
        for (std::size_t index = 0; index < entry.variables.size(); ++index) {
            const Value& value = entry.variables[index];
            if (m_variableMatches[index] >= 0 && isNumeric(value.type()) && std::isfinite(value.asFloat())) {
                addSample(m_variableMatches[index], {span.from, value.asFloat()});
            }
        }
    }

    void finish(Timeline& timeline) {
        for (auto& [state, bars] : m_bars) {
            timeline.states.push_back({state, std::move(bars)});
        }
        for (auto& entry : m_variables) {
            timeline.variables.push_back(std::move(entry.second));
        }
    }

private:
    void addBar(StateIndex state, Timeline::Bar span) {
        if (state <= rootState) {
            return;
        }
        std::vector<Timeline::Bar>& bars = m_bars[state];
        if (!bars.empty() && bars.back().to >= span.from) {
            bars.back().to = span.to;
        } else {
            bars.push_back(span);
        }
    }

    void addSample(int variable, Timeline::Sample sample) {
        Timeline::VariableLane& lane =
            m_variables.try_emplace(variable, Timeline::VariableLane{variable, sample.value, sample.value})
                .first->second;
        if (lane.samples.empty() || lane.samples.back().value != sample.value) {
            lane.samples.push_back(sample);
            lane.least = std::min(lane.least, sample.value);
            lane.most = std::max(lane.most, sample.value);
        }
    }

    const Definition& m_definition;
    const Definition* m_matched = nullptr;
    std::vector<int> m_stateMatches;
    std::vector<int> m_variableMatches;
    std::map<StateIndex, std::vector<Timeline::Bar>> m_bars;
    std::map<int, Timeline::VariableLane> m_variables;
};

} // namespace

std::size_t Timeline::rowAt(double place) const {
    const auto reached = static_cast<std::size_t>(std::ranges::upper_bound(places, place) - places.begin());
    return firstRow + std::max<std::size_t>(reached, 1) - 1;
}

Timeline layOutTimeline(const Journal& journal, const Definition& definition, std::size_t firstRow,
                        std::size_t rowCount, std::int64_t endTime) {
    const std::deque<Journal::Entry>& entries = journal.entries();
    Timeline timeline{std::min(firstRow, entries.size())};
    const std::size_t end = std::min(timeline.firstRow + rowCount, entries.size());
    if (timeline.firstRow == end) {
        return timeline;
    }
    // The clock is summed up row by row, for restoring a save can turn it back.
    std::vector<double> elapsed{0};
    for (std::size_t row = timeline.firstRow; row < end; ++row) {
        const std::int64_t next = row + 1 < entries.size() ? entries[row + 1].row.time : endTime;
        elapsed.push_back(elapsed.back() +
                          static_cast<double>(std::max<std::int64_t>(next - entries[row].row.time, 0)));
    }
    const auto placeOf = [&](std::size_t shown) {
        const double byRow = static_cast<double>(shown) / static_cast<double>(elapsed.size() - 1);
        return elapsed.back() > 0 ? std::lerp(elapsed[shown] / elapsed.back(), byRow, shareOfRows) : byRow;
    };
    LaneBuilder lanes(definition);
    for (std::size_t shown = 0; shown + 1 < elapsed.size(); ++shown) {
        timeline.places.push_back(placeOf(shown));
        lanes.add(entries[timeline.firstRow + shown], {placeOf(shown), placeOf(shown + 1)});
    }
    lanes.finish(timeline);
    return timeline;
}

} // namespace statewick::inline analysis
