#include "core/balance/balance_check.h"

#include "core/balance/balance_bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/json_members.h"
#include "core/compile/compile.h"
#include "core/compile/declared_values.h"
#include "core/expr/suggest.h"
#include "core/files/fingerprint.h"
#include "core/files/read_file.h"
#include "core/runtime/definition/engine_json.h"

#include <algorithm>
#include <set>

namespace statewick::inline balancing {
namespace {

constexpr std::string_view usualLimit = "10min";

template <class Names>
std::string adviceAmong(const std::string& name, const Names& known, const std::string& otherwise) {
    Suggestion suggestion(name);
    for (const auto& each : known) {
        suggestion.consider(each.name);
    }
    return suggestion.advice(otherwise);
}

class BalanceChecker {
public:
    BalanceChecker(const BalanceFile& file, const OpenChartFiles& openCharts, const WorkProgress* progress)
        : m_file(file), m_progress(progress), m_cast(m_checked.cast) {
        m_cast = loadCast(file, openCharts, m_checked.problems);
        m_members = membersOf(m_cast);
    }

    CheckedBalance check() {
        if (m_checked.problems.empty()) {
            checkVariants();
            checkSweep();
            checkTasks();
            checkSize();
        }
        if (m_checked.problems.empty()) {
            addCases();
        }
        if (m_checked.problems.empty() && !isCancelled()) {
            listLoneNames(m_plan.cases.front());
            for (const std::string& name : m_overridden) {
                m_checked.loneNames.push_back(phrase(
                    "{} takes its value from the stand-in, and not from a variant or a setup", quote(name)));
            }
            m_plan.sweep = m_file["sweep"].members();
            m_checked.stamp = stamp();
            m_plan.runs = m_file.runs;
            m_plan.seed = m_file.seed;
            m_checked.plan = std::make_shared<const BalancePlan>(std::move(m_plan));
        }
        for (const Json::Member& member : m_file.unknown) {
            report(ProblemCode::UnknownKey, phrase("the balance"),
                   phrase("unknown key {}; check its spelling, or remove it", quote(member.key)),
                   member.keyOffset, {});
        }
        return std::move(m_checked);
    }

private:
    bool isCancelled() const { return m_progress && m_progress->isCancelled(); }

    void report(ProblemCode code, std::string where, std::string message, std::size_t offset, std::string key,
                int item = 0) {
        constexpr std::size_t mostProblems = 100;
        if (m_reported.size() < mostProblems && m_reported.insert(where + message).second) {
            m_checked.problems.push_back(balanceProblem(m_file, code, std::move(where), std::move(message),
                                                        offset, std::move(key), item));
        }
    }

    void reportCode(const CodeError& error, std::string where, const Json& written, std::string key,
                    int item) {
        constexpr ProblemCode codes[] = {ProblemCode::Syntax, ProblemCode::Type, ProblemCode::UnknownName};
        report(codes[static_cast<int>(error.kind)], std::move(where), error.message,
               written.offset() + (written.isString() ? 1 + error.span.begin : 0), std::move(key), item);
    }

    void checkVariants() {
        const std::vector<std::string> known = variantsOf(m_cast);
        const std::set<std::string> lookUp(known.begin(), known.end());
        for (const Json& variant : m_file["variants"].items()) {
            if (!variant.text().empty() && !lookUp.contains(variant.text())) {
                report(ProblemCode::UnknownName, "variants",
                       known.empty() ? phrase("unknown variant {}; the chart has none", quote(variant.text()))
                                     : phrase("unknown variant {}; name one of {}", quote(variant.text()),
                                              join(known, ", ")),
                       variant.offset(), "variants");
            }
            m_variants.push_back(variant.text());
        }
        m_variants.resize(std::max<std::size_t>(m_variants.size(), 1));
    }

