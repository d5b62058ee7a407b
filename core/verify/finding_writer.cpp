#include "core/verify/finding_writer.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/expression_text.h"
#include "core/scenario/scenario_runner.h"
#include "core/scenario/wording.h"
#include "core/search/run_observer.h"
#include "core/verify/play_text.h"

namespace statewick::search {
namespace {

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

std::string whenValues(const std::vector<std::string>& values) {
    return values.empty() ? "" : phrase(" when {}", join(values, ", "));
}

FindingWriter::Draft aboutRefusal(Finding finding, bool isRefusedAtOnce) {
    return {std::move(finding), isRefusedAtOnce ? "expect refused\n" : "",
            isRefusedAtOnce ? "expect accepted\n" : ""};
}

} // namespace

std::string FindingWriter::withValues(const std::string& states, const MachineState& end) const {
    constexpr std::size_t mostValuesShown = 6;
    std::vector<std::string> values;
    for (std::size_t index = 0; index < m_definition.variables.size() && values.size() < mostValuesShown;
         ++index) {
        if (m_cone.variables[index]) {
            values.push_back(
                phrase("{} = {}", m_definition.variables[index].name,
                       describeValue(m_definition, m_definition.variables[index], end.values[index])));
        }
    }
    return values.empty() ? states : phrase("{} with {}", states, join(values, ", "));
}

std::string FindingWriter::describe(const MachineState& end) const {
    return withValues(describeStates(m_definition, leavesOf(*m_program, end)), end);
}

std::string FindingWriter::expectationOf(const MachineState& end) const {
    std::vector<std::string> facts;
    for (const StateIndex leaf : leavesOf(*m_program, end)) {
        facts.push_back(textOfExpression(m_definition, {Op::InState, Type::Bool, leaf}));
    }
    return "expect " + join(facts, " && ") + '\n';
}

Finding FindingWriter::aboutRule(int rule, const std::string& message) const {
    const std::string& note = m_definition.rules[rule].note;
    const std::string noted = note.empty() ? message : phrase("{} ({})", message, note);
    return {.code = FindingCode::Rule,
            .where = nameOfRule(m_definition, rule),
            .message = m_definition.rules[rule].scope == rootState
                           ? noted
                           : phrase("{} is broken: {}", nameOfRule(m_definition, rule), noted),
            .rule = rule};
}

FindingFix FindingWriter::restFix(StateIndex state) const {
    return {FindingFix::Kind::Rests,
            phrase("Let {} stay for ever", m_definition.tree.shortestReference(state)),
            m_definition.tree.path(state)};
}

FindingWriter::Draft FindingWriter::fault(const Fault& fault, std::span<const int> taken) const {
    const bool isRunaway = fault.kind == Fault::Kind::Runaway;
    Finding finding{isRunaway ? FindingCode::Runaway : FindingCode::Fault, phrase("chart"), fault.message};
    finding.transition = isRunaway && !taken.empty() ? taken.back() : fault.transition;
    if (finding.transition >= 0) {
        finding.where = m_definition.describe(m_definition.transitions[finding.transition]);
    } else if (fault.state > rootState) {
        finding.where = m_definition.tree.path(fault.state);
        finding.states = {fault.state};
    }
    return {std::move(finding)};
}

FindingWriter::Draft FindingWriter::brokenCondition(int rule, const MachineState& end,
                                                    const std::string& failure) const {
    const std::string text = textOfExpression(m_definition, m_definition.rules[rule].condition->tree);
    const bool isAlways = m_definition.rules[rule].kind == RuleKind::Always;
    const std::string holds = "expect " + text + '\n';
    const std::string fails = "expect not (" + text + ")\n";
    Finding finding = aboutRule(
        rule, !failure.empty() ? phrase("'{}' cannot be judged in {}: {}", text, describe(end), failure)
              : isAlways       ? phrase("'{}' must always hold, but is false in {}", text, describe(end))
                               : phrase("'{}' must never hold, but is true in {}", text, describe(end)));
    finding.states = leavesOf(*m_program, end);
    return {std::move(finding),
            !failure.empty() ? expectationOf(end)
            : isAlways       ? fails
                             : holds,
            isAlways ? holds : fails};
}

FindingWriter::Draft FindingWriter::unhandled(int rule, const std::vector<StateIndex>& leaves,
                                              const std::vector<std::string>& values,
                                              bool isRefusedAtOnce) const {
    Finding finding = aboutRule(rule, phrase("{} must be handled, but is ignored in {}{}",
                                             quote(m_definition.rules[rule].event),
                                             describeStates(m_definition, leaves), whenValues(values)));
    finding.states = leaves;
    return aboutRefusal(std::move(finding), isRefusedAtOnce);
}

FindingWriter::Draft FindingWriter::guardGap(StateIndex source, int event,
                                             const std::vector<std::string>& values,
                                             bool isRefusedAtOnce) const {
    const std::string state = source == rootState ? "*" : m_definition.tree.path(source);
    Finding finding{FindingCode::GuardGap, state,
                    phrase("{} has transitions for {}, but none of them passes{}", state,
                           quote(m_definition.events[event].name), whenValues(values))};
    finding.states.assign(source == rootState ? 0 : 1, source);
    finding.event = event;
    return aboutRefusal(std::move(finding), isRefusedAtOnce);
}

FindingWriter::Draft FindingWriter::lostGoal(int rule, const MachineState& end) const {
    const std::string text = textOfExpression(m_definition, m_definition.rules[rule].condition->tree);
    Finding finding = aboutRule(
        rule, phrase("'{}' must stay possible, but can no longer happen from {}", text, describe(end)));
    finding.states = leavesOf(*m_program, end);
    return {std::move(finding), expectationOf(end)};
}

FindingWriter::Draft FindingWriter::stuck(const MachineState& end) const {
    Finding finding{FindingCode::Stuck,
                    {},
                    phrase("the machine can get stuck in {}: it still runs, but nothing can ever be accepted "
                           "or change again",
                           describe(end))};
    finding.states = leavesOf(*m_program, end);
    std::vector<std::string> paths;
    for (const StateIndex leaf : finding.states) {
        paths.push_back(m_definition.tree.path(leaf));
        if (!m_definition.states[leaf].rests && m_definition.kindOf(leaf) != StateKind::Final) {
            finding.fixes.push_back(restFix(leaf));
        }
    }
    finding.where = join(paths, ", ");
    return {std::move(finding), expectationOf(end)};
}

FindingWriter::Draft FindingWriter::frozen(StateIndex state, const std::set<int>& escapes,
                                           const MachineState& end) const {
    std::vector<std::string> events;
    std::vector<std::string> targets;
    for (const int index : escapes) {
        const Definition::Transition& escape = m_definition.transitions[index];
        const bool isNamed =
            !escape.triggers.empty() && escape.triggers.front().kind == Definition::Trigger::Kind::Named;
        const std::string way = isNamed      ? quote(escape.triggers.front().name)
                                : escape.pop ? phrase("an earlier state")
                                             : m_definition.tree.shortestReference(escape.targets.front());
        if (std::vector<std::string>& ways = isNamed ? events : targets; std::ranges::count(ways, way) == 0) {
            ways.push_back(way);
        }
    }
    if (!targets.empty()) {
        events.push_back(phrase("going to {}", join(targets, phrase(" or "))));
    }
    const std::string& path = m_definition.tree.path(state);
    const std::string rescue = events.empty()
                                   ? phrase("Nothing else gets it out")
                                   : phrase("It gets out only by {}", join(events, phrase(", or ")));
    Finding finding{FindingCode::Stuck, path,
                    phrase("the machine can get stuck in {}: its own ways out can never be taken again. {}",
                           withValues(path, end), rescue)};
    finding.states = {state};
    finding.fixes = {restFix(state)};
    return {std::move(finding), expectationOf(end)};
}

FindingWriter::Draft FindingWriter::dropped(int event, const std::vector<StateIndex>& leaves,
                                            const MachineState& end) const {
    const std::string& name = m_definition.events[event].name;
    Finding finding{FindingCode::Dropped, name,
                    phrase("the chart sends itself {}, which can arrive in {}, where nothing takes it",
                           quote(name), describeStates(m_definition, leaves))};
    finding.states = leaves;
    finding.event = event;
    return {std::move(finding), expectationOf(end)};
}

void FindingWriter::addFixes(Finding& finding) const {
    const auto addOnce = [&finding](FindingFix fix) {
        if (std::ranges::count(finding.fixes, fix.title, &FindingFix::title) == 0) {
            finding.fixes.push_back(std::move(fix));
        }
    };
    const std::vector<PlayStep>& steps = finding.play.steps;
    if (finding.code == FindingCode::Runaway && !steps.empty() && !steps.back().calls.empty()) {
        // By the end of the call, only the loop is left.
        constexpr std::size_t longestLoop = 50;
        const std::span<const int> calls = steps.back().calls;
        const auto isAsked = [&](int query) {
            return std::ranges::any_of(steps.back().transitions, [&](int transition) {
                const SharedCode& guard = m_definition.transitions[transition].guard;
                return guard && anyNode(m_definition, guard->tree, [query](const Node& node) {
                           return node.op == Op::Query && node.index == query;
                       });
            });
        };
        for (const int call : calls.size() > longestLoop ? calls.last(longestLoop) : std::span<const int>()) {
            for (const HostAnswer& answer : steps.back().answers) {
                const Definition::HostFunction& command = m_definition.host[call];
                const std::string& query = m_definition.host[answer.function].name;
                if (isAsked(answer.function) && std::ranges::count(command.changes, answer.function) == 0) {
                    addOnce({FindingFix::Kind::Changes, phrase("Say that {} changes {}", command.name, query),
                             command.name, query});
                }
            }
        }
    }
    for (const PlayStep& step : steps) {
        if (step.kind == PlayStep::Kind::Set && m_definition.variables[step.variable].isInferredInput) {
            const std::string& name = m_definition.variables[step.variable].name;
            addOnce({FindingFix::Kind::Constant, phrase("Make {} a constant", name), name});
        }
    }
}

std::optional<Finding> FindingWriter::withPlay(Draft draft, const Play& play) const {
    Finding& finding = draft.finding;
    const std::string way = bareScenarioOf(m_program, play);
    finding.scenario = way + draft.seen;
    finding.play = play;
    finding.test = way + (draft.promised.empty() ? draft.seen : draft.promised);
    finding.doesTestFail =
        !draft.promised.empty() || finding.code == FindingCode::Fault || finding.code == FindingCode::Runaway;
    if (!runsAsWritten(m_program, finding.scenario)) {
        return std::nullopt;
    }
    // The start alone needs no line, but a scenario must have one to be told from none.
    finding.scenario += finding.scenario.empty() ? phrase("# this happens at the start") + '\n' : "";
    addFixes(finding);
    return std::move(finding);
}

Finding FindingWriter::impossible(int rule) const {
    return aboutRule(rule, phrase("'{}' must be possible, but no game leads there",
                                  textOfExpression(m_definition, m_definition.rules[rule].condition->tree)));
}

Finding FindingWriter::neverActive(StateIndex state) const {
    const std::string path = m_definition.tree.path(state);
    return {.code = FindingCode::NeverActive,
            .where = path,
            .message = phrase("no game ever enters {}", path),
            .states = {state}};
}

Finding FindingWriter::neverTaken(int transition) const {
    const std::string name = m_definition.describe(m_definition.transitions[transition]);
    return {.code = FindingCode::NeverTaken,
            .where = name,
            .message = phrase("no game ever takes the transition {}", name),
            .transition = transition};
}

} // namespace statewick::search
