// Setting up, and looking at one state. The moves are in explorer_moves.cpp.
#include "core/search/explorer.h"

#include "core/base/phrase.h"
#include "core/runtime/machine/evaluator.h"

#include <algorithm>

namespace statewick::search {
namespace {

Ticking tickingOf(const Machine& origin, const Needs& needs) {
    // A variable that the game has set may have enabled an eventless transition.
    const bool mayBeUnsettled = origin.status() == Status::Running && origin.program().features().eventless;
    if (!needs.noticesTicks && !mayBeUnsettled) {
        return Ticking::Unnoticed;
    }
    return origin.program().definition().tickEvery > 0 ? Ticking::Periodic : Ticking::AfterEachWait;
}

/// Counts the `after` transitions and the `send` statements, or with `onlyDelayed` those that start a timer.
std::size_t countSenders(const Definition& definition, bool onlyDelayed) {
    std::size_t count = 0;
    const auto countIn = [&](const SharedCode& block) {
        const auto countPart = [&](const Node& part) {
            count += part.op == Op::Send && (!onlyDelayed || part.args.end()[-2].op != Op::Absent) ? 1 : 0;
            return false;
        };
        return block && anyPart(definition, block->tree, countPart);
    };
    for (const Definition::State& state : definition.states) {
        std::ranges::for_each(std::array{state.entry, state.exit, state.tick}, countIn);
    }
    for (const Definition::Transition& transition : definition.transitions) {
        count += transition.after ? 1 : 0;
        countIn(transition.action);
    }
    return count;
}

bool hasTimers(const Machine& origin) {
    return !origin.timers().empty() || countSenders(origin.program().definition(), true) > 0;
}

} // namespace

Explorer::Explorer(const Machine& origin, const Options& options, Budget& budget)
    : m_origin(origin), m_program(m_origin.program()), m_budget(budget),
      m_needs(findNeeds(m_program.definition(), options.conditions)),
      m_self(*origin.evaluate({Op::Self, Type::Agent}, origin.host())),
      m_samples(m_program.definition(), m_needs, m_self), m_ticking(tickingOf(origin, m_needs)),
      m_ignoresUnheardEvents(m_program.definition().pacing == Pacing::Immediate &&
                             (!m_program.features().eventless || m_ticking == Ticking::Unnoticed)),
      m_senders(countSenders(m_program.definition(), false) + origin.queue().size() + origin.timers().size()),
      m_codec(m_program, m_needs, m_ticking == Ticking::Periodic || hasTimers(origin),
              m_ticking == Ticking::Periodic),
      m_originKey(m_codec.width()), m_key(m_codec.width(), noEntry), m_from(m_program), m_state(m_program),
      m_chooser(m_samples, m_from, m_self, options.keepsAnswers),
      m_watcher(m_program, m_state, m_chooser, budget, options.judgesRules), m_target(m_codec.width()) {
    const std::int32_t period = m_program.definition().tickEvery;
    if (m_ticking == Ticking::Periodic && origin.status() == Status::Running) {
        m_originClocks.push_back({0, period - origin.now() % period});
    }
    const bool isTimeZero = m_ticking == Ticking::AfterEachWait && m_codec.hasZones() && origin.now() == 0;
    m_move.passage.clocks = m_originClocks;
    writeKey(origin.state(), isTimeZero ? Phase::TimeZero : Phase::AtRest, m_originKey);
    m_originClocks = m_move.passage.clocks;
}

/// The zone is what the current move leaves of the loaded one. Its passage lacks only the timers' clocks.
void Explorer::writeKey(const MachineState& state, Phase phase, Key& key) {
    m_codec.writeControl(state, phase, m_move.passage.clocks, key);
    if (m_codec.hasZones()) {
        Zone zone = m_zone.after(m_move.passage);
        if (m_ticking != Ticking::AfterEachWait) {
            zone.letTimePass();
        }
        m_codec.writeZone(zone, key);
    }
    m_codec.writeVariables(state, key);
}

bool Explorer::matches(const Machine& machine, Words key) {
    const auto withoutClocks = [this](MachineState state) {
        // A machine lists its timers by when they are due, and a key by when they were started.
        std::vector<std::pair<int, int>> timers;
        for (EventList& list = state.pending.edit().timers; !list.empty(); list.erase(0)) {
            if (!list[0].isForAnother()) {
                timers.emplace_back(static_cast<int>(list[0].event.kind), list[0].event.index);
            }
        }
        std::ranges::sort(timers);
        Key rest(m_codec.width());
        std::vector<Passage::Source> none;
        m_codec.writeControl(state, Phase::AtRest, none, rest);
        m_codec.writeVariables(state, rest);
        return std::pair(rest, timers);
    };
    load(key);
    return withoutClocks(machine.state()) == withoutClocks(m_from);
}

void Explorer::load(Words key) {
    if (key[StateCodec::controlWord] != m_key[StateCodec::controlWord]) {
        m_phase = m_codec.readControl(key, m_from);
    }
    if (m_codec.hasZones() && key[StateCodec::zoneWord] != m_key[StateCodec::zoneWord]) {
        m_zone = Zone(m_codec.zoneOf(key));
    }
    m_codec.readVariables(key, m_from);
    for (std::size_t word = 0; word < key.size(); ++word) {
        m_key[word] = key[word];
    }
    m_isOpen = false;
    m_isChanged = true;
}

void Explorer::doubt(const std::string& reason) {
    m_isOpen = true;
    m_doubts.insert(reason);
}

bool Explorer::mayRunAgain(std::uint32_t runs) {
    constexpr std::uint32_t runsOnceUnprovable = 1U << 14;
    if (runs >= m_mostRuns) {
        m_mostRuns = runsOnceUnprovable;
        doubt(phrase("one event has millions of combinations of params, answers and draws, and only some "
                     "were tried; bound their ranges more tightly"));
        return false;
    }
    m_isOpen |= !m_budget.spend();
    return m_budget.stopped() == Budget::Stop::None;
}

bool Explorer::canBe(const Node& condition, bool wanted, bool countsFaults) {
    const StepContext context(m_program, m_from, &m_chooser, nullptr);
    m_chooser.beginMove();
    std::uint32_t runs = 0;
    do {
        m_chooser.beginRun();
        Evaluator evaluator(context);
        const bool value = evaluator.truth(condition);
        if (evaluator.failed() ? countsFaults : value == wanted) {
            if (evaluator.failed()) {
                m_chooser.fault({Fault::Kind::Code, evaluator.takeFailure()});
            }
            return true;
        }
        for (const std::string& reason : m_chooser.doubts) {
            doubt(reason);
        }
    } while (m_chooser.advance() && mayRunAgain(++runs));
    return false;
}

} // namespace statewick::search