    void checkSweep() {
        const std::vector<Sweepable> known = sweepablesOf(m_cast);
        int item = 0;
        for (const Json::Member& sweep : m_file["sweep"].members()) {
            const auto fail = [&](ProblemCode code, std::string message, std::size_t offset) {
                report(code, phrase("sweep {}", sweep.key), std::move(message), offset, "sweep", item);
            };
            if (const auto found = std::ranges::find(known, sweep.key, &Sweepable::name);
                found == known.end()) {
                fail(ProblemCode::UnknownName,
                     phrase("there is no constant called {}; {}", quote(sweep.key),
                            adviceAmong(sweep.key, known, phrase("declare it, or remove this sweep"))),
                     sweep.keyOffset);
            } else if (std::ranges::any_of(found->members,
                                           [&](std::size_t each) { return !m_members[each]->file; })) {
                fail(ProblemCode::BadStructure, phrase("an export cannot be swept; name the chart itself"),
                     sweep.keyOffset);
            } else {
                m_swept.push_back(*found);
                for (const Json& value : sweep.value.items()) {
                    if (std::optional<std::string> mistake = mistakeInValue(*found, value)) {
                        fail(ProblemCode::Type, std::move(*mistake), value.offset());
                    }
                }
            }
            ++item;
        }
    }

    std::optional<std::string> mistakeInValue(const Sweepable& swept, const Json& value) const {
        if (value.isArray() != swept.isList) {
            return swept.isList ? phrase("{} is a list; give it one in square brackets", quote(swept.name))
                                : phrase("{} is no list; give it one value", quote(swept.name));
        }
        const Definition& definition = m_members[swept.members.front()]->program->definition();
        for (const Json& item : swept.isList ? std::span(value.items()) : std::span(&value, 1)) {
            if (const Result<Value, std::string> read = declaredValue(definition, swept.type, item, "value");
                !read) {
                return read.error();
            }
        }
        return std::nullopt;
    }

    void checkTasks() {
        const std::vector<Definition::HostFunction> known = tasksOf(m_cast);
        int item = 0;
        for (const Json::Member& task : m_file["tasks"].members()) {
            const std::string takes = codeOf(memberOrNull(task.value, "takes"));
            if (std::ranges::count(known, task.key, &Definition::HostFunction::name) == 0) {
                report(ProblemCode::UnknownName, phrase("task {}", task.key),
                       phrase("there is no task called {}; {}", quote(task.key),
                              adviceAmong(task.key, known, phrase("remove it here"))),
                       task.keyOffset, "tasks", item);
            }
            m_tasks.push_back(
                {task.key, takes.empty() ? "0" : takes, codeOf(memberOrNull(task.value, "fails"))});
            ++item;
        }
    }

    void checkSize() {
        // A double, since a few long lists overflow any integer.
        auto cases = static_cast<double>(m_variants.size());
        for (const Json::Member& sweep : m_file["sweep"].members()) {
            cases *= static_cast<double>(sweep.value.items().size());
        }
        const char* key = m_file["sweep"].members().empty() ? "variants" : "sweep";
        double elements = 0;
        for (const Cast::Member* member : m_members) {
            const Definition& definition = member->program->definition();
            elements += static_cast<double>(definition.states.size() + definition.transitions.size());
        }
        const double values =
            cases * m_file.runs * static_cast<double>(m_file["measures"].members().size() + 1);
        const auto counted = [](double count) {
            return count < 1e15 ? withThousands(static_cast<std::int64_t>(count)) : phrase("countless");
        };
        if (cases > bounds::cases) {
            report(
                ProblemCode::BadStructure, key,
                phrase("the variants and the sweep make {} cases, and the limit is 1,000; use fewer values",
                       counted(cases)),
                m_file[key].offset(), key);
        } else if (cases > 1 && cases * elements > bounds::compiledElements) {
            report(ProblemCode::BadStructure, key,
                   phrase("{} cases of charts this large pass the limit of 2,000,000 states and transitions; "
                          "use fewer values",
                          counted(cases)),
                   m_file[key].offset(), key);
        } else if (values > bounds::measuredValues) {
            report(
                ProblemCode::BadStructure, "runs",
                phrase(
                    "cases, runs and measures make {} numbers, and the limit is 100,000,000; use fewer runs",
                    counted(values)),
                m_file["runs"].offset(), "runs");
        }
    }

