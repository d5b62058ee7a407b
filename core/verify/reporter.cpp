#include "core/verify/reporter.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/expression_text.h"
#include "core/scenario/scenario_runner.h"
#include "core/scenario/wording.h"
#include "core/verify/play_text.h"

namespace statewick::search {
namespace {

constexpr std::size_t mostValuesShown = 6;
constexpr std::size_t mostStuckPlaces = 20;

/// Whether every line is understood, and fails by nothing but the faults that the scenario notes.
bool runsAsWritten(const std::shared_ptr<const Program>& program, const std::string& scenario) {
    std::int64_t unexplained = 0;
    Simulation simulation(program);
    ScenarioRunner runner(
        simulation, {},
        {.stepped = [&](const Simulation::Report& report) { unexplained -= std::ssize(report.faults); },
         .failed = [&](const Error&) { ++unexplained; }});
    return !runner.runAll(scenario) && unexplained == 0;
}

} // namespace

std::vector<StateIndex> Reporter::loadedLeaves() const {
    return leavesOf(m_generator.origin().program(), m_generator.loaded());
}

std::string Reporter::describeLoaded() const {
    std::vector<std::string> values;
    for (std::size_t index = 0; index < m_definition.variables.size() && values.size() < mostValuesShown;
         ++index) {
        if (m_generator.cone().variables[index]) {
            values.push_back(phrase("{} = {}", m_definition.variables[index].name,
                                    toLiteral(m_generator.loaded().values[index])));
        }
    }
    const std::string states = describeStates(m_definition, loadedLeaves());
    return values.empty() ? states : phrase("{} with {}", states, join(values, ", "));
}

std::string Reporter::expectLoaded() const {
    std::vector<std::string> facts;
    for (const StateIndex leaf : loadedLeaves()) {
        facts.push_back(textOfExpression(m_definition, {Op::InState, Type::Bool, leaf}));
    }
    return "expect " + join(facts, " && ") + '\n';
}

Finding Reporter::aboutRule(int rule, const std::string& message) const {
    const std::string& note = m_definition.rules[rule].note;
    const std::string noted = note.empty() ? message : phrase("{} ({})", message, note);
    return {.code = FindingCode::Rule,
            .where = nameOfRule(m_definition, rule),
            .message = m_definition.rules[rule].scope == rootState
                           ? noted
                           : phrase("{} is broken: {}", nameOfRule(m_definition, rule), noted),
            .rule = rule};
}

std::optional<Play> Reporter::playTo(std::uint32_t state, const Zone& part, const Trace::RunTest& lastRun) {
    Trace trace(m_generator);
    trace.endWithin(part);
    const bool isFound = trace.follow(m_bfs.space, state) && (!lastRun || trace.addRun(lastRun));
    m_isPlayGuessed = trace.hasGuess();
    return isFound ? trace.toPlay() : std::nullopt;
}

std::string Reporter::excuseFor(const Finding& finding) const {
    if (m_bfs.budget.stopped() != Budget::Stop::None) {
        return phrase("{}; but there was no time left to replay the way there, so raise the limit",
                      finding.message);
    }
    if (m_generator.couldEverEndTaskAtOnce()) {
        return phrase("{}; but no scenario replays the way there, which needs a task to end inside the call "
                      "that starts it, or a query to change its answer within one call",
                      finding.message);
    }
    return phrase("{}; but no scenario replays the way there, which is too long, or needs a query to change "
                  "its answer within one call",
                  finding.message);
}

void Reporter::add(Finding finding, const std::optional<Play>& play, const Ending& ending) {
    const std::shared_ptr<const Program>& program = m_generator.origin().sharedProgram();
    if (play) {
        const std::string way = bareScenarioOf(program, *play);
        finding.scenario = way + ending.seen;
        finding.play = *play;
        finding.test = way + (ending.promised.empty() ? ending.seen : ending.promised);
        finding.doesTestFail = !ending.promised.empty() || finding.code == FindingCode::Fault ||
                               finding.code == FindingCode::Runaway;
    }
    if (play && runsAsWritten(program, finding.scenario)) {
        // The start alone needs no line, but a scenario must have one to be told from none.
        finding.scenario += finding.scenario.empty() ? phrase("# this happens at the start") + '\n' : "";
        m_result.findings.push_back(std::move(finding));
    } else if (finding.isViolation() && !m_isPlayGuessed && (!play || !m_generator.hasEverGuessed())) {
        // What follows from a guess may not happen at all, and the guess is among the reasons already.
        m_hasFailedReplay = true;
        m_result.reasons.push_back(excuseFor(finding));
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

void Reporter::reportLivenessAndWarnings() {
    reportStuck();
    for (int rule = 0; std::cmp_less(rule, m_definition.rules.size()); ++rule) {
        if (m_bfs.goals[rule] != Liveness::progress) {
            reportAlwaysPossible(rule);
        }
    }
    if (m_bfs.incompleteBecause.empty()) {
        reportUnreachable();
    }
    for (const BreadthFirstSearch::Witness<Refusal>& witness : m_bfs.refusals) {
        if (witness.what.rule < 0) {
            reportRefusal(witness);
        }
    }
}

void Reporter::reportFault(const BreadthFirstSearch::Witness<Fault>& witness) {
    const Fault& fault = witness.what;
    const bool isRunaway = fault.kind == Fault::Kind::Runaway;
    Finding finding{isRunaway ? FindingCode::Runaway : FindingCode::Fault, phrase("chart"), fault.message};
    finding.transition = fault.transition;
    const std::optional<Play> play = playTo(witness.state, {}, [&] {
        const std::vector<Fault>& faults = m_generator.choices().faults;
        const auto same =
            std::ranges::find_if(faults, [&](const Fault& other) { return isSameFault(other, fault); });
        const std::vector<int>& taken = m_generator.observer().taken;
        if (same != faults.end()) {
            finding.message = same->message;
            finding.transition = isRunaway && !taken.empty() ? taken.back() : fault.transition;
        }
        return same != faults.end();
    });
    if (finding.transition >= 0) {
        finding.where = m_definition.describe(m_definition.transitions[finding.transition]);
    } else if (fault.state > rootState) {
        finding.where = m_definition.tree.path(fault.state);
        finding.states = {fault.state};
    }
    add(std::move(finding), play, {});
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
    const std::string event = quote(m_definition.events[refusal.event].name);
    const std::string when = values.empty() ? "" : phrase(" when {}", join(values, ", "));
    Finding finding;
    if (refusal.rule >= 0) {
        finding = aboutRule(refusal.rule, phrase("{} must be handled, but is ignored in {}{}", event,
                                                 describeStates(m_definition, refusal.leaves), when));
        finding.states = refusal.leaves;
    } else {
        const std::string state = refusal.source == rootState ? "*" : m_definition.tree.path(refusal.source);
        finding = {FindingCode::GuardGap, state,
                   phrase("{} has transitions for {}, but none of them passes{}", state, event, when)};
        finding.states.assign(refusal.source == rootState ? 0 : 1, refusal.source);
        finding.event = refusal.event;
    }
    const SharedCode condition = refusal.rule < 0 ? nullptr : m_definition.rules[refusal.rule].condition;
    const auto isElapsed = [](const Node& node) { return node.op == Op::Elapsed; };
    if (m_isPlayGuessed &&
        (!isRefusedAtOnce || (condition && anyNode(m_definition, condition->tree, isElapsed)))) {
        return;
    }
    add(std::move(finding), play,
        isRefusedAtOnce ? Ending{"expect refused\n", "expect accepted\n"} : Ending());
}

void Reporter::reportBrokenCondition(int rule) {
    const Node& condition = m_definition.rules[rule].condition->tree;
    const bool isAlways = m_definition.rules[rule].kind == RuleKind::Always;
    std::optional<Play> play = playTo(m_bfs.ruleStates[rule], {}, {});
    m_generator.load(m_bfs.space.keys()[m_bfs.ruleStates[rule]]);
    if (!m_generator.canBe(condition, !isAlways, true) || !m_generator.choices().rolls.empty()) {
        play.reset();
    } else if (play) {
        play->lastAnswers = m_generator.choices().answers;
    }
    const std::string text = textOfExpression(m_definition, condition);
    const std::string holds = "expect " + text + '\n';
    const std::string fails = "expect not (" + text + ")\n";
    Ending ending = isAlways ? Ending{fails, holds} : Ending{holds, fails};
    std::string message = isAlways
                              ? phrase("'{}' must always hold, but is false in {}", text, describeLoaded())
                              : phrase("'{}' must never hold, but is true in {}", text, describeLoaded());
    if (const std::vector<Fault>& faults = m_generator.choices().faults; !faults.empty()) {
        message = phrase("'{}' cannot be judged in {}: {}", text, describeLoaded(), faults.front().message);
        ending.seen = expectLoaded();
        play = m_isPlayGuessed ? std::nullopt : play;
    }
    Finding finding = aboutRule(rule, message);
    finding.states = loadedLeaves();
    add(std::move(finding), play, ending);
}

void Reporter::addDeadEnd(Finding finding, const Liveness::DeadEnd& deadEnd) {
    const Ending ending{expectLoaded()};
    const std::optional<Play> play = playTo(deadEnd.state, deadEnd.part, {});
    // The real machine's clocks may stand where there still is a way.
    add(std::move(finding), m_isPlayGuessed ? std::nullopt : play, ending);
}

void Reporter::reportStuck() {
    std::set<std::vector<StateIndex>> places;
    const auto report = [&](const Liveness::DeadEnd& deadEnd) {
        const std::vector<StateIndex> leaves = loadedLeaves();
        if (places.insert(leaves).second) {
            std::vector<std::string> paths;
            std::ranges::transform(leaves, std::back_inserter(paths),
                                   [this](StateIndex leaf) { return m_definition.tree.path(leaf); });
            Finding finding{FindingCode::Stuck, join(paths, ", "),
                            phrase("the machine can get stuck in {}: it still runs, but nothing can ever be "
                                   "accepted or change again",
                                   describeLoaded())};
            finding.states = leaves;
            addDeadEnd(std::move(finding), deadEnd);
        }
        return places.size() < mostStuckPlaces;
    };
    if (!m_bfs.liveness.findDeadEnds(Liveness::progress, m_generator, m_bfs.space, m_bfs.budget, report)) {
        m_result.reasons.push_back(
            phrase("whether the machine can get stuck was not settled within the limits; bound the number of "
                   "timers that run at once, or raise the limits"));
    }
}

void Reporter::reportAlwaysPossible(int rule) {
    const std::string text = textOfExpression(m_definition, m_definition.rules[rule].condition->tree);
    bool hasDeadEnd = false;
    const auto report = [&](const Liveness::DeadEnd& deadEnd) {
        if (!m_generator.loaded().bits.test(m_definition.rules[rule].scope)) {
            return true;
        }
        hasDeadEnd = true;
        Finding finding = aboutRule(rule, phrase("'{}' must stay possible, but can no longer happen from {}",
                                                 text, describeLoaded()));
        finding.states = loadedLeaves();
        addDeadEnd(std::move(finding), deadEnd);
        return false;
    };
    if (!m_bfs.liveness.findDeadEnds(m_bfs.goals[rule], m_generator, m_bfs.space, m_bfs.budget, report)) {
        m_result.reasons.push_back(phrase("whether '{}' stays possible was not settled within the limits; "
                                          "bound the number of timers that run at once, or raise the limits",
                                          text));
    } else if (!hasDeadEnd && m_bfs.incompleteBecause.empty()) {
        m_result.rules[rule] = Proof::Proven;
    }
}

/// Whether a real machine meets a `possible` rule where the search did.
bool Reporter::doesMeet(int rule) {
    const Node& condition = m_definition.rules[rule].condition->tree;
    Trace trace(m_generator);
    m_generator.load(m_bfs.space.keys()[m_bfs.ruleStates[rule]]);
    m_generator.canBe(condition, true);
    trace.endMeeting(condition, m_generator.choices().answers);
    return trace.follow(m_bfs.space, m_bfs.ruleStates[rule]) && trace.toPlay();
}

void Reporter::settleRules() {
    for (int rule = 0; std::cmp_less(rule, m_result.rules.size()); ++rule) {
        const RuleKind kind = m_definition.rules[rule].kind;
        const bool wasSeen = m_bfs.ruleStates[rule] != noEntry;
        if (kind == RuleKind::Possible
                ? wasSeen && (!m_generator.hasEverGuessed() || doesMeet(rule))
                : kind != RuleKind::AlwaysPossible && !wasSeen && m_bfs.incompleteBecause.empty()) {
            m_result.rules[rule] = Proof::Proven;
        }
    }
}

void Reporter::reportUnreachable() {
    for (int rule = 0; std::cmp_less(rule, m_definition.rules.size()); ++rule) {
        const Definition::Rule& promise = m_definition.rules[rule];
        if (promise.kind == RuleKind::Possible && m_bfs.ruleStates[rule] == noEntry) {
            const std::string text = textOfExpression(m_definition, promise.condition->tree);
            m_result.findings.push_back(
                aboutRule(rule, phrase("'{}' must be possible, but no game leads there", text)));
        }
    }
    for (StateIndex state = rootState + 1; state < m_definition.tree.size(); ++state) {
        if (!m_generator.observer().hasEverEntered(state) && !isHistory(m_definition.kindOf(state))) {
            const std::string path = m_definition.tree.path(state);
            m_result.findings.push_back({.code = FindingCode::NeverActive,
                                         .where = path,
                                         .message = phrase("no game ever enters {}", path),
                                         .states = {state}});
        }
    }
    for (int transition = 0; std::cmp_less(transition, m_definition.transitions.size()); ++transition) {
        if (m_bfs.takenFrom[transition] == noEntry) {
            const std::string name = m_definition.describe(m_definition.transitions[transition]);
            m_result.findings.push_back({.code = FindingCode::NeverTaken,
                                         .where = name,
                                         .message = phrase("no game ever takes the transition {}", name),
                                         .transition = transition});
        }
    }
}

} // namespace statewick::search
