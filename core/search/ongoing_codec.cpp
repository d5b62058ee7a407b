#include "core/search/ongoing_codec.h"

#include <algorithm>
#include <cmath>

namespace statewick::search {
namespace {

constexpr std::int64_t forGood = Ongoing::Cooldown::never;

std::vector<std::int64_t> marksFor(const Relevance& relevance, bool areExact) {
    std::set<double> marks{0};
    for (const auto& [low, high] : relevance.thresholds) {
        for (std::int64_t offset = 0; offset <= static_cast<std::int64_t>(high - low); ++offset) {
            const double bound = low + static_cast<double>(offset);
            marks.insert({std::ceil(bound), std::floor(bound) + 1});
        }
    }
    if (!areExact) {
        // A second, a minute and an hour, in the hope of meeting a violation.
        marks.insert({1000, 60'000, 3'600'000});
    }
    std::vector<std::int64_t> whole;
    std::transform(marks.find(0), marks.upper_bound(INT32_MAX), std::back_inserter(whole),
                   [](double mark) { return static_cast<std::int64_t>(mark); });
    return whole;
}

} // namespace

OngoingCodec::OngoingCodec(const Program& program, const ConeOfInfluence& cone) {
    const Definition& definition = program.definition();
    std::map<StateIndex, Relevance> elapsed = cone.elapsed;
    for (const Definition::Alarm& alarm : definition.alarms) {
        // What is above a threshold begins one later.
        elapsed[alarm.state].add({Relevance::Level::Thresholds, {{alarm.at - 0.5, alarm.at - 0.5}}});
    }
    for (const auto& [state, relevance] : elapsed) {
        if (relevance) {
            // The search lets no time pass once the machine has finished.
            const bool isEnd =
                definition.kindOf(state) == StateKind::Final && definition.tree.parent(state) == rootState;
            const bool areExact = relevance.level == Relevance::Level::Thresholds && !isEnd;
            m_marks[state] = {marksFor(relevance, areExact), areExact};
            m_timesOtherStates |= !definition.states[state].isTimed;
        }
    }
    m_hasClocks = program.features().alarms || !m_marks.empty();
    m_isNeeded = m_hasClocks || program.features().rations ||
                 std::ranges::any_of(definition.transitions, &Definition::Transition::resume) ||
                 std::ranges::any_of(definition.states,
                                     [](const Definition::State& state) { return state.task != nullptr; });
}

std::span<const std::int64_t> OngoingCodec::marksAround(StateIndex state, std::int64_t elapsed) const {
    const auto marks = m_marks.find(state);
    if (marks == m_marks.end()) {
        return {};
    }
    const std::vector<std::int64_t>& at = marks->second.at;
    const auto next = std::upper_bound(at.begin() + 1, at.end(), elapsed);
    return {next - 1, next == at.end() ? next : next + 1};
}

std::size_t OngoingCodec::countClocks(const MachineState& state) const {
    const Ongoing& ongoing = state.ongoing();
    const auto ends = [](const Ongoing::Cooldown& cooldown) { return cooldown.until != forGood; };
    const auto hasMarks = [this](const Ongoing::Clock& clock) { return m_marks.contains(clock.state); };
    return static_cast<std::size_t>(std::ranges::count_if(ongoing.cooldowns, ends) +
                                    std::ranges::count_if(ongoing.clocks, hasMarks));
}

StateIndex OngoingCodec::findInexact(const MachineState& state) const {
    for (const auto& [timed, marks] : m_marks) {
        if (!marks.areExact && state.bits.test(timed)) {
            return timed;
        }
    }
    return noState;
}

bool OngoingCodec::isGuessed(const PausedTime& entry) const {
    return entry.transition >= 0 ? entry.milliseconds != PausedTime::spent
                                 : marksAround(entry.state, entry.milliseconds).size() == 2;
}

void OngoingCodec::write(const MachineState& state, std::vector<std::uint32_t>& row,
                         std::vector<MoveTiming::Source>& clocks) {
    const Ongoing& ongoing = state.ongoing();
    const auto append = [&row](auto... numbers) {
        (row.push_back(static_cast<std::uint32_t>(numbers)), ...);
    };
    for (const Ongoing::Cooldown& cooldown : ongoing.cooldowns) {
        append(cooldown.transition, cooldown.until == forGood);
        if (cooldown.until != forGood) {
            clocks.push_back(sourceOfClock(cooldown.until, state.now));
        }
    }
    append(noEntry);
    for (const Ongoing::Clock& clock : ongoing.clocks) {
        const std::int64_t elapsed = state.now - clock.since;
        const std::span<const std::int64_t> marks = marksAround(clock.state, elapsed);
        if (!marks.empty()) {
            append(clock.state, marks[0]);
        }
        if (marks.size() == 2) {
            const auto running = std::ranges::find(m_running, clock.state, &NextMark::state);
            clocks.push_back(running == m_running.end() ? MoveTiming::Source{0, marks[1] - elapsed}
                                                        : MoveTiming::Source{running->clock});
        }
    }
    m_running.clear();
    append(noEntry);
    // Which task is older makes no difference to the machine.
    m_taskStates.clear();
    std::ranges::transform(ongoing.tasks, std::back_inserter(m_taskStates), &Ongoing::Task::state);
    std::ranges::sort(m_taskStates);
    std::ranges::for_each(m_taskStates, append);
    append(noEntry);
    for (const PausedTime& entry : ongoing.paused) {
        const std::span<const std::int64_t> marks = marksAround(entry.state, entry.milliseconds);
        append(entry.keeper.owner, entry.keeper.record, entry.state, entry.transition,
               entry.transition >= 0 ? entry.milliseconds
               : marks.empty()       ? 0
                                     : marks[0]);
    }
    append(noEntry);
}

void OngoingCodec::read(Words& words, MachineState& state, int firstClock) {
    const auto take = [&words] {
        return static_cast<std::int32_t>(std::exchange(words, words.subspan(1)).front());
    };
    // The word that ends a list is taken too.
    const auto goesOn = [&] { return words.front() != noEntry || take() >= 0; };
    Ongoing& ongoing = state.editOngoing();
    ongoing.cooldowns.clear();
    ongoing.clocks.clear();
    ongoing.tasks.clear();
    ongoing.paused.clear();
    ongoing.lastTask = 0;
    m_nextMarks.clear();
    int clock = firstClock;
    while (goesOn()) {
        ongoing.cooldowns.push_back({take(), take() != 0 ? forGood : farAway + clock++});
    }
    while (goesOn()) {
        const StateIndex timed = take();
        const std::span<const std::int64_t> marks = marksAround(timed, take());
        ongoing.clocks.push_back({timed, -marks[0]});
        if (marks.size() == 2) {
            m_nextMarks.push_back({timed, clock++, marks[1]});
        }
    }
    while (goesOn()) {
        ongoing.tasks.push_back({take(), ++ongoing.lastTask});
    }
    while (goesOn()) {
        ongoing.paused.push_back({{take(), take()}, take(), take(), take()});
    }
}

void OngoingCodec::makeDue(MachineState& state, const MoveTiming& timing) const {
    Ongoing& ongoing = state.editOngoing();
    for (Ongoing::Cooldown& cooldown : ongoing.cooldowns) {
        if (cooldown.until != forGood && timing.isDue(static_cast<int>(cooldown.until - farAway))) {
            cooldown.until = 1;
        }
    }
    for (const NextMark& mark : m_nextMarks) {
        if (timing.isDue(mark.clock)) {
            ongoing.startClock(mark.state, 1 - mark.at);
        }
    }
}

void OngoingCodec::keepRunning(const MoveTiming& timing, const std::function<bool(StateIndex)>& wasEntered) {
    m_running.clear();
    std::ranges::copy_if(m_nextMarks, std::back_inserter(m_running), [&](const NextMark& mark) {
        return !timing.isDue(mark.clock) && !wasEntered(mark.state);
    });
}

} // namespace statewick::search