    std::shared_ptr<const Program> programWith(const Cast::Member& member, const Json::Object& values) {
        if (values.empty() || !member.file) {
            return member.program;
        }
        Compilation compiled = compileWithValues(*member.file, values);
        if (compiled.canRun()) {
            return std::make_shared<const Program>(std::move(compiled.definition));
        }
        const auto error = std::ranges::find(compiled.problems, Severity::Error, &Problem::severity);
        report(error->code, "sweep",
               phrase("with {}, the chart has an error in {}: {}", toText(values, JsonSpacing::Spaced),
                      error->where, error->message),
               m_file["sweep"].offset(), "sweep");
        return member.program;
    }

    /// `number` counts through the combinations.
    Setup setupNumbered(std::size_t number) {
        const Json::Object& sweep = m_file["sweep"].members();
        Setup setup{Json::Object(sweep.size())};
        std::vector<Json> valuesOfMember(m_members.size(), Json::Object());
        for (std::size_t position = sweep.size(); position-- > 0;) {
            const Json::Array& values = sweep[position].value.items();
            setup.values[position] = {sweep[position].key, values[number % values.size()]};
            number /= values.size();
        }
        for (std::size_t position = 0; position < sweep.size(); ++position) {
            for (const std::size_t member : m_swept[position].members) {
                valuesOfMember[member] = withMemberInOrder(valuesOfMember[member], m_swept[position].declared,
                                                           setup.values[position].value);
            }
        }
        const auto programOf = [&](std::size_t member) {
            return programWith(*m_members[member], valuesOfMember[member].members());
        };
        setup.standIn = std::make_shared<const StandInPlan>(
            m_cast.game ? StandInPlan{programOf(m_members.size() - 1), m_tasks, m_cast.game->path,
                                      valuesOfMember.back().members()}
                        : StandInPlan{nullptr, m_tasks});
        if (m_cast.world) {
            WorldPlan world = *m_cast.world;
            for (std::size_t index = 0; index < world.templates.size(); ++index) {
                world.templates[index].program = programOf(index);
            }
            setup.world = std::make_shared<const WorldPlan>(std::move(world));
        } else {
            setup.chart = programOf(0);
            setup.chartValues = valuesOfMember.front().members();
        }
        return setup;
    }

    static Setup inVariant(Setup setup, const std::string& variant) {
        if (setup.chart && !variant.empty()) {
            setup.chart = *setup.chart->variant(variant);
        } else if (!variant.empty()) {
            WorldPlan world = *setup.world;
            for (AgentGroup& group : world.groups) {
                if (group.variant.empty() && world.templates[group.templateIndex].program->variant(variant)) {
                    group.variant = variant;
                }
            }
            setup.world = std::make_shared<const WorldPlan>(std::move(world));
        }
        return setup;
    }

    void addCases() {
        std::size_t combinations = 1;
        for (const Json::Member& sweep : m_file["sweep"].members()) {
            combinations *= sweep.value.items().size();
        }
        const auto goesOn = [this] { return m_checked.problems.empty() && !isCancelled(); };
        std::vector<Setup> setups;
        while (setups.size() < combinations && goesOn()) {
            setups.push_back(setupNumbered(setups.size()));
        }
        for (const std::string& variant : m_variants) {
            for (auto setup = setups.begin(); setup != setups.end() && goesOn(); ++setup) {
                BalanceCase& added =
                    m_plan.cases.emplace_back(BalanceCase{variant, inVariant(*setup, variant)});
                joinSides(added);
                checkOverrides(added);
                compileFormulas(added);
            }
        }
    }

    void joinSides(BalanceCase& each) {
        const Setup& setup = each.setup;
        each.joints = std::make_shared<const WorldJoints>(
            setup.world ? jointsOf(*setup.standIn, *setup.world)
                        : WorldJoints{jointOf(*setup.standIn, *setup.chart)});
        for (const Joint& joint : *each.joints) {
            for (const Partnership* side : {&joint.ofChart, &joint.ofGame}) {
                for (const std::string& mismatch : side->mismatches) {
                    report(ProblemCode::Type, "game", mismatch, m_file["game"].offset(), "game");
                }
            }
            for (const Joint::Mistake& mistake : joint.mistakes) {
                const auto item =
                    std::ranges::find(m_tasks, mistake.task, &StandInPlan::Task::name) - m_tasks.begin();
                reportCode(mistake.error, phrase("task {}", mistake.task),
                           memberOrNull(memberOrNull(m_file["tasks"], mistake.task), mistake.key), "tasks",
                           static_cast<int>(item));
            }
        }
    }

