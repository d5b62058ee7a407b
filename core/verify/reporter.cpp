#include "core/verify/reporter.h"

namespace statewick::search {

Reporter::Reporter(BreadthFirstSearch& bfs, std::function<void(Finding)> found)
    : m_bfs(bfs), m_generator(bfs.generator), m_definition(bfs.definition),
      m_writer(bfs.generator.origin().sharedProgram(), bfs.generator.cone()), m_found(std::move(found)) {}

std::optional<Play> Reporter::playTo(std::uint32_t state, const Zone& part, const Trace::RunTest& lastRun) {
    Trace trace(m_generator);
    trace.endWithin(part);
    const bool isFound = trace.follow(m_bfs.space, state) && (!lastRun || trace.addRun(lastRun));
    m_isPlayGuessed = trace.hasGuess();
    return isFound ? trace.toPlay() : std::nullopt;
}

void Reporter::add(FindingWriter::Draft draft, const std::optional<Play>& play) {
    if (std::optional<Finding> finding = play ? m_writer.withPlay(std::move(draft), *play) : std::nullopt) {
        m_found(std::move(*finding));
    }
}

void Reporter::reportSafety() {
    for (const BreadthFirstSearch::Witness<Fault>& witness : m_bfs.faults) {
        reportFault(witness);
    }
    for (int rule = 0; std::cmp_less(rule, m_definition.rules.size()); ++rule) {
        const RuleKind kind = m_definition.rules[rule].kind;
        if (m_bfs.ruleStates[rule] != noEntry && (kind == RuleKind::Always || kind == RuleKind::Never)) {
            reportBrokenCondition(rule);
        }
    }
    for (const BreadthFirstSearch::Witness<Refusal>& witness : m_bfs.refusals) {
        if (witness.what.rule >= 0) {
            reportRefusal(witness);
        }
    }
}

void Reporter::reportGuardGaps() {
    for (const BreadthFirstSearch::Witness<Refusal>& witness : m_bfs.refusals) {
        if (witness.what.rule < 0) {
            reportRefusal(witness);
        }
    }
}

void Reporter::reportFault(const BreadthFirstSearch::Witness<Fault>& witness) {
    FindingWriter::Draft draft;
    const std::optional<Play> play = playTo(witness.state, {}, [&] {
        const std::vector<Fault>& faults = m_generator.choices().faults;
        const auto same = std::ranges::find_if(
            faults, [&](const Fault& other) { return isSameFault(other, witness.what); });
        if (same != faults.end()) {
            draft = m_writer.fault(*same, m_generator.observer().taken);
        }
        return same != faults.end();
    });
    add(std::move(draft), play);
}

void Reporter::reportRefusal(const BreadthFirstSearch::Witness<Refusal>& witness) {
    Refusal refusal = witness.what;
    std::vector<std::string> values;
    bool isRefusedAtOnce = false;
    m_generator.observer().describeRefusals();
    const std::optional<Play> play = playTo(witness.state, {}, [&] {
        const std::vector<Refusal>& refusals = m_generator.observer().refusals;
        const auto same =
            std::ranges::find_if(refusals, [&](const Refusal& other) { return other.isSameAs(refusal); });
        if (same == refusals.end() || m_generator.hasRunAway()) {
            return false;
        }
        refusal = *same;
        isRefusedAtOnce =
            refusal.wasFirst && !refusal.wasAccepted && m_generator.move().kind != PlayStep::Kind::Wait;
        values.clear();
        for (const Refusal& gap : refusals) {
            const bool isRelated = gap.rule < 0 && gap.event == refusal.event &&
                                   (refusal.rule >= 0 || gap.source == refusal.source);
            for (const std::string& value : gap.values) {
                if (isRelated && std::ranges::count(values, value) == 0) {
                    values.push_back(value);
                }
            }
        }
        return true;
    });
    const SharedCode condition = refusal.rule < 0 ? nullptr : m_definition.rules[refusal.rule].condition;
    const auto isElapsed = [](const Node& node) { return node.op == Op::Elapsed; };
    if (!m_isPlayGuessed ||
        (isRefusedAtOnce && !(condition && anyNode(m_definition, condition->tree, isElapsed)))) {
        add(refusal.rule >= 0 ? m_writer.unhandled(refusal.rule, refusal.leaves, values, isRefusedAtOnce)
                              : m_writer.guardGap(refusal.source, refusal.event, values, isRefusedAtOnce),
            play);
    }
}

void Reporter::reportBrokenCondition(int rule) {
    const Definition::Rule& broken = m_definition.rules[rule];
    std::optional<Play> play = playTo(m_bfs.ruleStates[rule], {}, {});
    m_generator.load(m_bfs.space.keys()[m_bfs.ruleStates[rule]]);
    const ChoiceEnumerator& choices = m_generator.choices();
    if (play && m_generator.canBe(broken.condition->tree, broken.kind != RuleKind::Always, true) &&
        choices.rolls.empty() && (choices.faults.empty() || !m_isPlayGuessed)) {
        play->lastAnswers = choices.answers;
        add(m_writer.brokenCondition(rule, m_generator.loaded(),
                                     choices.faults.empty() ? "" : choices.faults.front().message),
            play);
    }
}

void Reporter::addDeadEnd(FindingWriter::Draft draft, const Liveness::DeadEnd& deadEnd) {
    const std::optional<Play> play = playTo(deadEnd.state, deadEnd.part, {});
    // The real machine's clocks may stand where there still is a way.
    add(std::move(draft), m_isPlayGuessed ? std::nullopt : play);
}

bool Reporter::reportStuck() {
    constexpr std::size_t mostStuckPlaces = 20;
    std::set<std::vector<StateIndex>> places;
    const auto report = [&](const Liveness::DeadEnd& deadEnd) {
        if (places.insert(leavesOf(m_generator.origin().program(), m_generator.loaded())).second) {
            addDeadEnd(m_writer.stuck(m_generator.loaded()), deadEnd);
        }
        return places.size() < mostStuckPlaces;
    };
    return m_bfs.liveness.findDeadEnds(Liveness::progress, m_generator, m_bfs.space, m_bfs.budget, report) &&
           places.empty();
}

bool Reporter::reportAlwaysPossible(int rule) {
    bool hasDeadEnd = false;
    const auto report = [&](const Liveness::DeadEnd& deadEnd) {
        hasDeadEnd = m_generator.loaded().bits.test(m_definition.rules[rule].scope);
        if (hasDeadEnd) {
            addDeadEnd(m_writer.lostGoal(rule, m_generator.loaded()), deadEnd);
        }
        return !hasDeadEnd;
    };
    return m_bfs.liveness.findDeadEnds(m_bfs.goals[rule], m_generator, m_bfs.space, m_bfs.budget, report) &&
           !hasDeadEnd;
}

bool Reporter::doesMeet(int rule) {
    const Node& condition = m_definition.rules[rule].condition->tree;
    Trace trace(m_generator);
    m_generator.load(m_bfs.space.keys()[m_bfs.ruleStates[rule]]);
    m_generator.canBe(condition, true);
    trace.endMeeting(condition, m_generator.choices().answers);
    return trace.follow(m_bfs.space, m_bfs.ruleStates[rule]) && trace.toPlay();
}

} // namespace statewick::search