    /// An input takes the value of its partner before the start, whatever first value it was given.
    void checkOverrides(const BalanceCase& each) {
        for (std::size_t member = 0; member < each.joints->size(); ++member) {
            const Definition& chart = m_members[member]->program->definition();
            for (const Partnership::Input& input : (*each.joints)[member].ofChart.inputs) {
                const std::string& name = chart.variables[input.own].name;
                checkSweepOf(name, member, "game." + name);
                if (isGivenAValue(each, member, input.own)) {
                    m_overridden.insert(name);
                }
            }
            for (const Partnership::Input& input : (*each.joints)[member].ofGame.inputs) {
                // Where it is an input of both, the stand-in's value is copied first.
                if (const Definition::Field& own = chart.variables[input.other];
                    own.input == InputKind::None) {
                    checkSweepOf(own.name, m_members.size() - 1, own.name);
                }
            }
        }
    }

    void checkSweepOf(const std::string& input, std::size_t member, const std::string& partner) {
        int item = 0;
        for (const Sweepable& swept : m_swept) {
            if (swept.declared == input && std::ranges::count(swept.members, member) > 0) {
                report(ProblemCode::BadStructure, phrase("sweep {}", swept.name),
                       phrase("this input takes its value from the other side, so every case would be the "
                              "same; sweep {}",
                              quote(partner)),
                       m_file["sweep"].members()[item].keyOffset, "sweep", item);
            }
            ++item;
        }
    }

    /// By a variant, or by the setup of an agent.
    bool isGivenAValue(const BalanceCase& each, std::size_t member, int variable) const {
        const Definition& chart = m_members[member]->program->definition();
        const auto variantSetsIt = [&](const std::string& name) {
            const auto variant = std::ranges::find(chart.variants, name, &Definition::Variant::name);
            return variant != chart.variants.end() &&
                   std::ranges::count(variant->variables, variable, &std::pair<int, Value>::first) > 0;
        };
        const auto groupSetsIt = [&](const AgentGroup& group) {
            return std::cmp_equal(group.templateIndex, member) &&
                   (variantSetsIt(group.variant) ||
                    std::ranges::count(group.setup, chart.variables[variable].name,
                                       &std::pair<std::string, Value>::first) > 0);
        };
        return each.setup.world ? std::ranges::any_of(each.setup.world->groups, groupSetsIt)
                                : variantSetsIt(each.variant);
    }

    static FormulaNames namesOf(const Setup& setup) {
        const Definition* game = setup.standIn->game ? &setup.standIn->game->definition() : nullptr;
        if (setup.chart) {
            return {setup.chart->definition(), game};
        }
        const WorldPlan& world = *setup.world;
        const auto chartOfAgent = [&world](const std::string& name) -> const Definition* {
            const auto group = std::ranges::find_if(world.groups, [&](const AgentGroup& each) {
                return std::ranges::count(each.names, name) > 0;
            });
            return group == world.groups.end() ? nullptr
                                               : &world.templates[group->templateIndex].definition();
        };
        const auto chartOfTemplate = [&world](const std::string& name) {
            const int index = world.findTemplate(name);
            return index < 0 ? nullptr : &world.templates[index].definition();
        };
        return {blankProgram()->definition(), game, nullptr, chartOfAgent, chartOfTemplate};
    }

    void compileFormulas(BalanceCase& each) {
        const FormulaNames names = namesOf(each.setup);
        if (const std::string until = codeOf(m_file["until"]); !trimmed(until).empty()) {
            Result<Formula, CodeError> formula =
                compileFormula(until, Type::Bool, phrase("a condition"), names);
            formula ? static_cast<void>(each.until = std::move(*formula))
                    : reportCode(formula.error(), "until", m_file["until"], "until", 0);
        }
        compileLimit(each, names.own);
        for (const Json::Member& measure : m_file["measures"].members()) {
            const int item = static_cast<int>(&measure - m_file["measures"].members().data());
            const std::string where = phrase("measure {}", measure.key);
            Result<Formula, CodeError> formula =
                compileFormula(codeOf(measure.value), std::nullopt, {}, names);
            if (formula && isStringOrAgent(formula->tree.type)) {
                formula = CodeError{
                    CodeError::Kind::Type,
                    phrase("a measure must be a number, or true or false; compare this with something"),
                    {}};
            }
            if (measure.key == "time") {
                report(ProblemCode::DuplicateName, where,
                       phrase("'time' is always measured; choose another name"), measure.keyOffset,
                       "measures", item);
            } else if (!formula) {
                reportCode(formula.error(), where, measure.value, "measures", item);
            } else {
                each.measures.push_back({measure.key, std::move(*formula)});
            }
        }
    }

    void compileLimit(BalanceCase& each, const Definition& own) {
        const std::string written = codeOf(m_file["limit"]);
        const Result<Formula, CodeError> formula =
            compileFormula(trimmed(written).empty() ? usualLimit : written, Type::Int,
                           phrase("a limit, such as 2min,"), {own});
        if (!formula) {
            return reportCode(formula.error(), "limit", m_file["limit"], "limit", 0);
        }
        const Machine unstarted(each.setup.chart ? each.setup.chart : blankProgram());
        const Result<Value> limit =
            formula->readings.empty() ? unstarted.evaluate(formula->tree, nullptr) : Error();
        each.limit = limit ? limit->asInt() : 0;
        if (each.limit < 1 || each.limit > bounds::runMilliseconds) {
            report(ProblemCode::Type, "limit",
                   phrase("the limit must be a time from 1ms to 1440min; write one such as 2min"),
                   m_file["limit"].offset(), "limit");
        }
    }

    std::string stamp() const {
        Json own = m_file.json;
        for (const char* key : {"note", "chart", "game"}) {
            own = withMemberInOrder(own, key, std::nullopt);
        }
        std::string all = toText(own) + m_cast.worldText;
        for (const Cast::Member* member : m_members) {
            all.append(canonicalPath(member->path)).append(writeEngineJson(member->program->definition()));
        }
        return fingerprintOf(all);
    }

    void listLoneNames(const BalanceCase& first) {
        const Definition* game = m_cast.game ? &m_cast.game->program->definition() : nullptr;
        if (!m_cast.world) {
            m_checked.loneNames = loneNamesOf(first.joints->front(), *first.charts().front(), game);
            return;
        }
        // In a world, the stand-in's command needs a partner in only one chart.
        Joint ofAll = first.joints->front();
        std::set<std::string> seen;
        for (std::size_t index = 0; index < first.joints->size(); ++index) {
            Joint joint = (*first.joints)[index];
            const AgentTemplate& own = m_cast.world->templates[index];
            for (std::size_t function = 0; function < own.functions.size(); ++function) {
                if (own.functions[function] != WorldFunction::None) {
                    joint.ofChart.answers[function].emplace();
                }
            }
            std::ranges::transform(
                ofAll.ofGame.events, joint.ofGame.events, ofAll.ofGame.events.begin(),
                [](const auto& one, const auto& other) { return one.index < 0 ? other : one; });
            std::ranges::copy_if(
                loneNamesOf(joint, own.definition(), nullptr), std::back_inserter(m_checked.loneNames),
                [&seen](const std::string& sentence) { return seen.insert(sentence).second; });
        }
        std::ranges::copy(loneNamesOf(ofAll, blankProgram()->definition(), game),
                          std::back_inserter(m_checked.loneNames));
    }

    const BalanceFile& m_file;
    std::set<std::string> m_overridden;
    const WorkProgress* m_progress;
    CheckedBalance m_checked;
    Cast& m_cast;
    std::vector<const Cast::Member*> m_members;
    std::set<std::string> m_reported;
    std::vector<std::string> m_variants;
    /// For each name of the sweep.
    std::vector<Sweepable> m_swept;
    std::vector<StandInPlan::Task> m_tasks;
    BalancePlan m_plan;
};

} // namespace

CheckedBalance checkBalance(const BalanceFile& file, const OpenChartFiles& openCharts,
                            const WorkProgress* progress) {
    return BalanceChecker(file, openCharts, progress).check();
}

} // namespace statewick::inline balancing
